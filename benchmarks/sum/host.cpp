// Sums on all of the host's cores.
#include <warpsift/sum.hpp>

#include <thrust/reduce.h>
#include <thrust/system/omp/execution_policy.h>

#include <array>

#include "cases.hpp"

namespace bench {
namespace {

const bool sum_registered = for_term_types([](const std::string& name, auto term, auto zero) {
  using T = decltype(term);
  using total = decltype(zero);
  add_race("sum/" + name + "/1024MiB/all_cores", "GB/s", host_seconds, [](race& timed) {
    const auto& items = terms<T>();
    std::array<total, 3> totals{};
    std::vector<contender> field{
        on_all_cores("", gib, [&] { totals[0] = warpsift::sum(thrust::omp::par, items.begin(), items.end()); }),
        peer("thrust::reduce", gib, [&] {
          totals[1] = thrust::reduce(thrust::omp::par, items.data(), items.data() + items.size(), total{});
        })};
    if (!std::is_integral_v<T>)
      field.push_back(on_all_cores("reproducible", gib, [&] {
        totals[2] = warpsift::reproducible_sum(thrust::omp::par, items.begin(), items.end());
      }));
    timed.run(field, [&] {
      const auto wanted = plain_sum<total, T>(items.size());
      for (std::size_t i = 0; i < field.size(); ++i) require(totals.at(i) == wanted, "sum");
    });
  });
});

}  // namespace
}  // namespace bench
