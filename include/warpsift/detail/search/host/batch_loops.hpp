// The host's loops that walk the text symbol by symbol: probes side by side in a vector, and the diagonal automaton.
#pragma once

#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/search/core/diagonals.hpp>
#include <warpsift/detail/search/host/cell.hpp>
#include <warpsift/detail/search/plan/sliced_table.hpp>

#include <cstring>
#include <utility>
#include <vector>

namespace warpsift::detail::search {

/// Calls `(*matched)(piece, last_symbols)` for the matches of one group that end in `ends`.
struct scan_group {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the vector attribute of its elements
  template <int Bytes, class Text, class Matched>
  WARPSIFT_ALWAYS_INLINE static void run(const Text* text, interval ends, const sliced_table* all, sliced_group group,
                                         const Matched* matched) {
    using vector = typename vector_of<u64, Bytes>::type;
    constexpr i64 mark_symbols = 8;
    const auto load = [table = all->table.data() + group.table](i64 index, vector& to)
                          __attribute__((always_inline)) { std::memcpy(&to, table + index * (Bytes / 4), sizeof to); };
    deltas<vector> down[max_probe_rows];
    vector counter[counter_bits];
    for (int row = 0; row < group.rows; ++row) {
      load(group.used_rows(all->classes.count()) + row, down[row].plus);
      down[row].minus = vector{};
    }
    for (int bit = 0; bit < counter_bits; ++bit) load(group.counters(all->classes.count()) + bit, counter[bit]);
    for (i64 first = detail::greater<i64>(0, ends.begin - group.warm_up); first < ends.end; first += mark_symbols) {
      const interval symbols{first, detail::lesser(ends.end, first + mark_symbols)};
      vector any{};
      for (i64 at = symbols.begin; at < symbols.end; ++at) {
        const i64 first_row = i64{all->classes.of_byte[static_cast<u8>(detail::element(*text, at))]} * group.rows;
        deltas<vector> across{};
        for (int row = 0; row < group.rows; ++row) {
          vector differ;
          load(first_row + row, differ);
          search::advance_lanes(differ, down[row], across);
        }
        search::count_delta<counter_bits>(across, counter);
        any |= counter[counter_bits - 1];
      }
      u64 words[sizeof any / 8];
      std::memcpy(words, &any, sizeof any);
      const probe* pieces = all->probes.data() + group.first_probe;
      for (u64 lanes : words) {
        for (; lanes != 0; lanes &= lanes - 1) (*matched)(pieces[__builtin_ctzll(lanes)], symbols);
        pieces += word_bits;
      }
    }
  }
  // NOLINTEND(modernize-avoid-c-arrays)
};

/// Calls `matched(piece, last_symbols)` for each match of a probe that ends in `ends`.
template <class Text, class Matched>
void scan_diagonals(const Text& text, interval ends, const probe& piece, const u8* rows, row_rule rule,
                    const byte_classes& classes, const Matched& matched) {
  const diagonal_layout layout(piece);
  const auto words = static_cast<std::size_t>(layout.words);
  std::vector<u64> mismatches;
  for (const u8 byte : classes.examples) {
    for (int word = 0; word < layout.words; ++word) mismatches.push_back(layout.mismatches(word, rows, rule, byte));
  }
  std::vector<u64> accepting(words);
  for (std::size_t word = 0; word < words; ++word)
    accepting[word] = layout.states_in(static_cast<int>(word), piece.rows);
  std::vector<u64> state(words + 1, layout.inactive);
  for (i64 at = detail::greater<i64>(0, ends.begin - piece.rows - piece.max_cost); at < ends.end; ++at) {
    const u64* differ = &mismatches[classes.of_byte[static_cast<u8>(detail::element(text, at))] * words];
    u64 below = 0;
    u64 accepted = 0;
    for (std::size_t word = 0; word < words; ++word) {
      below = std::exchange(state[word], layout.advance(below, state[word], state[word + 1], differ[word]));
      accepted |= accepting[word] & ~state[word];
    }
    if (accepted != 0) matched(piece, interval{at, at + 1});
  }
}

}  // namespace warpsift::detail::search
