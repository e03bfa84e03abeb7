// Big products on all of the host's cores.
#include "cases.hpp"

#include <thrust/system/omp/execution_policy.h>

namespace bench {
namespace {

const bool bigint_registered = [] {
  for (const int log_bits : {20, 24, 28}) {
    add_race("bigint/multiply/2^" + std::to_string(log_bits) + "/all_cores", "Gbit/s", host_seconds, [=](race& timed) {
      factors given(std::size_t{1} << (log_bits - 6), 1);
      limbs product(2 * given.size);
      const auto multiply = [&] {
        warpsift::bigint::multiply(thrust::omp::par, given.a.begin(), given.a.end(), given.b.begin(), given.b.end(),
                                   product.begin());
      };
      timed.run({ours("", given.bits(), {{"host_memory", given.bytes()}}, multiply), given.gmp()},
                [&] { require(product == given.by_gmp, "product"); });
    });
  }
  return true;
}();

}  // namespace
}  // namespace bench
