// Sums on all of the host's cores.
#include <warpsift/sum.hpp>

#include "../support/host.hpp"
#include "cases.hpp"

namespace bench {
namespace {

const bool sum_registered = for_term_types([](const std::string& name, auto term, auto zero) {
  using T = decltype(term);
  using total = decltype(zero);
  add_race("sum/" + name + "/host", host_seconds, [](const auto& race) {
    const auto& items = terms<T>();
    total fast{};
    total exact{};
    race({{"ours", gib, [&] { fast = warpsift::sum(thrust::omp::par, items.begin(), items.end()); }},
          {"reproducible", gib,
           [&] { exact = warpsift::reproducible_sum(thrust::omp::par, items.begin(), items.end()); }},
          parallel_memcpy()});
    require(fast == plain_sum<total, T>(items.size()) && exact == fast, "sum");
  });
});

}  // namespace
}  // namespace bench
