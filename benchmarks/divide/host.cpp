// The division of a lower triangle on all of the host's cores.
#include "cases.hpp"

#include <thrust/system/omp/execution_policy.h>

namespace bench {
namespace {

void add_division(std::size_t side) {
  add_race("divide/" + std::to_string(side) + "/all_cores", "GB/s", host_seconds, [side](race& timed) {
    const matrices given(side);
    std::vector<float> a = given.a;
    std::vector<float> theirs = given.a;
    const auto plain_loop = [&] {
#pragma omp parallel for schedule(dynamic, 16)
      for (std::size_t row = 0; row < given.side; ++row) {
        for (std::size_t at = row * given.side; at <= row * given.side + row; ++at) {
          if (given.b[at] > 0) theirs[at] /= static_cast<float>(given.b[at]);
        }
      }
    };
    timed.run({on_all_cores("", given.bytes(), [&] { given.divide(thrust::omp::par, a.data(), given.b.data()); }),
               peer("an OpenMP loop", given.bytes(), plain_loop)},
              [&] { require(a == given.divided() && a == theirs, "division"); });
  });
}

const bool divide_registered = [] {
  for (const std::size_t side : {10'000U, 16'384U}) add_division(side);
  return true;
}();

}  // namespace
}  // namespace bench
