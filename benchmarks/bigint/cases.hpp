// Operands, and GMP on one core as the peer and the check.
#pragma once

#include <gmp.h>
#include <warpsift/bigint.hpp>

#include "../support/race.hpp"

namespace bench {

using limbs = std::vector<std::uint64_t>;

inline limbs random_limbs(std::size_t count, std::uint64_t seed) {
  return generated<limbs>(count, [=](std::size_t i) { return scrambled(i + (seed << 40)); });
}

/// `count` pairs of `size` limbs each.
struct factors {
  factors(std::size_t limb_count, std::size_t count)
      : size(limb_count), a(random_limbs(size * count, 1)), b(random_limbs(size * count, 2)), by_gmp(2 * a.size()) {}

  /// Of one operand of each pair.
  [[nodiscard]] double bits() const { return 64.0 * static_cast<double>(a.size()); }

  /// Of operands and products.
  [[nodiscard]] double bytes() const { return bits() / 2; }

  contender gmp() {
    return peer("GMP, one core", bits(), [this] {
      for (std::size_t at = 0; at < a.size(); at += size)
        mpn_mul_n(&by_gmp[2 * at], &a[at], &b[at], static_cast<mp_size_t>(size));
    });
  }

  std::size_t size;
  limbs a;
  limbs b;
  limbs by_gmp;
};

}  // namespace bench
