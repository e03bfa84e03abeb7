// The patterns and texts of the one-pattern search benchmarks.
#pragma once

#include <warpsift/search.hpp>

#include <thrust/system/omp/execution_policy.h>

#include <array>

#include "../support/inputs.hpp"

namespace bench {

inline constexpr std::size_t search_text_size = 3 * gib;

struct search_case {
  std::size_t length;
  int max_cost;

  [[nodiscard]] std::string pattern() const {
    if (length == 23) return "GAGTCCGAGCAGAAGAAGAAGGG";
    if (length == 56) return "TACACGAGGAGAGGAGAAGAACAACGCGACAGCAGCAGACTTTTTTTTTTTTACAC";
    return chromosome_x().substr(30'000'000, length);
  }

  [[nodiscard]] warpsift::pattern_set patterns() const { return {warpsift::alphabet::dna, pattern()}; }

  [[nodiscard]] warpsift::search_options options() const {
    return {max_cost, warpsift::report::minima, warpsift::strands::forward};
  }

  [[nodiscard]] std::string name() const { return "m" + std::to_string(length) + "_k" + std::to_string(max_cost); }
};

inline constexpr std::array<search_case, 3> search_cases{{{23, 3}, {56, 13}, {1000, 100}}};
inline constexpr std::array<const char*, 2> search_texts{"random", "chrX"};

/// A copy of each pattern with two edits is planted every 4 Mbase, so that there are hits to trace.
inline const std::string& search_text(const std::string& kind) {
  return cached(kind, [&] {
    std::string text = kind == "random" ? random_dna(search_text_size) : repeated_to(chromosome_x(), search_text_size);
    std::size_t at = 0;
    for (const search_case& each : search_cases) {
      std::string copy = each.pattern().erase(15, 1);
      copy[7] = copy[7] == 'C' ? 'G' : 'C';
      for (std::size_t start = at += 5000; start + copy.size() < text.size(); start += 4'000'037) {
        text.replace(start, copy.size(), copy);
      }
    }
    return text;
  });
}

/// Times `call`, which returns hits, and returns those of the last round.
template <class Call>
warpsift::hit_list time_search(benchmark::State& state, double bases, const Call& call) {
  warpsift::hit_list hits;
  for ([[maybe_unused]] auto round : state) hits = call();
  report_rate(state, "Gbase", bases);
  state.counters["hits"] = static_cast<double>(hits.size());
  return hits;
}

}  // namespace bench
