// The division of a lower triangle on the GPU, beside the two kernels that people write first.
#include <cuda/std/bit>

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

/// Positive floats are in the order of their bits.
bool within_two_units(float a, float b) {
  return std::abs(cuda::std::bit_cast<int>(a) - cuda::std::bit_cast<int>(b)) <= 2;
}

/// Each contender has a matrix of its own. A turn divides the same elements many times, so it starts from fresh ones
/// and stops before they underflow.
class division_race {
 public:
  explicit division_race(unsigned side) : side_(side) {}

  void run(race& timed) {
    const matrices given(side_);
    const auto fresh = uploaded(given.a);
    std::vector<thrust::device_vector<float>> a(4, fresh);
    auto b = uploaded(given.b);
    refresh_ = [&] {
      for (auto& each : a) each = fresh;
    };
    const dim3 squares((side_ + 31) / 32, (side_ + 31) / 32);
    timed.run({streaming("", given.bytes(), [&] { given.divide(thrust::cuda::par_nosync, raw(a[0]), raw(b)); }),
               streaming("fast", given.bytes(),
                         [&] { given.divide(thrust::cuda::par_nosync, raw(a[3]), raw(b), warpsift::division::fast); }),
               peer("a block a row", given.bytes(), [&] { block_per_row<<<side_, 256>>>(raw(a[1]), raw(b), side_); }),
               peer("a grid of 32 x 32", given.bytes(),
                    [&] { square_grid<<<squares, dim3(32, 32)>>>(raw(a[2]), raw(b), side_); })},
              [&] {
                const std::vector<float> wanted = given.divided();
                for (std::size_t i = 0; i < 3; ++i) require(downloaded(a[i]) == wanted, "division");
                require(std::equal(wanted.begin(), wanted.end(), downloaded(a[3]).begin(), within_two_units),
                        "fast division");
              });
  }

  double seconds(const std::function<void()>& call, int calls) const {
    constexpr int before_underflow = 100;
    refresh_();
    return device_seconds(call, std::min(calls, before_underflow)) * calls / std::min(calls, before_underflow);
  }

 private:
  unsigned side_;
  std::function<void()> refresh_;
};

const bool divide_registered = [] {
  for (const unsigned side : {16U, 128U, 1000U, 9999U, 10'000U}) {
    const auto row = std::make_shared<division_race>(side);
    add_race(
        "divide/" + std::to_string(side) + "/gpu", "GB/s",
        [row](const std::function<void()>& call, int calls) { return row->seconds(call, calls); },
        [row](race& timed) { row->run(timed); });
  }
  return true;
}();

}  // namespace
}  // namespace bench
