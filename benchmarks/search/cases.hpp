// The jobs that the search benchmarks time, on the host and on the GPU.
#pragma once

#include <functional>
#include <string_view>

#include "../support/race.hpp"
#include "genome.hpp"

namespace bench {

struct search_job {
  std::string_view text;
  std::vector<std::string> letters;
  warpsift::search_options options;
  std::size_t record_size = 0;  ///< zero for one record

  [[nodiscard]] warpsift::pattern_set patterns() const { return {warpsift::alphabet::dna, letters}; }
  [[nodiscard]] double amount() const { return static_cast<double>(text.size() * letters.size()); }

  [[nodiscard]] search_job first(std::size_t size) const {
    return {text.substr(0, size), letters, options, record_size};
  }

  [[nodiscard]] std::vector<std::int64_t> offsets() const {
    std::vector<std::int64_t> bounds;
    for (std::size_t at = 0; at < text.size(); at += record_size == 0 ? text.size() : record_size)
      bounds.push_back(static_cast<std::int64_t>(at));
    bounds.push_back(static_cast<std::int64_t>(text.size()));
    return bounds;
  }

  template <class Policy>
  [[nodiscard]] warpsift::hit_list on_host(const Policy& policy) const {
    const std::vector<std::int64_t> bounds = offsets();
    return warpsift::search(policy, text.begin(), text.end(), warpsift::records(bounds.begin(), bounds.end()),
                            patterns(), options);
  }
};

/// Makes its input only when its row runs.
struct named_job {
  std::string name;
  std::function<search_job()> make;
};

inline warpsift::search_options one_strand(int max_cost) {
  return {max_cost, warpsift::report::minima, warpsift::strands::forward};
}

/// Writes a copy of a pattern into a text every `period` letters, with up to two of `edits` edits.
inline void plant(std::string& text, std::string copy, int edits, std::size_t first, std::size_t period) {
  if (edits >= 2) copy.erase(copy.size() > 16 ? 15 : 5, 1);
  if (edits >= 1) copy[copy.size() > 8 ? 7 : 3] = copy[copy.size() > 8 ? 7 : 3] == 'C' ? 'G' : 'C';
  for (std::size_t at = first; at + copy.size() < text.size(); at += period) text.replace(at, copy.size(), copy);
}

inline std::string size_and_cost(std::size_t length, int max_cost) {
  return "m" + std::to_string(length) + "_k" + std::to_string(max_cost);
}

/// One pattern in 3 GiB, with a copy every 4 Mbase so that there are hits to trace.
inline std::vector<named_job> one_pattern_jobs() {
  const auto pattern = [](std::size_t length) -> std::string {
    if (length == 23) return "GAGTCCGAGCAGAAGAAGAAGGG";
    if (length == 56) return "TACACGAGGAGAGGAGAAGAACAACGCGACAGCAGCAGACTTTTTTTTTTTTACAC";
    return chromosome_x().substr(30'000'000, length);
  };
  const std::map<std::size_t, int> costs{{23, 3}, {56, 13}, {1000, 100}};
  std::vector<named_job> jobs;
  for (const std::string kind : {"random", "chrX"}) {
    const auto make_text = [=] {
      std::string text = kind == "random" ? random_dna(3 * gib) : repeated_to(chromosome_x(), 3 * gib);
      std::size_t at = 0;
      for (const auto& each : costs) plant(text, pattern(each.first), 2, at += 5000, 4'000'037);
      return text;
    };
    for (const auto& each : costs) {
      jobs.push_back({"search/" + kind + "/" + size_and_cost(each.first, each.second), [=] {
                        return search_job{
                            cached_text("planted " + kind, make_text), {pattern(each.first)}, one_strand(each.second)};
                      }});
    }
  }
  return jobs;
}

inline named_job plain_23mers_job(const std::string& kind) {
  return {"batch/" + kind + "/312_23mers_k3", [=] {
            std::vector<std::string> patterns = specific_guides(312);
            for (std::string& pattern : patterns) pattern += "AGG";
            return search_job{genome(kind), patterns, one_strand(3), chromosome_x().size()};
          }};
}

/// 96 barcodes in 10 million reads. Every `period`-th read begins with one, one in three of them with a letter missing.
inline named_job barcodes_job(std::size_t period) {
  return {period == 1 ? "batch/barcodes/in_every_read" : "batch/barcodes/in_1_percent", [=] {
            constexpr std::size_t length = 150;
            std::vector<std::string> barcodes;
            for (std::uint64_t i = 1; i <= 96; ++i) barcodes.push_back(random_dna(24, i));
            const auto letter = [&](std::size_t i) {
              const std::size_t read = i / length;
              const std::size_t at = i % length + (read % 3 == 0 && i % length > 9 ? 1 : 0);
              return read % period == 0 && at < 24 ? barcodes[scrambled(~read) % 96][at] : "ACGT"[scrambled(i) & 3];
            };
            const std::string& text = cached_text("reads " + std::to_string(period),
                                                  [&] { return generated<std::string>(10'000'000 * length, letter); });
            return search_job{text, barcodes, one_strand(4), length};
          }};
}

/// Pattern length and k, the number of patterns, and the density of hits, in `size` letters of chromosome X over and
/// over, without its Ns. The patterns are random; each has a copy in the text unless there are hundreds.
inline std::vector<named_job> sweep_jobs(std::size_t size) {
  const auto text = [size](const std::vector<std::string>& patterns, int edits,
                           std::size_t period) -> const std::string& {
    static std::string planted;
    planted = cached_text("sweep " + std::to_string(size), [&] {
      std::string unit = chromosome_x();
      unit.erase(std::remove(unit.begin(), unit.end(), 'N'), unit.end());
      return repeated_to(unit, size);
    });
    for (std::size_t i = 0; i < std::min<std::size_t>(patterns.size(), 100); ++i)
      plant(planted, patterns[i], edits, 2000 * i, period);
    return planted;
  };
  const auto job = [=](std::size_t count, std::size_t length, int k, std::size_t period) {
    return [=] {
      std::vector<std::string> patterns(count);
      for (std::size_t i = 0; i < count; ++i) patterns[i] = random_dna(length, 100 + i);
      return search_job{text(patterns, k, period), patterns, one_strand(k)};
    };
  };
  constexpr std::size_t rarely = 16'000'057;
  std::vector<named_job> jobs;
  for (const int length : {8, 16, 24, 32, 48, 64, 128, 256, 1024}) {
    int last = -1;
    for (const int k : {0, length / 16, length / 8, length / 5, length / 4, length / 3}) {
      const auto m = static_cast<std::size_t>(length);
      if (std::exchange(last, k) != k) jobs.push_back({"sweep/length/" + size_and_cost(m, k), job(1, m, k, rarely)});
    }
  }
  for (const std::size_t count : {1U, 2U, 4U, 8U, 16U, 32U, 100U, 300U, 1000U, 3000U, 10'000U})
    jobs.push_back({"sweep/patterns/" + std::to_string(count), job(count, 23, 3, rarely)});
  for (const std::size_t period : {1'000'000U, 100'000U, 10'000U, 1000U, 100U})
    jobs.push_back({"sweep/density/" + std::to_string(period), job(1, 23, 3, period)});
  return jobs;
}

}  // namespace bench
