// Floats taken apart into integers, so that exact arithmetic does not depend on the compiler's floating-point flags.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <cstring>
#include <limits>
#include <type_traits>

namespace warpsift::detail {

__extension__ using i128 = __int128;
__extension__ using u128 = unsigned __int128;

template <class To, class From>
WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

/// A float or a double as `mantissa() * 2^(lowest_exponent + position())`.
template <class Real>
struct float_parts {
  static_assert(std::is_same_v<Real, float> || std::is_same_v<Real, double>, "warpsift: only float and double work");
  using word = std::conditional_t<sizeof(Real) == 4, u32, u64>;
  static constexpr int digits = std::numeric_limits<Real>::digits;
  static constexpr int lowest_exponent = std::numeric_limits<Real>::min_exponent - digits;
  static constexpr word implied_one = word{1} << (digits - 1);
  static constexpr word sign_bit = word{1} << (8 * sizeof(Real) - 1);
  static constexpr word infinity = sign_bit - implied_one;
  static constexpr int positions = static_cast<int>(infinity / implied_one) - 1;

  WARPSIFT_HOST_DEVICE explicit float_parts(Real value) : bits(detail::same_bits<word>(value)) {}

  [[nodiscard]] WARPSIFT_HOST_DEVICE word absolute() const { return bits & ~sign_bit; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool negative() const { return bits >= sign_bit; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool finite() const { return absolute() < infinity; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool nan() const { return absolute() > infinity; }

  /// Subnormal numbers share position 0 with the smallest normal ones.
  [[nodiscard]] WARPSIFT_HOST_DEVICE word position() const {
    return detail::greater<word>(absolute() / implied_one, 1) - 1;
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE std::make_signed_t<word> mantissa() const {
    const auto size = static_cast<std::make_signed_t<word>>(absolute() - position() * implied_one);
    return negative() ? -size : size;
  }

  word bits;
};

}  // namespace warpsift::detail
