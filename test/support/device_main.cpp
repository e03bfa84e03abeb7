// Runs the device tests, or skips them where there is no GPU.
#define DOCTEST_CONFIG_IMPLEMENT
#include <cuda_runtime_api.h>
#include <doctest/doctest.h>

#include <iostream>

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status != cudaSuccess || devices == 0) {
    std::cout << "SKIPPED: no GPU (" << cudaGetErrorString(status) << ")\n";
    return skipped;
  }
  return doctest::Context(argc, argv).run();
}
