// Turns sums into means in the lower triangle of a matrix, wherever something was counted.
#include <thrust/device_vector.h>
#include <warpsift/divide.hpp>

#include <iostream>

int main() try {
  thrust::device_vector<float> sums{6, 6, 6, 6};
  const thrust::device_vector<int> counts{2, 2, 0, 4};
  const cuda::std::mdspan a(thrust::raw_pointer_cast(sums.data()), 2, 2);
  const cuda::std::mdspan b(thrust::raw_pointer_cast(counts.data()), 2, 2);
  warpsift::divide_where_positive(thrust::device, a, b, warpsift::triangle::lower);
  for (const float mean : sums) std::cout << mean << '\n';  // 3, 6, 6, 1.5
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
