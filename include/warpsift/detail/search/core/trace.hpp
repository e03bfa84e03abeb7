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
    const word_step step = advance_word(plus, minus, matches, carry);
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

WARPSIFT_HOST_DEVICE inline placed_hit without_traceback(const site& found) {
  return {found.anchor, 0, 1, found.query, found.cost, 0};
}

/// Traces a site back and writes its CIGAR to `runs + slot`.
template <class Text>
WARPSIFT_HOST_DEVICE placed_hit trace(const Text& text, const text_layout& layout, const query_set& set,
                                      const site& found, workspace memory, cigar_run* runs, i64 slot) {
  constexpr u32 one_step = 1 << 4;
  const strand_view<Text> strand(text, layout.record(layout.record_at(found.anchor)), set, found.query);
  const query& pattern = strand.pattern();
  runs += slot;
  u32 count = 0;
  auto length = static_cast<u32>(pattern.length);
  cigar_run run{length * one_step | static_cast<u32>(cigar_op::match)};
  if (found.cost > 0) {
    const trace_band band(strand, strand.end_of(found.anchor), found.cost, memory);
    int column = band.columns() - 1;
    for (int row = pattern.length - 1, steps = 0; row >= 0; ++steps) {
      const cigar_op op = column < 0 ? cigar_op::insertion : band.step(column, row + pattern.spare_bits());
      if (steps > 0 && op != run.op()) runs[count++] = run;
      run.packed = (steps > 0 && op == run.op() ? run.packed : static_cast<u32>(op)) + one_step;
      if (op != cigar_op::deletion) --row;
      if (op != cigar_op::insertion) --column;
    }
    length = static_cast<u32>(band.columns() - 1 - column);
  }
  runs[count++] = run;
  for (u32 i = 0; i < count / 2; ++i) {
    run = runs[i];
    runs[i] = runs[count - 1 - i];
    runs[count - 1 - i] = run;
  }
  return {pattern.minus ? found.anchor : found.anchor + 1 - length, slot, length, found.query, found.cost, count};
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
