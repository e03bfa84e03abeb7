// The same headers in a .cpp and a .cu file, linked in either order, must keep their meaning in both.
#include <thrust/device_vector.h>

#include <iostream>
#include <vector>

#include "use.hpp"

int main() try {
  constexpr int skipped = 77;
  if (!plain_file_works() || !answers_are_right<std::vector>(thrust::host)) return 1;
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::cout << "SKIPPED: no GPU; the host half passed\n";
    return skipped;
  }
  return answers_are_right<thrust::device_vector>(thrust::device) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
