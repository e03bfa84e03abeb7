// Adds bytes without overflow, and floats without losing the small ones.
#include <thrust/device_vector.h>
#include <warpsift/sum.hpp>

#include <iostream>

int main() try {
  const thrust::device_vector<std::uint8_t> bytes{200, 100};
  std::cout << warpsift::sum(thrust::device, bytes.begin(), bytes.end()) << '\n';  // 300

  const thrust::device_vector<float> terms{1e30F, 1, -1e30F};
  std::cout << warpsift::reproducible_sum(thrust::device, terms.begin(), terms.end()) << '\n';  // 1
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
