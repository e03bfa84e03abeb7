// Checks patterns and options, and builds the tables that the scan and resolve stages read.
#pragma once

#include <warpsift/detail/search/core/trace.hpp>
#include <warpsift/detail/search/planner.hpp>
#include <warpsift/pattern.hpp>
#include <warpsift/search_options.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace warpsift::detail::search {

class compiled_search {
 public:
  compiled_search(const pattern_set& patterns, const search_options& given, const scan_costs& costs)
      : options(given), letters(patterns.alphabet()), symbol_size(patterns.symbol_size()) {
    check(patterns);
    classify_bytes(patterns);
    const bool both = letters == alphabet::dna && options.strands == strands::both;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      longest = std::max(longest, static_cast<int>(patterns[i].size()));
      add_query(patterns[i], static_cast<u32>(i), false, costs);
      if (both) add_query(patterns[i], static_cast<u32>(i), true, costs);
    }
  }

  [[nodiscard]] query_set host_view() const {
    return {queries.data(),    match_words.data(), symbols.data(),
            byte_class.data(), options.max_cost,   options.report == report::all};
  }

  [[nodiscard]] u32 query_count() const { return static_cast<u32>(queries.size()); }

  /// The most text that a hit covers.
  [[nodiscard]] i64 reach() const { return i64{longest} + options.max_cost; }

  [[nodiscard]] i64 resolve_words() const {
    return longest > word_bits ? long_column::workspace_words(static_cast<int>(divide_up(longest, word_bits))) : 0;
  }

  [[nodiscard]] i64 trace_words() const {
    return options.traceback && options.max_cost > 0 ? trace_band::workspace_words(longest, options.max_cost) : 0;
  }

  [[nodiscard]] i64 runs_per_hit() const { return options.traceback ? max_cigar_runs(options.max_cost) : 0; }

  template <class Symbol>
  void check_symbol() const {
    static_assert(std::is_integral_v<Symbol> || std::is_enum_v<Symbol>, "warpsift: a text is made of integers");
    if (sizeof(Symbol) == symbol_size) return;
    throw invalid_argument("the text has elements of " + std::to_string(sizeof(Symbol)) +
                           " bytes, but the patterns have elements of " + std::to_string(symbol_size));
  }

  search_options options;
  alphabet letters;
  std::size_t symbol_size;
  int longest = 0;
  std::vector<query> queries;
  std::vector<u64> match_words;
  std::vector<u64> symbols;
  std::array<u8, 256> byte_class{};
  std::vector<probe> probes;  ///< in the order of their queries
  std::vector<u8> probe_rows;

 private:
  void check(const pattern_set& patterns) const {
    if (patterns.empty()) throw invalid_argument("there is no pattern to search for");
    if (options.max_cost < 0) throw invalid_argument("k (max_cost) must not be negative");
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      if (static_cast<std::size_t>(options.max_cost) < patterns[i].size()) continue;
      throw invalid_argument("k (max_cost) is " + std::to_string(options.max_cost) + ", but must be less than " +
                             std::to_string(patterns[i].size()) + ", the length of the pattern at index " +
                             std::to_string(i));
    }
  }

  [[nodiscard]] u64 folded(u64 symbol) const {
    return letters == alphabet::text_ignore_case ? fold_case(symbol) : symbol;
  }

  /// A DNA letter's class is its set of bases. Other bytes get a class each if a pattern has them, and share one if
  /// not.
  void classify_bytes(const pattern_set& patterns) {
    if (symbol_size != 1) return;
    std::array<bool, 256> used{};
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      for (const u64 symbol : patterns[i]) used[folded(symbol)] = true;
    }
    const auto used_count = static_cast<int>(std::count(used.begin(), used.end(), true));
    byte_classes_ = letters == alphabet::dna ? 16 : std::min(256, used_count + 1);
    std::array<u8, 256> rank{};
    for (std::size_t byte = 0, next = 0; byte < 256; ++byte) {
      rank[byte] = static_cast<u8>(used[byte] ? next++ : static_cast<std::size_t>(used_count));
    }
    for (std::size_t byte = 0; byte < 256; ++byte) {
      byte_class[byte] = letters == alphabet::dna ? static_cast<u8>(bases_of(static_cast<char>(byte)))  //
                                                  : rank[folded(byte)];
    }
  }

  void add_query(const std::vector<u64>& pattern, u32 index, bool minus, const scan_costs& costs) {
    query added{};
    added.length = static_cast<int>(pattern.size());
    added.words = static_cast<int>(divide_up(added.length, word_bits));
    added.pattern = index;
    added.minus = minus;
    std::vector<u8> rows;
    for (const u64 symbol : pattern) {
      const unsigned bases = bases_of(static_cast<char>(symbol));
      if (letters == alphabet::dna) {
        rows.push_back(static_cast<u8>(minus ? complement_bases(bases) : bases));
      } else {
        rows.push_back(static_cast<u8>(folded(symbol & 0xff)));
      }
    }
    if (symbol_size != 1) add_symbols(added, pattern);
    add_table(added, pattern, rows);
    if (minus) std::reverse(rows.begin(), rows.end());
    add_probes(added, rows, costs);
    queries.push_back(added);
  }

  /// Each way that a text can spell a pattern's symbol.
  [[nodiscard]] std::array<u64, 2> spellings(u64 symbol) const {
    const u64 lower = folded(symbol);
    return {lower, folded(lower ^ 0x20) == lower ? lower ^ 0x20 : lower};
  }

  void add_symbols(query& added, const std::vector<u64>& pattern) {
    added.symbols = static_cast<i64>(symbols.size());
    for (const u64 symbol : pattern) {
      for (const u64 spelling : spellings(symbol)) symbols.push_back(spelling);
    }
    std::sort(symbols.begin() + added.symbols, symbols.end());
    symbols.erase(std::unique(symbols.begin() + added.symbols, symbols.end()), symbols.end());
    added.symbol_count = static_cast<int>(static_cast<i64>(symbols.size()) - added.symbols);
  }

  void add_table(query& added, const std::vector<u64>& pattern, const std::vector<u8>& rows) {
    const i64 classes = symbol_size == 1 ? byte_classes_ : added.symbol_count + 1;
    added.table = static_cast<i64>(match_words.size());
    match_words.resize(static_cast<std::size_t>(added.table + classes * added.words));
    u64* table = match_words.data() + added.table;
    for (i64 each = 0; each < classes; ++each) table[each * added.words] = ~first_column(added, 0);
    for (std::size_t row = 0; row < pattern.size(); ++row) {
      const i64 bit = static_cast<i64>(row) + added.spare_bits();
      const auto accept = [&](i64 each) { table[each * added.words + bit / word_bits] |= u64{1} << bit % word_bits; };
      if (letters == alphabet::dna) {
        for (int subset = rows[row]; subset != 0; subset = (subset - 1) & rows[row]) accept(subset);
      } else if (symbol_size == 1) {
        accept(byte_class[pattern[row]]);
      } else {
        for (const u64 spelling : spellings(pattern[row])) {
          accept(detail::count_at_most(symbols.data() + added.symbols, added.symbol_count, spelling));
        }
      }
    }
  }

  /// `rows` read along the forward strand.
  void add_probes(query& added, const std::vector<u8>& rows, const scan_costs& costs) {
    const std::vector<piece> pieces = choose_pieces(letters, rows, options.max_cost, costs);
    added.unfiltered = pieces.empty();
    for (const piece& each : pieces) {
      const int last_row = each.first_row + each.rows - 1;
      const int shift = added.minus ? -last_row : added.length - 1 - last_row;
      probes.push_back({static_cast<i64>(probe_rows.size()), query_count(), each.rows, each.max_cost,
                        shift - options.max_cost, shift + options.max_cost});
      probe_rows.insert(probe_rows.end(), rows.begin() + each.first_row, rows.begin() + last_row + 1);
    }
  }

  int byte_classes_ = 0;
};

}  // namespace warpsift::detail::search
