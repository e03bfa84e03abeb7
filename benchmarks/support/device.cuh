// Timing and memory on the GPU.
#pragma once

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

#include "race.hpp"

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// Seconds for `calls` calls in a row on the default stream.
inline double device_seconds(const std::function<void()>& call, int calls) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  check(cudaDeviceSynchronize());
  check(cudaEventRecord(start));
  for (int i = 0; i < calls; ++i) call();
  check(cudaEventRecord(stop));
  check(cudaEventSynchronize(stop));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start, stop));
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  return milliseconds / 1e3;
}

template <class T>
T* raw(thrust::device_vector<T>& items) {
  return thrust::raw_pointer_cast(items.data());
}

template <class Range>
auto uploaded(const Range& items) {
  return thrust::device_vector<typename Range::value_type>(items.data(), items.data() + items.size());
}

template <class T>
std::vector<T> downloaded(const thrust::device_vector<T>& items) {
  std::vector<T> copy(items.size());
  thrust::copy(items.begin(), items.end(), copy.begin());
  return copy;
}

/// `size` bytes that begin with `content`.
class pinned_memory {
 public:
  pinned_memory(const std::string& content, std::size_t size) {
    check(cudaMallocHost(&bytes_, size));
    content.copy(bytes_, content.size());
  }

  ~pinned_memory() { static_cast<void>(cudaFreeHost(bytes_)); }
  pinned_memory(const pinned_memory&) = delete;
  pinned_memory& operator=(const pinned_memory&) = delete;

  [[nodiscard]] char* get() const { return bytes_; }

 private:
  char* bytes_ = nullptr;
};

/// 1 GiB for CUB's scratch.
inline char* spare_memory() {
  static char* const memory = [] {
    char* allocated = nullptr;
    check(cudaMalloc(&allocated, gib));
    return allocated;
  }();
  return memory;
}

/// A contender of ours that has to move `bytes` through the GPU's memory, and counts them.
inline contender streaming(const std::string& name, double bytes, const std::function<void()>& call) {
  return ours(name, bytes, {{"gpu_memory", bytes}}, call);
}

}  // namespace bench
