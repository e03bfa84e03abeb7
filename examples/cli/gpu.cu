#include "gpu.hpp"

#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <warpsift/histogram.hpp>

#include <memory>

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
                                                const warpsift::search_stream<char>::sink& sink,
                                                const warpsift::stream_limits& limits) {
  return {thrust::cuda::par, patterns, options, sink, limits};
}

byte_counter gpu_byte_counter() {
  struct memory {
    thrust::device_vector<char> bytes;
    thrust::device_vector<std::int64_t> offsets;
    thrust::device_vector<std::uint32_t> counts;
  };
  return [device = std::make_shared<memory>()](std::string_view bytes, const std::vector<std::int64_t>& offsets,
                                               std::vector<std::uint32_t>& counts) {
    device->bytes.assign(bytes.data(), bytes.data() + bytes.size());
    device->offsets = offsets;
    device->counts.resize(counts.size());
    warpsift::histogram(thrust::device, device->bytes.begin(), device->bytes.end(),
                        warpsift::records(device->offsets.begin(), device->offsets.end()), device->counts.begin());
    thrust::copy(device->counts.begin(), device->counts.end(), counts.begin());
  };
}

}  // namespace cli
