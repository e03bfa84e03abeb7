// 312 patterns on one core, with each engine and instruction set, beside edlib.
#include <edlib.h>

#include "../support/race.hpp"
#include "genome.hpp"

namespace bench {
namespace {

using warpsift::engine;
using warpsift::detail::simd_level;

/// The lowest cost of each pattern, or -1.
std::vector<int> edlib_costs(const std::vector<std::string>& patterns, std::string_view text) {
  std::vector<int> costs;
  for (const std::string& pattern : patterns) {
    const auto found =
        edlibAlign(pattern.data(), static_cast<int>(pattern.size()), text.data(), static_cast<int>(text.size()),
                   edlibNewAlignConfig(3, EDLIB_MODE_HW, EDLIB_TASK_PATH, nullptr, 0));
    costs.push_back(found.editDistance);
    edlibFreeAlignResult(found);
  }
  return costs;
}

const bool batches_registered = [] {
  for (const std::string kind : {"chrX", "random"}) {
    for (const simd_level level : {simd_level::avx2, simd_level::avx512}) {
      if (level > warpsift::detail::supported_simd()) continue;
      const auto setup = [=](const auto& race) {
        const std::vector<std::string> letters = plain_23mers(312);
        const std::string text =
            kind == "chrX" ? chromosome_x().substr(10'000'000, 30'000'000) : random_dna(30'000'000);
        const std::string_view sample = std::string_view(text).substr(0, 100'000);  // edlib would take minutes for all
        const warpsift::detail::scoped_simd forced(level);
        const auto with = [&](engine each, std::string_view part) {
          warpsift::search_options options{3, warpsift::report::minima, warpsift::strands::forward};
          options.engine = each;
          return warpsift::search(thrust::seq, part.begin(), part.end(), {warpsift::alphabet::dna, letters}, options);
        };
        std::map<engine, warpsift::hit_list> hits;
        std::vector<int> theirs;
        std::vector<contender> field;
        for (const engine each : {engine::automatic, engine::single, engine::sliced}) {
          field.push_back({engine_name(each), 312.0 * static_cast<double>(text.size()),
                           [&, each] { hits[each] = with(each, text); }});
        }
        field.push_back(
            {"edlib", 312.0 * static_cast<double>(sample.size()), [&] { theirs = edlib_costs(letters, sample); }});
        race(field);
        require(hits[engine::automatic] == hits[engine::single] && hits[engine::single] == hits[engine::sliced],
                "the engines disagree");
        std::vector<int> ours(letters.size(), -1);
        for (const auto& hit : with(engine::seeds, sample))
          ours[hit.pattern] = std::min(hit.cost, ours[hit.pattern] < 0 ? 3 : ours[hit.pattern]);
        require(ours == theirs, "edlib's costs are not ours");
      };
      add_race("batch/" + kind + "/312_23mers_k3/one_core_" + (level == simd_level::avx2 ? "avx2" : "avx512"),
               host_seconds, setup, 3);
    }
  }
  return true;
}();

}  // namespace
}  // namespace bench
