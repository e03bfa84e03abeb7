// Finds a hit's start and CIGAR. Host and device share all of it.
#pragma once

#include <warpsift/detail/search/core/column.hpp>
#include <warpsift/hit.hpp>

namespace warpsift::detail::search {

/// Matches separate the edits, so no alignment within k has more runs.
WARPSIFT_HOST_DEVICE constexpr i64 max_cigar_runs(int max_cost) { return 2 * i64{max_cost} + 1; }

/// The step that the traceback takes from each cell near a hit's diagonal, at two bits a cell.
///
/// An alignment of cost c stays within c diagonals of its end. Cells outside count as too dear, which changes no
/// cell on a cheapest path, and the traceback chooses among those only.
class trace_band {
 public:
  [[nodiscard]] WARPSIFT_HOST_DEVICE static i64 workspace_words(int length, int cost) {
    const auto words = static_cast<int>(divide_up(length, word_bits));
    return 2 * (words + i64{length + cost} * width(words, cost));
  }

  template <class Text>
  WARPSIFT_HOST_DEVICE trace_band(const strand_view<Text>& strand, i64 end, int cost, workspace memory)
      : steps_(memory.from(2 * i64{strand.pattern().words})),
        words_(strand.pattern().words),
        width_(width(words_, cost)),
        cost_(cost),
        columns_(static_cast<int>(detail::lesser<i64>(end, strand.pattern().length + cost))) {
    const i64 from = end - columns_;
    if (words_ == 1) {
      u64 plus = first_column(strand.pattern(), 0);
      u64 minus = 0;
      for (int column = 0; column < columns_; ++column) fill(plus, minus, *strand.matches(from + column), 0, column);
      return;
    }
    const workspace minus = memory.from(words_);
    for (int word = 0; word < words_; ++word) {
      memory[word] = first_column(strand.pattern(), word);
      minus[word] = 0;
    }
    for (int column = 0; column < columns_; ++column) {
      const u64* matches = strand.matches(from + column);
      const int first = word_at(column, -cost_);
      const int last = word_at(column, cost_);
      int carry = first == 0 ? 0 : 1;
      for (int word = first; word <= last; ++word) {
        carry = fill(memory[word], minus[word], matches[word], carry, cell_word(column, word));
      }
    }
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE int columns() const { return columns_; }

  /// The step back from the cell of a text symbol and a row: the diagonal if it is among the cheapest, else D, else I.
  [[nodiscard]] WARPSIFT_HOST_DEVICE cigar_op step(int column, int row_bit) const {
    const i64 at = 2 * cell_word(column, row_bit / word_bits);
    const bool diagonal = (steps_[at] >> row_bit % word_bits & 1) != 0;
    const bool first_choice = (steps_[at + 1] >> row_bit % word_bits & 1) != 0;
    if (diagonal) return first_choice ? cigar_op::match : cigar_op::mismatch;
    return first_choice ? cigar_op::deletion : cigar_op::insertion;
  }

 private:
  WARPSIFT_HOST_DEVICE static int width(int words, int cost) { return detail::lesser(words, 2 * cost / word_bits + 2); }

  /// The word that holds the row `offset` rows below the hit's diagonal.
  [[nodiscard]] WARPSIFT_HOST_DEVICE int word_at(int column, int offset) const {
    const int bits = words_ * word_bits;
    return detail::clamped(bits - columns_ + column + offset, 0, bits - 1) / word_bits;
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 cell_word(int column, int word) const {
    return words_ == 1 ? column : i64{column} * width_ + word - word_at(column, -cost_);
  }

  WARPSIFT_HOST_DEVICE int fill(u64& plus, u64& minus, u64 matches, int carry, i64 at) {
    const word_step<u64> step = advance_word(plus, minus, matches, carry);
    const u64 diagonal = matches | ~step.level;
    steps_[2 * at] = diagonal;
    steps_[2 * at + 1] = matches | (step.across_plus & ~diagonal);
    return step.carry;
  }

  workspace steps_;
  int words_;
  int width_;
  int cost_;
  int columns_;
};

/// A hit whose position is still that in the whole text.
struct placed_hit {
  i64 start;
  i64 slot;  ///< where its runs are kept until the hits are in order
  u32 length;
  u32 query;
  int cost;
  u32 runs;

  /// The order of results. No hit is empty, so the order of starts is also that of records.
  friend WARPSIFT_HOST_DEVICE bool operator<(const placed_hit& a, const placed_hit& b) {
    if (a.start != b.start) return a.start < b.start;
    return a.length != b.length ? a.length < b.length : a.query < b.query;
  }
};

/// A hit of `length` symbols up to its anchor, and its PAM.
WARPSIFT_HOST_DEVICE inline placed_hit placed_at(const site& found, const query_set& set, int length) {
  const i64 start = set.queries[found.query].backward ? found.anchor - set.pam_length : found.anchor + 1 - length;
  return {start, 0, static_cast<u32>(length + set.pam_length), found.query, found.cost, 0};
}

/// Calls `take(op, count)` with the steps of an alignment from its end back, and returns how much text it covers.
template <class Text, class Take>
WARPSIFT_HOST_DEVICE int trace_steps(const strand_view<Text>& strand, const query_set& set, i64 end, int cost,
                                     workspace memory, Take& take) {
  const query& pattern = strand.pattern();
  if (cost == 0) {
    take(cigar_op::match, pattern.length);
  } else if (set.hamming) {
    for (int row = pattern.length - 1; row >= 0; --row) {
      take(strand.row_matches(row, end - pattern.length + row) ? cigar_op::match : cigar_op::mismatch, 1);
    }
  } else {
    const trace_band band(strand, end, cost, memory);
    int column = band.columns() - 1;
    for (int row = pattern.length - 1; row >= 0;) {
      const cigar_op op = column < 0 ? cigar_op::insertion : band.step(column, row + pattern.spare_bits());
      take(op, 1);
      if (op != cigar_op::deletion) --row;
      if (op != cigar_op::insertion) --column;
    }
    return band.columns() - 1 - column;
  }
  return pattern.length;
}

/// Joins steps into runs.
struct run_writer {
  cigar_run* runs;
  u32 count = 0;
  cigar_run last{0};

  WARPSIFT_HOST_DEVICE void operator()(cigar_op op, int steps) {
    if (op != last.op()) {
      if (last.length() != 0) runs[count++] = last;
      last.packed = static_cast<u32>(op);
    }
    last.packed += static_cast<u32>(steps) << 4;
  }
};

/// Traces a site back and writes its CIGAR to `runs + slot`.
template <class Text>
WARPSIFT_HOST_DEVICE placed_hit trace(const Text& text, const text_layout& layout, const query_set& set,
                                      const site& found, workspace memory, cigar_run* runs, i64 slot) {
  const strand_view<Text> strand(text, layout.record(layout.record_at(found.anchor)), set, found.query);
  runs += slot;
  run_writer writer{runs};
  writer(cigar_op::match, set.pam_length);
  placed_hit placed =
      placed_at(found, set, search::trace_steps(strand, set, strand.end_of(found.anchor), found.cost, memory, writer));
  runs[writer.count] = writer.last;
  placed.slot = slot;
  placed.runs = writer.count + 1;
  // The steps came against the reading order, which is the pattern's own unless it was read towards a 5' PAM.
  if (strand.pattern().backward != strand.pattern().minus) return placed;
  for (u32 i = 0; i < placed.runs / 2; ++i) {
    const cigar_run run = runs[i];
    runs[i] = runs[placed.runs - 1 - i];
    runs[placed.runs - 1 - i] = run;
  }
  return placed;
}

/// The hit as the caller sees it.
WARPSIFT_HOST_DEVICE inline hit finished(const placed_hit& placed, const text_layout& layout, const query_set& set,
                                         i64 cigar_offset) {
  const i64 record = layout.record_at(placed.start);
  const auto start = static_cast<u64>(placed.start - layout.record(record).begin);
  const query& pattern = set.queries[placed.query];
  return {static_cast<u64>(record),
          start,
          start + placed.length,
          static_cast<u64>(cigar_offset),
          placed.runs,
          pattern.pattern,
          placed.cost,
          pattern.minus ? strand::minus : strand::plus};
}

}  // namespace warpsift::detail::search
