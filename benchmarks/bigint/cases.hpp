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

/// Times a call once, for those that take seconds.
inline double once(const std::function<void()>& call) { return host_seconds(call, 1); }

/// The products of pairs of `size` limbs each.
inline limbs gmp_products(const limbs& a, const limbs& b, std::size_t size, double& seconds) {
  limbs products(2 * a.size());
  seconds = once([&] {
    for (std::size_t at = 0; at < a.size(); at += size)
      mpn_mul_n(&products[2 * at], &a[at], &b[at], static_cast<mp_size_t>(size));
  });
  return products;
}

/// With this amount, a race shows how many times faster than GMP a contender is.
inline double as_speed_up(double gmp_seconds) { return gmp_seconds * 1e9; }

}  // namespace bench
