// Sums on the GPU, beside CUB's. CUB adds floats as floats, so its answer is checked only roughly.
#include <warpsift/sum.hpp>

#include <cmath>
#include <cub/device/device_reduce.cuh>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

template <class T, class Total>
struct sum_race {
  std::size_t bytes;

  template <class Race>
  void operator()(const Race& race) const {
    const std::size_t count = bytes / sizeof(T);
    thrust::device_vector<T> items(terms<T>().data(), terms<T>().data() + count);
    thrust::device_vector<Total> ours(2);
    thrust::device_vector<std::conditional_t<std::is_integral_v<T>, Total, T>> theirs(1);
    const T* first = raw(items);
    const auto amount = static_cast<double>(bytes);
    const auto policy = thrust::cuda::par_nosync;
    race({{"ours", amount, [&] { warpsift::sum(policy, first, first + count, raw(ours)); }},
          {"cub", amount,
           [&] {
             std::size_t room = gib;
             check(cub::DeviceReduce::Sum(spare_memory(), room, first, raw(theirs), static_cast<int>(count)));
           }},
          {"reproducible", amount, [&] { warpsift::reproducible_sum(policy, first, first + count, raw(ours) + 1); }},
          device_copy(first, bytes)});
    const auto wanted = plain_sum<Total, T>(count);
    require(downloaded(ours) == std::vector<Total>(2, wanted), "sum");
    require(std::abs(static_cast<double>(downloaded(theirs)[0]) / static_cast<double>(wanted) - 1) < 1e-4, "CUB's sum");
  }
};

const bool sum_registered = for_term_types([](const std::string& name, auto term, auto zero) {
  for (const std::size_t bytes : size_sweep()) {
    add_race("sum/" + name + "/" + size_name(bytes) + "/gpu", device_seconds,
             sum_race<decltype(term), decltype(zero)>{bytes});
  }
});

}  // namespace
}  // namespace bench
