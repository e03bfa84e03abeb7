// The genome and guides of the batch benchmarks.
#pragma once

#include <warpsift/search.hpp>

#include <thrust/system/omp/execution_policy.h>

#include <algorithm>
#include <vector>

#include "../support/inputs.hpp"

namespace bench {

inline constexpr std::size_t genome_size = 3'100'000'000;

/// The piece of chromosome X over and over, each copy after the first with 1% of its bases drawn anew; or random DNA.
inline const std::string& genome(const std::string& kind) {
  return cached_text(kind, [&] {
    if (kind == "random") return random_dna(genome_size);
    const std::string& unit = chromosome_x();
    return generated<std::string>(genome_size, [&](std::size_t i) {
      const std::uint64_t bits = scrambled(i);
      const char letter = unit[i % unit.size()];
      return i >= unit.size() && letter != 'N' && bits >> 32 < 42'949'673 ? "ACGT"[bits & 3] : letter;
    });
  });
}

inline warpsift::search_options guide_options(int max_cost, warpsift::metric metric = warpsift::metric::edit) {
  warpsift::search_options options{max_cost};
  options.metric = metric;
  options.pam = "NGG";
  return options;
}

/// Twenty letters before an NGG, from anywhere in the chromosome. About half lie in repeats.
inline std::vector<std::string> any_guides(std::size_t count) {
  const std::string& text = chromosome_x();
  std::vector<std::string> guides;
  for (std::uint64_t draw = 0; guides.size() < count; ++draw) {
    const std::string site = text.substr(scrambled(draw) % (text.size() - 23), 23);
    if (site.substr(21) == "GG" && site.find_first_not_of("ACGT") == std::string::npos)
      guides.push_back(site.substr(0, 20));
  }
  return guides;
}

/// Guides as one would order them: in the chromosome they have at most 3 hits within one edit and 30 within three.
inline const std::vector<std::string>& specific_guides(std::size_t count) {
  return cached(std::to_string(count), [&] {
    std::vector<std::string> guides = any_guides(2 * count);
    for (const auto& [k, most] : {std::pair{1, 3}, std::pair{3, 30}}) {
      warpsift::search_options options = guide_options(k);
      options.traceback = false;
      std::vector<int> sites(guides.size());
      const std::string& text = chromosome_x();
      for (const auto& hit :
           warpsift::search(thrust::omp::par, text.begin(), text.end(), {warpsift::alphabet::dna, guides}, options)) {
        ++sites[hit.pattern];
      }
      std::vector<std::string> kept;
      for (std::size_t i = 0; i < guides.size(); ++i) {
        if (sites[i] <= most) kept.push_back(guides[i]);
      }
      guides = kept;
    }
    require(guides.size() >= count, "too few specific guides");
    guides.resize(count);
    return guides;
  });
}

}  // namespace bench
