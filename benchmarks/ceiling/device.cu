// What the GPU's memory, its bus and its integer pipes can do.
#include <cuda/std/array>

#include "../support/device.cuh"

namespace bench {
namespace {

constexpr int chains = 8;
constexpr int steps = 8192;

/// A logic operation and a multiply-add a step and chain, which go to different pipes.
__host__ __device__ unsigned keep_pipes_busy(unsigned seed) {
  cuda::std::array<unsigned, chains> values;
  for (unsigned i = 0; i < chains; ++i) values[i] = seed * chains + i;
#ifdef __CUDA_ARCH__
#pragma unroll 32
#endif
  for (int step = 0; step < steps; ++step) {
    for (unsigned i = 0; i < chains; ++i) values[i] = (values[i] ^ values[(i + 3) % chains]) * 0x9e3779b1U + seed;
  }
  return values[0];
}

__global__ void issue_kernel(unsigned* out) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  out[thread] = keep_pipes_busy(thread);
}

const bool ceilings_registered = [] {
  add_race("ceiling/gpu_memory", "GB/s", device_seconds, [](race& timed) {
    auto from = uploaded(random_dna(gib));
    thrust::device_vector<char> to(gib);
    const auto copy = [&] { check(cudaMemcpyAsync(raw(to), raw(from), gib, cudaMemcpyDeviceToDevice)); };
    timed.run({peer("cudaMemcpy", 2.0 * gib, copy)}, [&] { require(to == from, "copy"); });
  });
  add_race("ceiling/pcie", "GB/s", device_seconds, [](race& timed) {
    constexpr std::size_t size = gib / 8;
    const std::string letters = random_dna(size);
    const pinned_memory pinned(letters, size);
    thrust::device_vector<char> to(size);
    const auto copy = [&] { check(cudaMemcpyAsync(raw(to), pinned.get(), size, cudaMemcpyHostToDevice)); };
    timed.run({peer("cudaMemcpy", size, copy)}, [&] { require(to == uploaded(letters), "copy"); });
  });
  add_race("ceiling/gpu_issue", "Gop/s", device_seconds, [](race& timed) {
    constexpr unsigned threads = 1 << 21;
    thrust::device_vector<unsigned> out(threads);
    timed.run({peer("logic and multiply-add", 2.0 * threads * steps * chains,
                    [&] { issue_kernel<<<threads / 256, 256>>>(raw(out)); })},
              [&] { require(downloaded(out).back() == keep_pipes_busy(threads - 1), "integer operations"); });
  });
  return true;
}();

}  // namespace
}  // namespace bench
