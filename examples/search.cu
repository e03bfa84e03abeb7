// Finds a primer on the GPU, on both strands and within two edits.
#include <thrust/device_vector.h>
#include <warpsift/search.hpp>

#include <iostream>
#include <string>

int main() try {
  const std::string letters = "TTGTGCCAGCAGCCGCGGTAATACGGATTACCGCGGCTGGTGGCACAA";
  const thrust::device_vector<char> genome(letters.begin(), letters.end());
  const warpsift::pattern_set primer(warpsift::alphabet::dna, "GTGYCAGCMGCCGCGGTAA");

  const auto hits = warpsift::search(thrust::device, genome.begin(), genome.end(), primer, {2});
  for (const warpsift::hit& hit : hits) {
    std::cout << hit.start << '-' << hit.end << ' ' << static_cast<char>(hit.strand) << ' ' << hits.cigar_string(hit)
              << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
