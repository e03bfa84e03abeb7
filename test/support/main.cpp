// Runs the host tests. `--simd=portable|avx2|avx512` forces a level, and skips if the processor lacks it.
#define DOCTEST_CONFIG_IMPLEMENT
#include <warpsift/detail/base/simd.hpp>

#include <doctest/doctest.h>

#include <iostream>
#include <string_view>

int main(int argc, char** argv) {
  using warpsift::detail::simd_level;
  constexpr int skipped = 77;
  simd_level level = warpsift::detail::supported_simd();
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i];
    if (word == "--simd=portable") level = simd_level::portable;
    if (word == "--simd=avx2") level = simd_level::avx2;
    if (word == "--simd=avx512") level = simd_level::avx512;
  }
  if (level > warpsift::detail::supported_simd()) {
    std::cout << "SKIPPED: this processor lacks the instruction set\n";
    return skipped;
  }
  const warpsift::detail::scoped_simd forced(level);
  return doctest::Context(argc, argv).run();
}
