#include <thrust/device_vector.h>

#include <iostream>

#include "calls.hpp"

namespace {

__global__ void probe_kernel() {}

}  // namespace

int main() try {
  if (!user::all_calls_work<std::vector>(thrust::host)) return 1;
  cudaFuncAttributes attributes{};
  if (const cudaError_t status = cudaFuncGetAttributes(&attributes, probe_kernel); status != cudaSuccess) {
    std::cout << "SKIPPED: the calls on a GPU (" << cudaGetErrorString(status) << ")\n";
    return 0;
  }
  return user::all_calls_work<thrust::device_vector>(thrust::device) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
