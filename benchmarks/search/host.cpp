// Search on the host, beside edlib and Sassy.
#include <edlib.h>
#include <omp.h>

#include <set>

#include "../support/work_folder.hpp"
#include "cases.hpp"

namespace bench {
namespace {

using warpsift::engine;
using warpsift::detail::simd_level;

/// Has benchmarks/search/sassy_peer.py hold each of Sassy's modes to these hits, and then time it.
void race_sassy(race& timed, const search_job& job, const warpsift::hit_list& hits, int threads) {
  files().write("text", [&](std::ostream& out) { out << job.text; });
  files().write("patterns", [&](std::ostream& out) {
    for (const std::string& pattern : job.letters) out << pattern << '\n';
  });
  files().write("hits", [&](std::ostream& out) {
    for (const warpsift::hit& hit : hits) {
      const std::size_t origin = hit.record * job.record_size;
      out << hit.pattern << ' ' << origin + hit.end << ' ' << hit.cost << '\n';
    }
  });
  files().run("sassy_peer.py text patterns hits -k " + std::to_string(job.options.max_cost) + " --threads " +
                  std::to_string(threads) + " --record-size " + std::to_string(job.record_size),
              "times");
  std::istringstream times(files().content("times"));
  std::string mode;
  for (double seconds = 0; times >> seconds >> mode;) timed.record(peer("Sassy " + mode, job.amount(), {}), seconds);
  require(!mode.empty(), "Sassy was not timed");
}

/// edlib reports only the ends of the lowest cost.
class edlib_peer {
 public:
  explicit edlib_peer(search_job job) : job_(std::move(job)) {}

  contender entry() {
    return peer("edlib", job_.amount(), [this] {
      ends_.clear();
      for (const std::string& pattern : job_.letters) {
        const auto found = edlibAlign(
            pattern.data(), static_cast<int>(pattern.size()), job_.text.data(), static_cast<int>(job_.text.size()),
            edlibNewAlignConfig(job_.options.max_cost, EDLIB_MODE_HW, EDLIB_TASK_PATH, nullptr, 0));
        ends_.emplace_back(found.endLocations, found.endLocations + found.numLocations);
        edlibFreeAlignResult(found);
      }
    });
  }

  void check() {
    job_.options.report = warpsift::report::all;
    std::vector<std::map<int, std::set<int>>> by_cost(job_.letters.size());
    for (const warpsift::hit& hit : job_.on_host(thrust::seq))
      by_cost[hit.pattern][hit.cost].insert(static_cast<int>(hit.end) - 1);
    for (std::size_t i = 0; i < by_cost.size(); ++i)
      require(by_cost[i].empty() ? ends_[i].empty() : by_cost[i].begin()->second == ends_[i],
              "edlib's best ends are not ours");
  }

 private:
  search_job job_;
  std::vector<std::set<int>> ends_;
};

/// How many letters times patterns each contender gets of a job's text, from its start. Zero leaves a peer out.
struct samples {
  double ours;
  double sassy;
  double edlib;
};

search_job sample_of(const search_job& job, double amount) {
  const auto size = static_cast<std::size_t>(amount) / job.letters.size();
  return job.first(job.record_size == 0 || size < job.record_size ? size : size - size % job.record_size);
}

template <class Policy>
void add_host_row(const named_job& named, const Policy& policy, samples sizes, bool each_engine = false) {
  constexpr bool all_cores = warpsift::detail::runs_on_all_cores<Policy>;
  const std::string unit = named.name.rfind("search", 0) == 0 ? "Gbase/s" : "Gbase*pattern/s";
  add_race(named.name + (all_cores ? "/all_cores" : "/one_core"), unit, host_seconds, [=](race& timed) {
    const search_job job = sample_of(named.make(), sizes.ours);
    const warpsift::pattern_set patterns = job.patterns();
    const std::vector<std::int64_t> bounds = job.offsets();
    std::map<std::string, warpsift::hit_list> found;
    std::vector<contender> field;
    const auto enter = [&](const std::string& name, engine chosen, simd_level level) {
      warpsift::search_options options = job.options;
      options.engine = chosen;
      const needs uses{{all_cores ? "host_memory" : "core_memory", static_cast<double>(job.text.size())}};
      field.push_back(ours(name, job.amount(), uses, [&, name, options, level] {
        const warpsift::detail::scoped_simd forced(level);
        found[name] = warpsift::search(policy, job.text.begin(), job.text.end(),
                                       warpsift::records(bounds.begin(), bounds.end()), patterns, options);
      }));
    };
    enter("", engine::automatic, simd_level::avx512);
    if (!all_cores && sizes.edlib > 0 && warpsift::detail::supported_simd() == simd_level::avx512)
      enter("AVX2", engine::automatic, simd_level::avx2);
    if (each_engine) enter("single", engine::single, simd_level::avx512);
    if (each_engine) enter("sliced", engine::sliced, simd_level::avx512);
    edlib_peer edlib(sample_of(job, sizes.edlib));
    if (sizes.edlib > 0) field.push_back(edlib.entry());
    timed.run(field, [&] {
      for (const auto& each : found) require(each.second == found[""], "the engines disagree");
      if (sizes.edlib > 0) edlib.check();
      const search_job sample = sample_of(job, sizes.sassy);
      race_sassy(timed, sample, sample.text.size() == job.text.size() ? found[""] : sample.on_host(policy),
                 all_cores ? omp_get_max_threads() : 1);
    });
    timed.note("hits", static_cast<double>(found[""].size()));
  });
}

const bool search_registered = [] {
  for (const named_job& job : one_pattern_jobs()) {
    add_host_row(job, thrust::seq, {256e6, 256e6, 12e6});
    add_host_row(job, thrust::omp::par, {1e9, 1e9, 0});
  }
  for (const std::string kind : {"genome", "random"}) {
    // The chromosome begins with runs of N, which would be much of Sassy's sample and slow it down.
    const named_job whole = plain_23mers_job(kind);
    const named_job later{whole.name, [whole] {
                            search_job job = whole.make();
                            job.text.remove_prefix(10'000'000);
                            return job;
                          }};
    add_host_row(later, thrust::seq, {312 * 30e6, 312 * 1e6, 312 * 1e5}, true);
    add_host_row(later, thrust::omp::par, {312 * 1e9, 312 * 16e6, 0});
  }
  for (const std::size_t period : {100U, 1U})
    add_host_row(barcodes_job(period), thrust::omp::par, {96 * 1.5e9, 96 * 15e6, 0});
  for (const named_job& job : sweep_jobs(32 << 20))
    add_host_row(job, thrust::seq, {1e12, job.name.find("patterns") == std::string::npos ? 16e6 : 64e6, 0});
  return true;
}();

}  // namespace
}  // namespace bench
