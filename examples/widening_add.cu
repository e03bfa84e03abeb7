// Adds two vectors of bytes into one of ints.
#include <thrust/device_vector.h>
#include <warpsift/widening_add.hpp>

#include <iostream>

int main() try {
  const thrust::device_vector<signed char> a{100, -100, 1};
  const thrust::device_vector<signed char> b{100, -100, 2};
  thrust::device_vector<int> sums(a.size());
  warpsift::widening_add(thrust::device, a.begin(), a.end(), b.begin(), sums.begin());
  for (const int sum : sums) std::cout << sum << '\n';  // 200, -200, 3
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
