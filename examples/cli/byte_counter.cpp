#include "byte_counter.hpp"

#include <thrust/system/omp/execution_policy.h>
#include <warpsift/histogram.hpp>

#include "gpu.hpp"

namespace cli {

counter_choice choose_counter(const job& settings) {
  constexpr time_per_byte cost{1 / 2e9, 1 / 7e9};
  if (settings.wants_gpu(cost) && settings.accepts_gpu(gpu_problem()))
    return {gpu_byte_counter(), std::size_t{32} << 20};
  const auto count = [](std::string_view bytes, const std::vector<std::int64_t>& offsets,
                        std::vector<std::uint32_t>& counts) {
    warpsift::histogram(thrust::omp::par, bytes.begin(), bytes.end(), warpsift::records(offsets.begin(), offsets.end()),
                        counts.begin());
  };
  return {count, static_cast<std::size_t>(settings.start_threads()) << 19};
}

}  // namespace cli
