// One pattern on the host, beside edlib.
#include <edlib.h>

#include <algorithm>
#include <set>

#include "cases.hpp"

namespace bench {
namespace {

/// edlib takes less than 2 GiB at a time, and reports only the ends of the lowest cost.
void time_edlib(benchmark::State& state, const search_case& work, const std::string& text) {
  const std::string pattern = work.pattern();
  const auto config = edlibNewAlignConfig(work.max_cost, EDLIB_MODE_HW, EDLIB_TASK_PATH, nullptr, 0);
  std::map<std::size_t, std::set<std::uint64_t>> ends;
  for ([[maybe_unused]] auto round : state) {
    for (std::size_t at = 0; at < text.size(); at += gib) {
      const auto found =
          edlibAlign(pattern.data(), static_cast<int>(pattern.size()), text.data() + at, static_cast<int>(gib), config);
      for (int i = 0; i < found.numLocations; ++i)
        ends[at].insert(static_cast<std::uint64_t>(found.endLocations[i]) + 1);
      edlibFreeAlignResult(found);
    }
  }
  report_rate(state, "Gbase", static_cast<double>(text.size()));
  for (std::size_t at = 0; at < text.size(); at += gib) {
    const auto hits = warpsift::search(thrust::seq, text.data() + at, text.data() + at + gib, work.patterns(),
                                       {work.max_cost, warpsift::report::all, warpsift::strands::forward});
    std::map<int, std::set<std::uint64_t>> by_cost;
    for (const warpsift::hit& hit : hits) by_cost[hit.cost].insert(hit.end);
    require(!hits.empty() && by_cost.begin()->second == ends[at], "edlib's best ends are not ours");
  }
}

template <class Policy, class Other>
void time_host(benchmark::State& state, const Policy& policy, const Other& other, const search_case& work,
               const std::string& text) {
  const auto patterns = work.patterns();
  const auto with = [&](const auto& where) {
    return warpsift::search(where, text.begin(), text.end(), patterns, work.options());
  };
  const auto hits = time_search(state, static_cast<double>(text.size()), [&] { return with(policy); });
  require(hits == cached(work.name() + text.substr(0, 8), [&] { return with(other); }), "one core and all disagree");
}

const bool search_registered = [] {
  for (const std::string kind : search_texts) {
    for (const search_case& work : search_cases) {
      const std::string name = "search/" + kind + "/" + work.name();
      add(name + "/one_core", [=](benchmark::State& state) {
        time_host(state, thrust::seq, thrust::omp::par, work, search_text(kind));
      })->UseRealTime();
      add(name + "/all_cores", [=](benchmark::State& state) {
        time_host(state, thrust::omp::par, thrust::seq, work, search_text(kind));
      })->UseRealTime();
      add(name + "/edlib", [=](benchmark::State& state) { time_edlib(state, work, search_text(kind)); })->UseRealTime();
    }
  }
  return true;
}();

}  // namespace
}  // namespace bench
