// Builds the tables of the engine that is bit-sliced across patterns.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>
#include <warpsift/detail/search/core/sliced.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace warpsift::detail::search {

/// Sorts text bytes into classes that no probe row can tell apart.
struct byte_classes {
  std::array<u8, 256> of_byte{};
  std::vector<u8> examples;  ///< a byte of each class

  byte_classes() = default;

  byte_classes(const std::vector<u8>& probe_rows, row_rule rule) {
    std::array<bool, 256> used{};
    for (const u8 row : probe_rows) used[row] = true;
    std::map<int, u8> known;
    for (std::size_t i = 0; i < 256; ++i) {
      const auto byte = static_cast<u8>(i);
      const auto row = static_cast<u8>(rule.letters == alphabet::text_ignore_case ? fold_case(byte) : byte);
      const int text_key = used[row] ? row : -1;
      const int key = rule.letters == alphabet::dna ? static_cast<int>(bases_of(static_cast<char>(byte))) : text_key;
      if (known.emplace(key, static_cast<u8>(examples.size())).second) examples.push_back(byte);
      of_byte[i] = known[key];
    }
  }

  [[nodiscard]] int count() const { return static_cast<int>(examples.size()); }
};

class sliced_table {
 public:
  sliced_table() = default;

  /// Probes of like length share a group of `lanes`, a multiple of 32. `padded(rows)` says how many rows it gets.
  template <class Padded>
  sliced_table(std::vector<probe> given, const std::vector<u8>& probe_rows, row_rule rule, int lanes,
               const Padded& padded)
      : classes(probe_rows, rule), probes(std::move(given)), words_(lanes / 32) {
    std::sort(probes.begin(), probes.end(), [](const probe& a, const probe& b) { return a.rows < b.rows; });
    for (i64 first = 0, count = static_cast<i64>(probes.size()); first < count; first += lanes) {
      const i64 last = std::min(count, first + lanes);
      sliced_group group{static_cast<i64>(table.size()), first, padded(probes[static_cast<std::size_t>(last - 1)].rows),
                         0};
      table.resize(table.size() +
                   static_cast<std::size_t>((group.counters(classes.count()) + counter_bits) * i64{words_}));
      for (int lane = 0; lane < lanes; ++lane) {
        if (first + lane >= last) break;  // an unused lane matches everywhere, and its counter stays at zero
        const probe& piece = probes[static_cast<std::size_t>(first + lane)];
        group.warm_up = std::max(group.warm_up, piece.rows + piece.max_cost);
        add_lane(group, lane, piece, probe_rows.data() + piece.first_row, rule);
      }
      groups.push_back(group);
    }
  }

  byte_classes classes;
  std::vector<probe> probes;
  std::vector<sliced_group> groups;
  std::vector<u32> table;

 private:
  void add_lane(const sliced_group& group, int lane, const probe& piece, const u8* rows, row_rule rule) {
    const auto set = [&](i64 vector) {
      table[static_cast<std::size_t>(group.table + vector * words_ + lane / 32)] |= 1U << lane % 32;
    };
    for (int i = 0; i < piece.rows; ++i) {
      const int row = group.rows - piece.rows + i;
      set(group.used_rows(classes.count()) + row);
      for (int each = 0; each < classes.count(); ++each) {
        if (!rule.accepts(rows[i], classes.examples[static_cast<std::size_t>(each)])) set(each * group.rows + row);
      }
    }
    for (int bit = 0; bit < counter_bits; ++bit) {
      if (((piece.rows - piece.max_cost - 1) >> bit & 1) != 0) set(group.counters(classes.count()) + bit);
    }
  }

  int words_ = 0;
};

}  // namespace warpsift::detail::search
