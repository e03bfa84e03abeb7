#include "gpu.hpp"

#include <cuda_runtime.h>

namespace cli {
namespace {

__global__ void empty_kernel() {}

}  // namespace

std::string gpu_problem() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) return "no NVIDIA driver is installed";
  cudaFuncAttributes attributes{};  // asking for them fails if this program has no code for the GPU
  const cudaError_t status = cudaFuncGetAttributes(&attributes, empty_kernel);
  return status == cudaSuccess ? "" : std::string("the GPU cannot be used: ") + cudaGetErrorString(status);
}

warpsift::search_stream<char> gpu_search_stream(const warpsift::pattern_set& patterns,
                                                const warpsift::search_options& options,
                                                const warpsift::search_stream<char>::sink& sink) {
  return {thrust::cuda::par, patterns, options, sink};
}

}  // namespace cli
