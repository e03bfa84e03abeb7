// Arithmetic modulo the prime p = 2^64 - 2^32 + 1, on values below p. There 2^64 = 2^32 - 1 and 2^96 = -1.
#pragma once

#include <warpsift/detail/base/floating.hpp>

namespace warpsift::detail::bigint::field {

inline constexpr u64 prime = 0xffffffff00000001;
inline constexpr u64 wrap = 0xffffffff;  ///< 2^64 - p
inline constexpr u64 generator = 7;

// Masks rather than branches: the outcomes are random.
WARPSIFT_HOST_DEVICE constexpr u64 wrap_if(bool holds) { return static_cast<u32>(0 - static_cast<u32>(holds)); }

WARPSIFT_HOST_DEVICE constexpr u64 minus(u64 a, u64 b) { return a - b - wrap_if(a < b); }

WARPSIFT_HOST_DEVICE constexpr u64 plus(u64 a, u64 b) { return minus(a, prime - b); }

WARPSIFT_HOST_DEVICE constexpr u64 times(u64 a, u64 b) {
  const u128 product = u128{a} * b;
  const auto high = static_cast<u64>(product >> 64);
  const u64 rest = minus(static_cast<u64>(product), high >> 32);  // below 2^64, but maybe not below p
  const u64 sum = rest + (high & wrap) * wrap;
  return sum + wrap_if(static_cast<bool>(static_cast<int>(sum < rest) | static_cast<int>(sum >= prime)));
}

WARPSIFT_HOST_DEVICE constexpr u64 power(u64 base, u64 exponent) {
  u64 result = 1;
  for (; exponent != 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 == 1) result = times(result, base);
  }
  return result;
}

}  // namespace warpsift::detail::bigint::field
