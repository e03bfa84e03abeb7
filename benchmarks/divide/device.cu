// The division of a lower triangle on the GPU, beside the two kernels that people write first.
#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

__device__ void divide_one(float* a, const int* b, std::size_t at) {
  if (b[at] > 0) a[at] /= static_cast<float>(b[at]);
}

__global__ void block_per_row(float* a, const int* b, std::size_t side) {
  for (unsigned column = threadIdx.x; column <= blockIdx.x; column += blockDim.x)
    divide_one(a, b, blockIdx.x * side + column);
}

__global__ void square_grid(float* a, const int* b, std::size_t side) {
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < side && column <= row) divide_one(a, b, row * side + column);
}

/// A turn divides the same elements many times, so it starts from fresh ones and stops before they underflow.
struct division_race {
  unsigned side;

  template <class Race>
  void operator()(const Race& race) const {
    const matrices given(side);
    const auto fresh = uploaded(given.a);
    const auto wanted = uploaded(given.divided());
    auto a = fresh;
    auto b = uploaded(given.b);
    const dim3 squares((side + 31) / 32, (side + 31) / 32);
    std::vector<contender> field{
        {"ours", given.bytes(), [&] { given.divide(thrust::cuda::par_nosync, raw(a), raw(b)); }},
        {"block_per_row", given.bytes(), [&] { block_per_row<<<side, 256>>>(raw(a), raw(b), side); }},
        {"grid_32x32", given.bytes(), [&] { square_grid<<<squares, dim3(32, 32)>>>(raw(a), raw(b), side); }}};
    for (const contender& each : field) {
      a = fresh;
      each.call();
      require(a == wanted, each.name);
    }
    field.push_back({"fast", given.bytes(),
                     [&] { given.divide(thrust::cuda::par_nosync, raw(a), raw(b), warpsift::division::fast); }});
    field.push_back(device_copy(raw(b), b.size() * sizeof(int)));
    refresh = [&] { a = fresh; };
    race(field);
  }

  static double seconds(const std::function<void()>& call, int calls) {
    constexpr int before_underflow = 100;
    refresh();
    return device_seconds(call, std::min(calls, before_underflow)) * calls / std::min(calls, before_underflow);
  }

  static inline std::function<void()> refresh;
};

const bool divide_registered = [] {
  for (const unsigned side : {16U, 128U, 1000U, 9999U, 10'000U}) {
    add_race("divide/" + std::to_string(side) + "/gpu", division_race::seconds, division_race{side});
  }
  return true;
}();

}  // namespace
}  // namespace bench
