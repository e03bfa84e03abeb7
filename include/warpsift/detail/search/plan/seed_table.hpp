// Builds the seed filter's table.
#pragma once

#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/search/core/seeds.hpp>
#include <warpsift/detail/search/plan/pieces.hpp>

#include <algorithm>
#include <array>
#include <future>
#include <numeric>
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

/// Lists the words in which a piece can end, by spelling them from the right.
class word_speller {
 public:
  word_speller(int length, bool hamming) : length_(length), hamming_(hamming) {}

  /// `rows` are the piece's own. Each word comes once.
  const std::vector<u32>& words_of(const u8* rows, const piece& part) {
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
    words_.clear();
    spell(last_row_, length_, part.max_cost, 0);
    if (!hamming_ && part.max_cost > 0) {
      std::sort(words_.begin(), words_.end());
      words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
    }
    return words_;
  }

 private:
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
      words_.push_back(word);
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
  std::vector<u32> words_;
};

class seed_table {
 public:
  seed_table() = default;

  seed_table(int length, int max_cost, bool hamming, int pam_length, std::size_t expected_entries)
      : hamming_(hamming), spelled_(detail::large_room<u32>(expected_entries)) {
    view_.length = length;
    view_.max_cost = max_cost;
    view_.drift = hamming ? 0 : max_cost;
    view_.pam_length = pam_length;
  }

  /// `pieces` count rows from the pattern's first, without the PAM.
  void add(u32 query, const scan_rows& given, const std::vector<piece>& pieces) {
    const auto total = static_cast<int>(given.rows.size());
    const int first = given.backward ? view_.pam_length : 0;
    const int pam_row = given.backward ? 0 : total - view_.pam_length;
    std::transform(given.rows.begin() + pam_row, given.rows.begin() + pam_row + view_.pam_length,
                   view_.pam_codes.begin() + (given.backward ? 32 : 0), codes_of);
    word_speller speller(view_.length, hamming_);
    for (const piece& part : pieces) {
      const int last_row = first + part.first_row + part.rows - 1;
      const int place = place_of(pam_row - last_row - view_.drift, given.backward);
      for (const u32 word : speller.words_of(given.rows.data() + first + part.first_row, part))
        spelled_.push_back(view_.slot_of(place, word));
      spelled_ends_.push_back(spelled_.size());
      seeds.push_back(seed_for(query, given, last_row));
      shifts = {std::min<i64>(shifts.begin, seeds.back().anchor_shift - view_.drift),
                std::max<i64>(shifts.end, seeds.back().anchor_shift + view_.drift)};
    }
  }

  /// Sorts the entries by word, on `threads` threads if there are many. That is a power of two.
  void finish(u32 threads) {
    if (seeds.empty()) {
      view_.length = 0;
      return;
    }
    const std::size_t words = view_.slot_of(view_.place_count, 0);
    starts = detail::large_vector<u32>(words + 1);
    entries = detail::large_vector<u32>(spelled_.size());
    const u32 shares = spelled_.size() < 1 << 20 ? 1 : threads;
    for_each_entry(shares, [&](u32 slot, u32 /*number*/) { ++starts[slot]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_entry(shares, [&](u32 slot, u32 number) { entries[--starts[slot]] = number; });
    spelled_ = std::vector<u32>();
    spelled_ends_ = std::vector<std::size_t>();
  }

  [[nodiscard]] bool empty() const { return seeds.empty(); }

  [[nodiscard]] seed_view host_view() const {
    seed_view view = view_;
    view.starts = starts.data();
    view.entries = entries.data();
    view.seeds = seeds.data();
    return view;
  }

  /// The positions at which a piece of a hit anchored in `anchors` may end.
  [[nodiscard]] interval positions_for(interval anchors) const {
    return {anchors.begin - shifts.end, anchors.end - shifts.begin};
  }

  std::vector<u32> starts;
  std::vector<u32> entries;
  std::vector<seed> seeds;
  interval shifts{0, 0};  ///< the least and the most, from a piece's end to an anchor

 private:
  /// Calls `work(slot, seed)`. The tables are far larger than a cache and are hit at random, so each thread takes
  /// only its own slots, and gathers them first so that their misses overlap.
  template <class Work>
  void for_each_entry(u32 shares, const Work& work) const {
    const auto run = [&](u32 share) {
      std::vector<u32> own;
      std::size_t at = 0;
      for (u32 number = 0; number < seeds.size(); ++number) {
        own.resize(std::max(own.size(), spelled_ends_[number] - at));
        std::size_t count = 0;
        for (; at < spelled_ends_[number]; ++at) {
          own[count] = spelled_[at];
          count += (spelled_[at] >> 6 & (shares - 1)) == share ? 1U : 0U;
        }
        for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&starts[own[i]], 1);
        for (std::size_t i = 0; i < count; ++i) work(own[i], number);
      }
    };
    std::vector<std::future<void>> others;
    for (u32 share = 1; share < shares; ++share) others.push_back(std::async(std::launch::async, run, share));
    run(0);
    for (std::future<void>& each : others) each.get();
  }

  /// The last free place is kept for pieces without a test.
  int place_of(int shift, bool backward) {
    const auto index_of = [&](pam_place wanted) {
      return static_cast<int>(std::find(view_.places.begin(), view_.places.begin() + view_.place_count, wanted) -
                              view_.places.begin());
    };
    pam_place wanted{static_cast<std::int8_t>(shift), backward, true};
    const bool no_room = index_of(wanted) == view_.place_count && view_.place_count + 1 >= max_pam_places;
    if (view_.pam_length == 0 || shift < -64 || shift > 30 || no_room) wanted = {};
    const int index = index_of(wanted);
    if (index == view_.place_count) view_.places.at(static_cast<std::size_t>(view_.place_count++)) = wanted;
    return index;
  }

  /// The window has as many rows as it can beyond the piece, of which the lookup has said nothing.
  static seed seed_for(u32 query, const scan_rows& given, int last_row) {
    const auto total = static_cast<int>(given.rows.size());
    const int rows = std::min(total, window_rows);
    const int first = std::min(last_row, total - rows);
    seed made{{}, query, given.anchor_row - last_row, first + rows - 1 - last_row, rows};
    for (unsigned code = 0; code < 4; ++code) {
      u32 matches = ~u32{0};
      for (auto row = given.rows.begin() + first; row != given.rows.begin() + first + rows; ++row) {
        matches = matches >> 1 | (u32{codes_of(*row)} >> code & 1) << 31;
      }
      made.matches[code] = matches;
    }
    return made;
  }

  seed_view view_{};
  bool hamming_ = false;
  std::vector<u32> spelled_;
  std::vector<std::size_t> spelled_ends_;  ///< of each seed's words
};

}  // namespace warpsift::detail::search
