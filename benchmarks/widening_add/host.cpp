// widening_add on all of the host's cores.
#include <warpsift/widening_add.hpp>

#include "../support/host.hpp"
#include "cases.hpp"

namespace bench {
namespace {

const bool widening_add_registered = [] {
  add_race("widening_add/host", host_seconds, [](const auto& race) {
    constexpr std::size_t count = gib / 2;
    const auto both = addends(count);
    const std::int8_t* second = both.data() + count;
    std::vector<int> sums(count);
    race({{"ours", 6.0 * count,
           [&] { warpsift::widening_add(thrust::omp::par, both.data(), second, second, sums.begin()); }},
          parallel_memcpy()});
    check_sums(sums);
  });
  return true;
}();

}  // namespace
}  // namespace bench
