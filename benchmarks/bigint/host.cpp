// Big products on all of the host's cores.
#include "../support/host.hpp"
#include "cases.hpp"

namespace bench {
namespace {

const bool bigint_registered = [] {
  for (const int log_bits : {20, 24, 28}) {
    const auto setup = [=](const auto& race) {
      const std::size_t size = std::size_t{1} << (log_bits - 6);
      const limbs a = random_limbs(size, 1);
      const limbs b = random_limbs(size, 2);
      double gmp = 0;
      const limbs wanted = gmp_products(a, b, size, gmp);
      limbs product(2 * size);
      race({{"times_gmp", as_speed_up(gmp), [&] {
               warpsift::bigint::multiply(thrust::omp::par, a.begin(), a.end(), b.begin(), b.end(), product.begin());
             }}});
      require(product == wanted, "product");
    };
    add_race("bigint/multiply/2^" + std::to_string(log_bits) + "/host", host_seconds, setup, 3);
  }
  return true;
}();

}  // namespace
}  // namespace bench
