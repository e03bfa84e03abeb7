// The division of a lower triangle on all of the host's cores.
#include "../support/host.hpp"
#include "cases.hpp"

namespace bench {
namespace {

const bool divide_registered = [] {
  for (const std::size_t side : {10'000U, 16'384U}) {
    add_race("divide/" + std::to_string(side) + "/host", host_seconds, [=](const auto& race) {
      const matrices given(side);
      std::vector<float> a = given.a;
      const auto divide = [&] { given.divide(thrust::omp::par, a.data(), given.b.data()); };
      divide();
      require(a == given.divided(), "division");
      race({{"ours", given.bytes(), divide}, parallel_memcpy()});
    });
  }
  return true;
}();

}  // namespace
}  // namespace bench
