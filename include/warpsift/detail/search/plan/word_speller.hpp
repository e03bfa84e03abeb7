// Lists the words of the text in which a piece of a pattern can end.
#pragma once

#include <warpsift/detail/search/core/seeds.hpp>
#include <warpsift/detail/search/plan/pieces.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace warpsift::detail::search {

/// The codes that a DNA row accepts. A text letter that only shares a base with it is left to `terrain::ambiguous`.
inline u8 codes_of(u8 row) {
  static const std::array<u8, 16> table = [] {
    std::array<u8, 16> codes{};
    for (u8 bases = 0; bases < 16; ++bases) {
      for (u8 byte = 'A'; byte <= 'Z'; ++byte) {
        if (row_rule{alphabet::dna, false}.accepts(bases, byte)) codes[bases] |= static_cast<u8>(1U << code_of(byte));
      }
    }
    return codes;
  }();
  return table[row];
}

/// Spells the words from the right.
class word_speller {
 public:
  word_speller(int length, bool hamming, std::vector<u32>& out) : length_(length), hamming_(hamming), out_(out) {}

  /// Appends the words, each with the bits of `tag`. `rows` are the piece's own. A few words may come twice.
  void add(const u8* rows, const piece& part, u32 tag) {
    const int skipped = std::max(0, part.rows - length_ - part.max_cost);  // no word reaches them
    last_row_ = part.rows - skipped;
    low_ = high_ = 0;
    plain_rows_ = last_row_;
    for (int row = last_row_ - 1; row >= 0; --row) {
      const unsigned codes = codes_[static_cast<std::size_t>(row)] = codes_of(rows[skipped + row]);
      if (::cuda::std::popcount(codes) > 1) plain_rows_ = row;
      low_ |= ((codes & 0xa) != 0 ? 1U : 0U) << row;
      high_ |= ((codes & 0xc) != 0 ? 1U : 0U) << row;
    }
    ++turn_;
    spell(last_row_, length_, part.max_cost, tag);
  }

 private:
  static constexpr int recent_bits = 11;

  /// Insertions and deletions reach a word in several ways.
  void emit(u32 word) {
    const u64 stamped = turn_ << 32 | word;
    if (std::exchange(recent_[word * 0x9e3779b1U >> (32 - recent_bits)], stamped) != stamped) out_.push_back(word);
  }

  /// Letters before the piece's first row can be any. A text letter without a partner counts for the row after it.
  void spell(int rows, int letters, int edits, u32 word) {
    if (edits == 0 && rows > 0 && rows <= plain_rows_) {  // there is one way to go on, as far as the rows reach
      const int count = std::min(rows, letters);
      const auto part = [&](u32 plane) { return (plane >> (rows - count) & ((1U << count) - 1)) << (letters - count); };
      word |= part(high_) << length_ | part(low_);
      letters -= count;
      rows -= count;
    }
    if (letters == 0) {
      emit(word);
      return;
    }
    const unsigned accepted = rows == 0 ? 15 : codes_[static_cast<std::size_t>(rows - 1)];
    const bool may_drift = !hamming_ && edits > 0 && rows > 0;
    for (unsigned code = 0; code < 4; ++code) {
      const bool matches = (accepted >> code & 1) != 0;
      if (!matches && edits == 0) continue;
      const u32 longer = word | ((code >> 1) << length_ | (code & 1)) << (letters - 1);
      spell(detail::greater(rows - 1, 0), letters - 1, edits - (matches ? 0 : 1), longer);
      if (may_drift && rows < last_row_) spell(rows, letters - 1, edits - 1, longer);
    }
    if (may_drift) spell(rows - 1, letters, edits - 1, word);
  }

  int length_;
  bool hamming_;
  std::array<u8, max_seed_length + max_seed_cost> codes_{};  ///< that each row accepts
  u32 low_ = 0;                                              ///< the code of each row that accepts one, as two planes
  u32 high_ = 0;
  int plain_rows_ = 0;  ///< before the first that accepts more
  int last_row_ = 0;
  u64 turn_ = 0;
  std::array<u64, std::size_t{1} << recent_bits> recent_{};
  std::vector<u32>& out_;
};

}  // namespace warpsift::detail::search
