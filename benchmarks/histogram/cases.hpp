// The four kinds of bytes that histograms are timed on.
#pragma once

#include <array>

#include "../support/english.hpp"
#include "../support/race.hpp"

namespace bench {

inline constexpr std::array<const char*, 4> byte_kinds{"uniform", "English", "DNA", "constant"};

/// 1 GiB.
inline const std::string& bytes_of_kind(const std::string& kind) {
  return cached_text("bytes " + kind, [&] {
    if (kind == "English") return repeated_to(english(), gib);
    if (kind == "uniform")
      return generated<std::string>(gib, [](std::size_t i) { return static_cast<char>(scrambled(i)); });
    return kind == "DNA" ? random_dna(gib) : std::string(gib, 'A');
  });
}

}  // namespace bench
