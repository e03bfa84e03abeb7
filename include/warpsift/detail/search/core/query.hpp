// The plain data that the scan and resolve stages read, in host or device memory.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/detail/base/iterator.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {

inline constexpr int word_bits = 64;

/// One pattern on one strand. Queries are numbered by pattern, plus before minus, which is also the order of hits.
///
/// Its match table has `words` words for each class of text symbols, a bit a pattern row. The last row is the top
/// bit of the last word; the spare low bits of the first word match everything, so that they cost nothing.
struct query {
  i64 table;    ///< where its match table begins in `query_set::match_words`
  i64 symbols;  ///< wide elements: where its distinct symbols begin in `query_set::symbols`
  int symbol_count;
  int length;
  int words;
  u32 pattern;
  bool minus;       ///< its table is complemented
  bool backward;    ///< reads the text backwards: on the minus strand, or on the plus strand towards a 5' PAM
  bool unfiltered;  ///< has neither probes nor seeds: every position is resolved
  bool seeded;

  [[nodiscard]] WARPSIFT_HOST_DEVICE int spare_bits() const { return words * word_bits - length; }
};

struct query_set {
  const query* queries;
  const u64* match_words;
  const u64* symbols;    ///< ascending; symbol i is class i + 1, and every other one class 0
  const u8* byte_class;  ///< byte elements: the class of each of the 256
  int max_cost;
  bool every_end;  ///< every end within k is a hit, not only the minima
  bool hamming;
  bool dna;
  int pam_length;
  const u16*
      pam;  ///< the classes that each letter accepts, in reading order: the plus strand's, then the minus strand's
  double max_n_fraction;  ///< 1 where no hit is dropped for its Ns
  i64 column_words;       ///< how much of a workspace a column takes

  [[nodiscard]] WARPSIFT_HOST_DEVICE bool limits_n() const { return max_n_fraction < 1; }
};

/// How a text divides into records, and which part of it is searched.
///
/// A hit's *anchor* is the text position of the last symbol that its alignment reads: its last one if the query
/// reads forwards, its first if backwards. A PAM lies beyond it. Work is divided by anchors, so each hit has exactly
/// one owner.
struct text_layout {
  i64 size;
  interval owned;      ///< only hits anchored here are reported; the rest of the text is context
  const i64* offsets;  ///< `records + 1` of them, or null for one record
  i64 records;

  [[nodiscard]] static text_layout whole(i64 size) { return {size, {0, size}, nullptr, 1}; }

  /// Reads are mostly of one length, so a guess from the position spares most of the search.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 record_at(i64 position) const {
    if (offsets == nullptr) return 0;
    const i64 guess = detail::lesser(position / divide_up(size, records), records - 1);
    if (offsets[guess] <= position && position < offsets[guess + 1]) return guess;
    return detail::count_at_most(offsets, records, position) - 1;
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval record(i64 index) const {
    return offsets == nullptr ? interval{0, size} : interval{offsets[index], offsets[index + 1]};
  }
};

/// A hit before its traceback.
struct site {
  i64 anchor;
  u32 query;
  int cost;
};

/// A thread's working words. On the device, threads interleave theirs so that a warp's accesses coalesce.
struct workspace {
  u64* first;
  i64 stride;

  [[nodiscard]] WARPSIFT_HOST_DEVICE u64& operator[](i64 index) const { return first[index * stride]; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE workspace from(i64 index) const { return {first + index * stride, stride}; }
};

/// One record as one query reads it: position 0 is the record's last symbol if it reads backwards.
template <class Text>
class strand_view {
 public:
  WARPSIFT_CALLS_USER_CODE
  WARPSIFT_HOST_DEVICE strand_view(const Text& text, interval record, const query_set& set, u32 query_index)
      : text_(text),
        query_(set.queries[query_index]),
        table_(set.match_words + query_.table),
        symbols_(set.symbols + query_.symbols),
        byte_class_(set.byte_class),
        origin_(query_.backward ? record.end - 1 : record.begin),
        step_(query_.backward ? -1 : 1),
        size_(record.size()),
        dna_(set.dna) {}

  [[nodiscard]] WARPSIFT_HOST_DEVICE const query& pattern() const { return query_; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 size() const { return size_; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool is_dna() const { return dna_; }

  /// An *end* is how many symbols of the strand an alignment has left behind: 1 to `size()`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 end_of(i64 anchor) const { return (anchor - origin_) * step_ + 1; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 anchor_of(i64 end) const { return origin_ + (end - 1) * step_; }

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval ends_of(interval anchors) const {
    const i64 first = end_of(query_.backward ? anchors.end - 1 : anchors.begin);
    return {first, first + anchors.size()};
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 symbol_at(i64 position) const {
    return detail::as_unsigned(detail::element(text_, origin_ + position * step_));
  }

  /// For a text of bytes.
  [[nodiscard]] WARPSIFT_HOST_DEVICE int class_at(i64 position) const {
    return byte_class_[symbol_at(position) & 0xff];
  }

  /// For contiguous bytes: the symbols from `position` on, the first in the low byte. It reads only inside the record.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 eight_bytes_at(i64 position) const {
    const u8* first = text_ + origin_ + position * step_ - (query_.backward ? 7 : 0);
    const auto skipped = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(first) % 8);
    u64 bytes = 0;
    if (skipped == 0 || (position >= 7 && position + 15 <= size_)) {
      const auto* words = reinterpret_cast<const u64*>(first - skipped);
      bytes = skipped == 0 ? words[0] : words[0] >> 8 * skipped | words[1] << (64 - 8 * skipped);
    } else {
      for (int i = 0; i < 8; ++i) bytes |= u64{first[i]} << 8 * i;
    }
    return query_.backward ? ::cuda::std::byteswap(bytes) : bytes;
  }

  /// The rows that match the symbol at `position`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE const u64* matches(i64 position) const { return matches_of(symbol_at(position)); }

  [[nodiscard]] WARPSIFT_HOST_DEVICE const u64* matches_of(u64 symbol) const {
    if constexpr (sizeof(value_t<Text>) == 1) {
      return table_ + i64{byte_class_[symbol]} * query_.words;
    } else {
      const i64 rank = detail::count_at_most(symbols_, query_.symbol_count, symbol);
      return table_ + (rank > 0 && symbols_[rank - 1] == symbol ? rank : 0) * query_.words;
    }
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE bool row_matches(int row, i64 position) const {
    const auto bit = static_cast<unsigned>(row + query_.spare_bits());
    return (matches(position)[bit / word_bits] >> bit % word_bits & 1) != 0;
  }

 private:
  const Text& text_;
  query query_;
  const u64* table_;
  const u64* symbols_;
  const u8* byte_class_;
  i64 origin_;
  i64 step_;
  i64 size_;
  bool dna_;
};

}  // namespace warpsift::detail::search
