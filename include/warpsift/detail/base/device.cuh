// CUDA error checks, kernel launches and the size of the device at hand.
#pragma once

#include <warpsift/detail/base/policy.hpp>
#include <warpsift/error.hpp>

#include <cuda_runtime.h>
#include <thrust/system/cuda/detail/util.h>

#include <string>
#include <utility>

// Device code lives in a namespace named after the architecture list, as Thrust's does. Otherwise the linker would
// pick one file's kernels for files that were built for other GPUs.
#define WARPSIFT_DEVICE_ABI_BEGIN THRUST_DETAIL_ABI_NS_BEGIN
#define WARPSIFT_DEVICE_ABI_END THRUST_DETAIL_ABI_NS_END

namespace warpsift::detail {

inline constexpr int warp_lanes = 32;
inline constexpr u32 all_lanes = 0xffffffff;

inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // the exception carries the error; the next call must not find it again
  throw cuda_error(status, std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

template <class Policy>
cudaStream_t stream_of(Policy policy) {
  return thrust::cuda_cub::stream(policy);
}

inline void synchronize(cudaStream_t stream) { check(cudaStreamSynchronize(stream), "waiting for the GPU"); }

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

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, cudaStream_t stream, Arguments&&... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = grid;
  config.blockDim = block;
  config.stream = stream;
  check(cudaLaunchKernelEx(&config, kernel, std::forward<Arguments>(arguments)...), "launching a kernel");
}

/// Enough blocks of `threads` for `items`, but no more than the device holds: for kernels with a grid-stride loop.
inline unsigned grid_for(i64 items, int threads) {
  return static_cast<unsigned>(detail::clamped<i64>(divide_up(items, threads), 1, resident_threads() / threads));
}

__device__ inline i64 thread_rank() { return i64{blockIdx.x} * blockDim.x + threadIdx.x; }

__device__ inline i64 thread_count() { return i64{gridDim.x} * blockDim.x; }

/// `atomicAdd` for `u64`, which is not `unsigned long long` on Linux.
__device__ inline u64 atomic_add(u64* to, u64 value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(to), value);
}

}  // namespace warpsift::detail
