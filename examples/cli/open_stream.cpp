#include "open_stream.hpp"

#include <thrust/system/omp/execution_policy.h>

#include <cmath>
#include <future>

#include "gpu.hpp"

namespace cli {
namespace {

/// A scan takes time in proportion to the rows that it needs to tell a match from chance. Seeds cost a lookup, and
/// a check for each chance match of a piece.
time_per_byte cost(const warpsift::pattern_set& patterns, const warpsift::search_options& options) {
  const bool dna = patterns.alphabet() == warpsift::alphabet::dna;
  const double queries =
      static_cast<double>(patterns.size()) * (dna && options.strands == warpsift::strands::both ? 2 : 1);
  const double rows = queries * (14 + 2.5 * options.max_cost);
  const double checks = queries * 3e-4 * std::pow(6.0, options.max_cost - 3) *
                        std::pow(0.5, std::min(30.0, static_cast<double>(patterns[0].size())) - 20);
  const double on_core = dna ? std::min(rows * 3e-12, 1.2e-9 + checks * 30e-9) : rows * 3e-12;
  return {on_core, 1 / 30e9 + on_core / 200};
}

}  // namespace

stream open_stream(const job& settings, const warpsift::pattern_set& patterns, const warpsift::search_options& options,
                   const stream::sink& sink) {
  warpsift::stream_limits limits;
  limits.expected_size = static_cast<std::size_t>(settings.expected_bytes()) + 1;
  if (settings.wants_gpu(cost(patterns, options))) {
    const std::shared_future<std::string> problem =
        std::async(std::launch::async, gpu_problem);  // CUDA starts while the tables are built
    try {
      stream on_gpu = gpu_search_stream(patterns, options, sink, limits);
      if (settings.accepts_gpu(problem.get())) return on_gpu;
    } catch (const warpsift::cuda_error& cause) {
      static_cast<void>(settings.accepts_gpu(problem.get().empty() ? cause.what() : problem.get()));
    }
  }
  if (settings.start_threads() == 1) return {thrust::seq, patterns, options, sink, limits};
  return {thrust::omp::par, patterns, options, sink, limits};
}

}  // namespace cli
