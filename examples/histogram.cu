// Counts the letters of a text, and sorts numbers into even bins.
#include <thrust/device_vector.h>
#include <warpsift/histogram.hpp>

#include <iostream>
#include <string>

int main() try {
  const std::string words = "sift the warp";
  const thrust::device_vector<char> text(words.begin(), words.end());
  thrust::device_vector<std::uint64_t> letters(256);
  warpsift::histogram(thrust::device, text.begin(), text.end(), letters.begin());
  std::cout << "t occurs " << letters['t'] << " times\n";

  const thrust::device_vector<float> heights{1.52F, 1.68F, 1.74F, 1.75F, 1.91F};
  thrust::device_vector<int> bins(2);
  warpsift::histogram(thrust::device, heights.begin(), heights.end(), warpsift::even_bins(2, 1.5, 2.0), bins.begin());
  std::cout << bins[0] << " below 1.75, " << bins[1] << " from there on\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
