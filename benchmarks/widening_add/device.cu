// widening_add on the GPU, beside thrust::transform.
#include <thrust/transform.h>
#include <warpsift/widening_add.hpp>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

const bool widening_add_registered = [] {
  for (const std::size_t bytes : size_sweep()) {
    add_race("widening_add/" + size_name(bytes) + "/gpu", "GB/s", device_seconds, [=](race& timed) {
      const std::size_t count = bytes / 2;
      auto both = uploaded(addends(count));
      const std::int8_t* first = raw(both);
      thrust::device_vector<int> sums(count);
      thrust::device_vector<int> theirs(count);
      const auto policy = thrust::cuda::par_nosync;
      const double amount = 6.0 * static_cast<double>(count);
      timed.run({streaming("", amount,
                           [&] { warpsift::widening_add(policy, first, first + count, first + count, sums.begin()); }),
                 peer("thrust::transform", amount,
                      [&] {
                        thrust::transform(policy, first, first + count, first + count, raw(theirs),
                                          cuda::std::plus<int>());
                      })},
                [&] {
                  check_sums(downloaded(sums));
                  require(sums == theirs, "thrust::transform");
                });
    });
  }
  return true;
}();

}  // namespace
}  // namespace bench
