// Baeza-Yates and Navarro's automaton (1999), packed by diagonals. It shares no arithmetic with the other engines.
//
// State (e, c) is active when the first c rows match a suffix of the text with e edits. Diagonal d holds the states
// (e, d + e); a skipped row activates the next one down, so all that matters is its first active state. That number is
// kept in unary: bit e of a field of k + 2 bits is set while state e is *not* active. The original keeps only the
// m - k full diagonals, and misses ends that the short ones hold. Here all m are kept.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>

namespace warpsift::detail::search {

inline constexpr int max_diagonal_cost = word_bits - 2;

/// Word w holds the diagonals from `w * per_word + 1` up, in ascending fields.
struct diagonal_layout {
  int rows;
  int field;
  int per_word;
  int words;
  u64 ones = 0;  ///< the lowest bit of each field
  u64 inactive;  ///< every state's bit

  WARPSIFT_HOST_DEVICE explicit diagonal_layout(const probe& piece)
      : rows(piece.rows),
        field(piece.max_cost + 2),
        per_word(word_bits / field),
        words((rows + per_word - 1) / per_word) {
    for (int i = 0; i < per_word; ++i) ones |= u64{1} << i * field;
    inactive = ones * ((u64{1} << (field - 1)) - 1);
  }

  /// The states of a word that lie in column `column`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 states_in(int word, int column) const {
    u64 states = 0;
    for (int i = 0; i < per_word; ++i) {
      const int edits = column - (word * per_word + i + 1);
      if (edits >= 0 && edits < field - 1) states |= u64{1} << (i * field + edits);
    }
    return states;
  }

  /// The states of a word that a text byte cannot enter by a match.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 mismatches(int word, const u8* probe_rows, row_rule rule, u8 byte) const {
    u64 states = inactive;
    for (int column = word * per_word + 1; column <= detail::lesser(rows, (word + 1) * per_word + field); ++column) {
      if (rule.accepts(probe_rows[column - 1], byte)) states &= ~states_in(word, column);
    }
    return states;
  }

  /// A word's next value. `below` and `above` are its neighbours: zero before the first, `inactive` after the last.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 advance(u64 below, u64 word, u64 above, u64 differ) const {
    const int top = (per_word - 1) * field;
    const u64 previous = (word << 1 << (field - 1) | below >> top) & inactive;
    const u64 following = word >> 1 >> (field - 1) | above << top;
    const u64 blocked = previous | differ;
    const u64 by_match = ((blocked + ones) ^ blocked) >> 1;
    const u64 by_edit = (word & following) << 1 | ones;
    return by_match & by_edit & inactive;
  }
};

}  // namespace warpsift::detail::search
