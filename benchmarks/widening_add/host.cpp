// widening_add on all of the host's cores.
#include <warpsift/widening_add.hpp>

#include <thrust/system/omp/execution_policy.h>
#include <thrust/transform.h>

#include "cases.hpp"

namespace bench {
namespace {

const bool widening_add_registered = [] {
  add_race("widening_add/1024MiB/all_cores", "GB/s", host_seconds, [](race& timed) {
    constexpr std::size_t count = gib / 2;
    const auto both = addends(count);
    const std::int8_t* second = both.data() + count;
    std::vector<int> sums(count);
    std::vector<int> theirs(count);
    timed.run(
        {on_all_cores("", 6.0 * count,
                      [&] { warpsift::widening_add(thrust::omp::par, both.data(), second, second, sums.begin()); }),
         peer("thrust::transform", 6.0 * count,
              [&] { thrust::transform(thrust::omp::par, both.data(), second, second, theirs.data(), std::plus<>()); })},
        [&] {
          check_sums(sums);
          require(sums == theirs, "thrust::transform");
        });
  });
  return true;
}();

}  // namespace
}  // namespace bench
