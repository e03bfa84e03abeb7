// Big integers on the GPU.
#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

namespace big = warpsift::bigint;

void race_addition(race& timed, bool worst_carry) {
  constexpr std::size_t size = std::size_t{1} << 26;
  const limbs a = random_limbs(size, 1);
  const limbs b = worst_carry ? generated<limbs>(size, [&](std::size_t i) { return i == 0 ? 0 - a[0] : ~a[i]; })
                              : random_limbs(size, 2);
  const auto left = uploaded(a);
  const auto right = uploaded(b);
  thrust::device_vector<std::uint64_t> sum(size);
  thrust::device_vector<std::uint64_t> carry(1);
  limbs wanted(size);
  mp_limb_t wanted_carry = 0;
  const auto add = [&] {
    big::add(thrust::cuda::par_nosync, left.begin(), left.end(), right.begin(), right.end(), sum.begin(),
             carry.begin());
  };
  timed.run(
      {streaming("", 24.0 * size, add),
       peer("GMP, one core", 24.0 * size, [&] { wanted_carry = mpn_add_n(wanted.data(), a.data(), b.data(), size); })},
      [&] { require(downloaded(sum) == wanted && downloaded(carry)[0] == wanted_carry, "sum"); });
}

void race_products(race& timed, std::size_t size, std::size_t count) {
  factors given(size, count);
  const auto left = uploaded(given.a);
  const auto right = uploaded(given.b);
  thrust::device_vector<std::uint64_t> products(given.by_gmp.size());
  const auto policy = thrust::cuda::par_nosync;
  const auto multiply = [&] {
    if (count == 1) big::multiply(policy, left.begin(), left.end(), right.begin(), right.end(), products.begin());
    if (count > 1) big::multiply_batch(policy, left.begin(), left.end(), right.begin(), size, products.begin());
  };
  // A batch needs a low and a high multiply-add for each pair of 32-bit words, and only one of two pipes has those.
  const double operations = count == 1 ? 0 : 4.0 * static_cast<double>(count * 4 * size * size);
  timed.run({ours("", given.bits(), {{"gpu_memory", given.bytes()}, {"gpu_issue", operations}}, multiply), given.gmp()},
            [&] { require(downloaded(products) == given.by_gmp, "product"); });
}

const bool bigint_registered = [] {
  add_race("bigint/add/random/gpu", "GB/s", device_seconds, [](race& timed) { race_addition(timed, false); });
  add_race("bigint/add/worst_carry/gpu", "GB/s", device_seconds, [](race& timed) { race_addition(timed, true); });
  for (const int log_bits : {20, 24, 28}) {
    add_race("bigint/multiply/2^" + std::to_string(log_bits) + "/gpu", "Gbit/s", device_seconds,
             [=](race& timed) { race_products(timed, std::size_t{1} << (log_bits - 6), 1); });
  }
  for (const auto& each : {std::pair{256U, 1'000'000U}, {1024, 1'000'000}, {4096, 100'000}, {32'768, 10'000}}) {
    add_race("bigint/batch/" + std::to_string(each.second) + "_of_" + std::to_string(each.first) + "_bits/gpu",
             "Gbit/s", device_seconds, [=](race& timed) { race_products(timed, each.first / 64, each.second); });
  }
  return true;
}();

}  // namespace
}  // namespace bench
