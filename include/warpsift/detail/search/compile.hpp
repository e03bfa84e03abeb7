// Checks patterns and options, and builds the tables that the scan and resolve stages read.
#pragma once

#include <warpsift/detail/search/core/trace.hpp>
#include <warpsift/detail/search/plan/scan_plan.hpp>
#include <warpsift/pattern.hpp>
#include <warpsift/search_options.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace warpsift::detail::search {

class compiled_search {
 public:
  compiled_search(const pattern_set& patterns, search_options given, const back_end_costs& costs, text_outlook text)
      : options(std::move(given)),
        rule{patterns.alphabet(), options.text_ambiguity == text_ambiguity::match},
        symbol_size(patterns.symbol_size()) {
    check(patterns);
    check_dna_options();
    classify_bytes(patterns);
    const bool both = rule.letters == alphabet::dna && options.strands == strands::both;
    std::vector<scan_rows> rows;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      longest = std::max(longest, static_cast<int>(patterns[i].size()));
      rows.push_back(add_query(patterns[i], static_cast<u32>(i), false));
      if (both) rows.push_back(add_query(patterns[i], static_cast<u32>(i), true));
    }
    for (const bool minus : {false, true}) {
      for (const u8 row : rows_of(options.pam, minus)) pam.push_back(classes_of(row));
    }
    scans = scan_plan(queries, rows, rule.letters, options, costs, text);
  }

  [[nodiscard]] bool hamming() const { return options.metric == metric::hamming; }
  [[nodiscard]] bool every_end() const { return options.report == report::all || hamming() || !options.pam.empty(); }
  [[nodiscard]] bool limits_n() const { return rule.any_shared_base && options.max_n_fraction < 1; }

  /// Whether the scan has to know the text's `terrain`.
  [[nodiscard]] bool surveys() const { return limits_n() || (rule.any_shared_base && !scans.seeds.empty()); }

  [[nodiscard]] query_set host_view() const {
    return {queries.data(),
            match_words.data(),
            symbols.data(),
            byte_class.data(),
            options.max_cost,
            every_end(),
            hamming(),
            rule.letters == alphabet::dna,
            static_cast<int>(options.pam.size()),
            pam.data(),
            limits_n() ? options.max_n_fraction : 1,
            column_words()};
  }

  [[nodiscard]] u32 query_count() const { return static_cast<u32>(queries.size()); }

  /// The most text that a hit covers.
  [[nodiscard]] i64 reach() const { return i64{longest} + options.max_cost + static_cast<i64>(options.pam.size()); }

  [[nodiscard]] i64 resolve_words() const { return column_words() + (limits_n() ? band_words() : 0); }
  [[nodiscard]] i64 trace_words() const { return options.traceback ? band_words() : 0; }
  [[nodiscard]] i64 runs_per_hit() const { return options.traceback ? max_cigar_runs(options.max_cost) : 0; }

  template <class Symbol>
  void check_symbol() const {
    static_assert(std::is_integral_v<Symbol> || std::is_enum_v<Symbol>, "warpsift: a text is made of integers");
    if (sizeof(Symbol) == symbol_size) return;
    throw invalid_argument("the text has elements of " + std::to_string(sizeof(Symbol)) +
                           " bytes, but the patterns have elements of " + std::to_string(symbol_size));
  }

  search_options options;
  row_rule rule;
  std::size_t symbol_size;
  int longest = 0;
  std::vector<query> queries;
  std::vector<u64> match_words;
  std::vector<u64> symbols;
  std::array<u8, 256> byte_class{};
  std::vector<u16> pam;
  scan_plan scans;

 private:
  [[nodiscard]] i64 column_words() const {
    return longest > word_bits ? long_column::workspace_words(static_cast<int>(divide_up(longest, word_bits))) : 0;
  }

  [[nodiscard]] i64 band_words() const {
    return options.max_cost > 0 && !hamming() ? trace_band::workspace_words(longest, options.max_cost) : 0;
  }

  void check_dna_options() const {
    if (rule.letters != alphabet::dna && (!options.pam.empty() || rule.any_shared_base)) {
      throw invalid_argument("a PAM and text ambiguity need the dna alphabet");
    }
    if (options.pam.size() > max_pam_length) {
      throw invalid_argument("the PAM is longer than the limit of " + std::to_string(max_pam_length));
    }
    detail::check_iupac(options.pam, "PAM");
    if (std::isnan(options.max_n_fraction) || options.max_n_fraction < 0 || options.max_n_fraction > 1) {
      throw invalid_argument("the largest share of Ns (max_n_fraction) must be from 0 to 1");
    }
  }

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
    return rule.letters == alphabet::text_ignore_case ? fold_case(symbol) : symbol;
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
    byte_classes_ = rule.letters == alphabet::dna ? 16 : std::min(256, used_count + 1);
    std::array<u8, 256> rank{};
    for (std::size_t byte = 0, next = 0; byte < 256; ++byte) {
      rank[byte] = static_cast<u8>(used[byte] ? next++ : static_cast<std::size_t>(used_count));
    }
    for (std::size_t byte = 0; byte < 256; ++byte) {
      byte_class[byte] = rule.letters == alphabet::dna ? static_cast<u8>(bases_of(static_cast<char>(byte)))  //
                                                       : rank[folded(byte)];
    }
  }

  [[nodiscard]] bool reads_towards_start() const {
    return !options.pam.empty() && options.pam_side == pam_side::five_prime;
  }

  /// In reading order.
  template <class Symbols>
  [[nodiscard]] std::vector<u8> rows_of(const Symbols& letters, bool minus) const {
    std::vector<u8> rows;
    rows.reserve(letters.size());
    for (const auto symbol : letters) {
      const unsigned bases = bases_of(static_cast<char>(symbol));
      const u64 dna_row = minus ? complement_bases(bases) : bases;
      rows.push_back(static_cast<u8>(rule.letters == alphabet::dna ? dna_row : folded(static_cast<u8>(symbol))));
    }
    if (reads_towards_start()) std::reverse(rows.begin(), rows.end());
    return rows;
  }

  /// The classes of DNA letters that a row accepts, a bit each.
  [[nodiscard]] u16 classes_of(u8 row) const {
    u16 classes = 0;
    for (unsigned bases = 1; bases < 16; ++bases)
      classes |= static_cast<u16>(rule.accepts_bases(row, bases) ? 1U << bases : 0);
    return classes;
  }

  scan_rows add_query(const std::vector<u64>& pattern, u32 index, bool minus) {
    query added{};
    added.length = static_cast<int>(pattern.size());
    added.words = static_cast<int>(divide_up(added.length, word_bits));
    added.pattern = index;
    added.minus = minus;
    added.backward = minus != reads_towards_start();
    std::vector<u8> rows = rows_of(pattern, minus);
    if (symbol_size != 1) add_symbols(added, pattern);
    add_table(added, pattern, rows);
    queries.push_back(added);
    for (const u8 row : rows_of(options.pam, minus)) rows.push_back(row);
    if (added.backward) std::reverse(rows.begin(), rows.end());
    return {std::move(rows), added.backward ? static_cast<int>(options.pam.size()) : added.length - 1, added.backward};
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
      if (rule.letters == alphabet::dna) {
        for (unsigned left = classes_of(rows[row]); left != 0; left &= left - 1) accept(::cuda::std::countr_zero(left));
      } else if (symbol_size == 1) {
        accept(byte_class[pattern[row]]);
      } else {
        for (const u64 spelling : spellings(pattern[row])) {
          accept(detail::count_at_most(symbols.data() + added.symbols, added.symbol_count, spelling));
        }
      }
    }
  }

  int byte_classes_ = 0;
};

}  // namespace warpsift::detail::search
