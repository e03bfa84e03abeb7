// What the scan stage looks for.
#pragma once

#include <warpsift/detail/search/core/query.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {

inline constexpr int max_probe_rows = 64;

/// A piece of a query with a share of its edits. Every hit of the query contains a match of one of its probes.
///
/// A probe always reads the text forwards (a backward query's rows are reversed), across record
/// borders, and sees only each element's low byte. All three can add matches, and none can lose one.
struct probe {
  i64 first_row;  ///< where its rows begin among the rows of all probes
  u32 query;
  int rows;
  int max_cost;
  int min_shift;  ///< from the last symbol of the probe's match to the anchor of the hit
  int max_shift;

  /// The anchors that a match whose last symbol lies in `last_symbols` may lead to.
  [[nodiscard]] WARPSIFT_HOST_DEVICE interval anchors(interval last_symbols) const {
    return {last_symbols.begin + min_shift, last_symbols.end + max_shift};
  }
};

/// Which text bytes match a probe's row, which holds a set of bases for DNA and a folded byte otherwise.
struct row_rule {
  alphabet letters;
  bool any_shared_base;

  [[nodiscard]] WARPSIFT_HOST_DEVICE constexpr bool accepts_bases(unsigned row, unsigned bases) const {
    return (bases & row) != 0 && (any_shared_base || (bases & ~row) == 0);
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE constexpr bool accepts(u8 row, u8 byte) const {
    if (letters == alphabet::dna) return accepts_bases(row, bases_of(static_cast<char>(byte)));
    return row == (letters == alphabet::text_ignore_case ? fold_case(byte) : byte);
  }
};

/// A column of the dynamic program for a probe, in one `Word`, with the last row in the top bit.
///
/// This is Myers' recurrence with two of its seven logic operations turned into arithmetic, which a GPU issues on
/// another pipe. With the vertical deltas read as the integer V = plus - minus, and D as the rows whose diagonal
/// rises, the horizontal deltas are D - V, so the next vertical ones are D - 2 (D - V) = 2 V - D. The state is kept
/// complemented, so that the compiler needs no NOT.
template <class Word>
struct probe_column {
  static constexpr int bits = 8 * sizeof(Word);

  Word not_plus;    ///< rows that cost no more than the row above
  Word minus;       ///< rows that cost one less
  Word not_deltas;  ///< ~V, which is not_plus + minus

  [[nodiscard]] WARPSIFT_HOST_DEVICE static probe_column start(int rows) {
    const Word unused = ~(~Word{0} << (bits - rows));
    return {unused, 0, unused};
  }

  /// `matches` has a bit for each row that matches the next text symbol, and for each unused row.
  WARPSIFT_HOST_DEVICE void advance(Word matches) {
    const Word level = ((not_plus - (matches & ~not_plus)) ^ not_plus) | matches | minus;  // ~D
    const Word across_plus = minus | (not_plus & ~level);
    not_deltas = 2 * not_deltas - level;
    minus = (2 * across_plus) & level;
    not_plus = not_deltas - minus;
  }

  /// The cost of the last row.
  [[nodiscard]] WARPSIFT_HOST_DEVICE int cost() const {
    return bits - ::cuda::std::popcount(not_plus) - ::cuda::std::popcount(minus);
  }
};

}  // namespace warpsift::detail::search
