// The four kinds of bytes that histograms are timed on.
#pragma once

#include <zlib.h>

#include <array>

#include "../support/race.hpp"

namespace bench {

inline constexpr std::array<const char*, 4> byte_kinds{"uniform", "English", "DNA", "constant"};

inline std::string english() {
  std::string text(std::size_t{64} << 20, ' ');
  gzFile file = gzopen(data_file("gcide.dict.dz").c_str(), "rb");
  if (file == nullptr) throw std::runtime_error("cannot open " + data_file("gcide.dict.dz"));
  const int size = gzread(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  if (size <= 0) throw std::runtime_error("cannot read " + data_file("gcide.dict.dz"));
  return text.substr(0, static_cast<std::size_t>(size));
}

/// 1 GiB.
inline const std::string& bytes_of_kind(const std::string& kind) {
  return cached(kind, [&] {
    if (kind == "English") return repeated_to(english(), gib);
    if (kind == "uniform")
      return generated<std::string>(gib, [](std::size_t i) { return static_cast<char>(scrambled(i)); });
    return kind == "DNA" ? random_dna(gib) : std::string(gib, 'A');
  });
}

}  // namespace bench
