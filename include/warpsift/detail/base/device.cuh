// CUDA error checks, kernel launches and the size of the device at hand.
#pragma once

#include <warpsift/detail/base/policy.hpp>
#include <warpsift/error.hpp>

#include <cuda_runtime.h>
#include <thrust/system/cuda/detail/util.h>

#include <atomic>
#include <string>
#include <utility>

// Device code lives in a namespace named after the architecture list, as Thrust's does. Otherwise the linker would
// pick one file's kernels for files that were built for other GPUs.
#define WARPSIFT_DEVICE_ABI_BEGIN THRUST_DETAIL_ABI_NS_BEGIN
#define WARPSIFT_DEVICE_ABI_END THRUST_DETAIL_ABI_NS_END

namespace warpsift::detail {

inline constexpr int warp_lanes = 32;
inline constexpr u32 all_lanes = 0xffffffff;

[[noreturn]] __attribute__((noinline)) inline void fail(cudaError_t status, const char* doing) {
  static_cast<void>(cudaGetLastError());  // the exception carries the error; the next call must not find it again
  throw cuda_error(status, std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

inline void check(cudaError_t status, const char* doing) {
  if (status != cudaSuccess) fail(status, doing);
}

template <class Policy>
cudaStream_t stream_of(Policy policy) {
  return thrust::cuda_cub::stream(policy);
}

inline void synchronize(cudaStream_t stream) { check(cudaStreamSynchronize(stream), "waiting for the GPU"); }

/// Whether calls under this policy wait for their work, as Thrust's own do unless it is `par_nosync`.
template <class Policy>
bool waits(Policy policy) {
  using thrust::cuda_cub::must_perform_optional_synchronization;
  return must_perform_optional_synchronization(policy);
}

template <class Policy>
void finish_call(const Policy& policy) {
  if (detail::waits(policy)) synchronize(detail::stream_of(policy));
}

inline int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "looking for a GPU");
  return device;
}

inline int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, current_device()), "reading the GPU's properties");
  return value;
}

/// How many threads the current device can hold at once.
inline i64 resident_threads() {
  return i64{device_attribute(cudaDevAttrMultiProcessorCount)} *
         device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
}

template <class T>
void copy_async(T* to, const T* from, i64 count, cudaStream_t stream) {
  if (count == 0) return;
  check(cudaMemcpyAsync(to, from, static_cast<std::size_t>(count) * sizeof(T), cudaMemcpyDefault, stream), "copying");
}

template <class T>
void fill_bytes_async(T* to, int byte, i64 count, cudaStream_t stream) {
  if (count == 0) return;
  check(cudaMemsetAsync(to, byte, static_cast<std::size_t>(count) * sizeof(T), stream), "clearing memory");
}

/// Waits for the stream and returns the device value `*from`.
template <class T>
T read_back(const T* from, cudaStream_t stream) {
  T value{};
  detail::copy_async(&value, from, 1, stream);
  synchronize(stream);
  return value;
}

/// A block's threads, and the shared memory that its kernel sizes at run time.
struct block_shape {
  block_shape(dim3 size, i64 shared = 0) : threads(size), shared_bytes(shared) {}
  block_shape(i64 size, i64 shared = 0) : threads(static_cast<unsigned>(size)), shared_bytes(shared) {}

  dim3 threads;
  i64 shared_bytes;
};

/// Tests lower this to take the paths of a smaller GPU.
inline std::atomic<int> shared_limit{1 << 30};

/// The most shared memory that a block can have.
inline i64 shared_capacity() {
  return detail::lesser(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), shared_limit.load());
}

template <class Kernel>
void allow_shared(Kernel kernel, i64 bytes) {
  constexpr i64 without_asking = 32 << 10;  // of 48 KiB, which the kernel's static arrays share
  if (bytes <= without_asking) return;
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "sizing a kernel");
  // Always the most, so that threads that launch the same kernel cannot lower it for each other.
  const auto most = static_cast<int>(shared_capacity() - static_cast<i64>(attributes.sharedSizeBytes));
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most), "sizing a kernel");
}

/// How many blocks of a kernel the current device holds at once.
template <class Kernel>
i64 resident_blocks(Kernel kernel, block_shape block) {
  detail::allow_shared(kernel, block.shared_bytes);
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, static_cast<int>(block.threads.x),
                                                      static_cast<std::size_t>(block.shared_bytes)),
        "sizing a kernel");
  return i64{detail::greater(blocks, 1)} * device_attribute(cudaDevAttrMultiProcessorCount);
}

/// `wanted` blocks, but at least one and no more than the device holds.
template <class Kernel>
unsigned blocks_for(Kernel kernel, block_shape block, i64 wanted) {
  constexpr i64 on_any_device = 16;
  if (wanted > on_any_device) wanted = detail::lesser(wanted, detail::resident_blocks(kernel, block));
  return static_cast<unsigned>(detail::greater<i64>(wanted, 1));
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 grid, block_shape block, cudaStream_t stream,
            Arguments&&... arguments) {
  detail::allow_shared(kernel, block.shared_bytes);
  cudaLaunchConfig_t config{};
  config.gridDim = grid;
  config.blockDim = block.threads;
  config.dynamicSmemBytes = static_cast<std::size_t>(block.shared_bytes);
  config.stream = stream;
  check(cudaLaunchKernelEx(&config, kernel, std::forward<Arguments>(arguments)...), "launching a kernel");
}

/// Enough blocks of `threads` for `items`, but no more than the device holds: for kernels with a grid-stride loop.
inline unsigned grid_for(i64 items, int threads) {
  return static_cast<unsigned>(detail::clamped<i64>(divide_up(items, threads), 1, resident_threads() / threads));
}

__device__ inline i64 thread_rank() { return i64{blockIdx.x} * blockDim.x + threadIdx.x; }

__device__ inline i64 thread_count() { return i64{gridDim.x} * blockDim.x; }

/// The lanes of a whole warp for which `holds` is true.
__device__ inline u32 lanes_where(bool holds) { return __ballot_sync(all_lanes, holds ? 1 : 0); }

__device__ inline bool any_lane(bool holds) { return __any_sync(all_lanes, holds ? 1 : 0) != 0; }

/// `atomicAdd` for `u64`, which is not `unsigned long long` on Linux.
__device__ inline u64 atomic_add(u64* to, u64 value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(to), value);
}

}  // namespace warpsift::detail
