#include <warpsift/warpsift.hpp>

#include <string>

int main() try {
  const std::string text = "CCGATTTACACC";
  const auto hits = warpsift::search(thrust::host, text.begin(), text.end(), {warpsift::alphabet::dna, "GATTACA"}, {1});
  return hits.size() == 1 && hits[0].start == 2 && hits[0].end == 10 ? 0 : 1;
} catch (...) {
  return 1;
}
