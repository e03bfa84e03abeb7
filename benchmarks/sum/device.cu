// Sums on the GPU, beside CUB's. CUB adds floats as floats, so its answer is checked only roughly.
#include <warpsift/sum.hpp>

#include <cmath>
#include <cub/device/device_reduce.cuh>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

template <class T, class Total>
void race_sums(race& timed, std::size_t bytes) {
  const std::size_t count = bytes / sizeof(T);
  thrust::device_vector<T> items(terms<T>().data(), terms<T>().data() + count);
  thrust::device_vector<Total> totals(2);
  thrust::device_vector<std::conditional_t<std::is_integral_v<T>, Total, T>> theirs(1);
  const T* first = raw(items);
  const auto amount = static_cast<double>(bytes);
  const auto policy = thrust::cuda::par_nosync;
  std::vector<contender> field{
      streaming("", amount, [&] { warpsift::sum(policy, first, first + count, raw(totals)); }),
      peer("CUB", amount, [&] {
        std::size_t room = gib;
        check(cub::DeviceReduce::Sum(spare_memory(), room, first, raw(theirs), static_cast<int>(count)));
      })};
  const bool both = !std::is_integral_v<T> && bytes == gib;
  if (both)
    field.push_back(streaming("reproducible", amount,
                              [&] { warpsift::reproducible_sum(policy, first, first + count, raw(totals) + 1); }));
  timed.run(field, [&] {
    const auto wanted = plain_sum<Total, T>(count);
    require(downloaded(totals) == std::vector<Total>{wanted, both ? wanted : 0}, "sum");
    require(std::abs(static_cast<double>(downloaded(theirs)[0]) / static_cast<double>(wanted) - 1) < 1e-4, "CUB's sum");
  });
}

const bool sum_registered = for_term_types([](const std::string& name, auto term, auto zero) {
  const auto body = race_sums<decltype(term), decltype(zero)>;
  for (const std::size_t bytes : size_sweep())
    add_race("sum/" + name + "/" + size_name(bytes) + "/gpu", "GB/s", device_seconds,
             [body, bytes](race& timed) { body(timed, bytes); });
});

}  // namespace
}  // namespace bench
