// Big integers on the GPU.
#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

namespace big = warpsift::bigint;

struct add_of_2_to_32_bits {
  bool worst_carry;

  template <class Race>
  void operator()(const Race& race) const {
    constexpr std::size_t size = std::size_t{1} << 26;
    const limbs a = random_limbs(size, 1);
    const limbs b = worst_carry ? generated<limbs>(size, [&](std::size_t i) { return i == 0 ? 0 - a[0] : ~a[i]; })
                                : random_limbs(size, 2);
    auto left = uploaded(a);
    const auto right = uploaded(b);
    thrust::device_vector<std::uint64_t> sum(size);
    thrust::device_vector<std::uint64_t> carry(1);
    limbs wanted(size);
    const mp_limb_t wanted_carry = mpn_add_n(wanted.data(), a.data(), b.data(), size);
    race({{"ours", 24.0 * size,
           [&] {
             big::add(thrust::cuda::par_nosync, left.cbegin(), left.cend(), right.begin(), right.end(), sum.begin(),
                      carry.begin());
           }},
          {"gmp", 24.0 * size, [&] { mpn_add_n(wanted.data(), a.data(), b.data(), size); }},
          device_copy(raw(left), 8 * size)});
    require(downloaded(sum) == wanted && downloaded(carry)[0] == wanted_carry, "sum");
  }
};

struct products_race {
  std::size_t size;
  std::size_t count;

  template <class Race>
  void operator()(const Race& race) const {
    const limbs a = random_limbs(size * count, 1);
    const limbs b = random_limbs(size * count, 2);
    double gmp = 0;
    const limbs wanted = gmp_products(a, b, size, gmp);
    const auto left = uploaded(a);
    const auto right = uploaded(b);
    thrust::device_vector<std::uint64_t> products(wanted.size());
    const auto policy = thrust::cuda::par_nosync;
    race({{"times_gmp", as_speed_up(gmp), [&] {
             if (count == 1)
               big::multiply(policy, left.begin(), left.end(), right.begin(), right.end(), products.begin());
             if (count > 1)
               big::multiply_batch(policy, left.begin(), left.end(), right.begin(), size, products.begin());
           }}});
    require(downloaded(products) == wanted, "product");
  }
};

const bool bigint_registered = [] {
  add_race("bigint/add/random/gpu", device_seconds, add_of_2_to_32_bits{false}, 5);
  add_race("bigint/add/worst_carry/gpu", device_seconds, add_of_2_to_32_bits{true}, 5);
  for (const int log_bits : {20, 24, 28}) {
    add_race("bigint/multiply/2^" + std::to_string(log_bits) + "/gpu", device_seconds,
             products_race{std::size_t{1} << (log_bits - 6), 1});
  }
  for (const auto& [bits, count] :
       {std::pair{256U, 1'000'000U}, {1024, 1'000'000}, {4096, 100'000}, {32'768, 10'000}}) {
    add_race("bigint/batch/" + std::to_string(bits) + "/gpu", device_seconds, products_race{bits / 64, count});
  }
  return true;
}();

}  // namespace
}  // namespace bench
