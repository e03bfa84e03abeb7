// A sum of floats without rounding, as one long fixed-point number. It is rounded once, at the end, so the result
// cannot depend on the order of the terms.
#pragma once

#include <warpsift/detail/base/floating.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::sum {

/// A view of the number's digits, which are signed and have spare bits, so that carries can wait.
template <class Real, int Stride = 1>
class exact_sum {
  using parts = float_parts<Real>;

 public:
  /// A float lands in one digit of 16 bits, using its spare bits; a double in two of 52.
  static constexpr bool narrow = sizeof(Real) == 4;
  static constexpr int digit_bits = narrow ? 16 : 52;
  /// The last digit is never carried from, and has room for 2^56 of the largest terms.
  static constexpr int digits = (parts::positions + parts::digits) / digit_bits + 2;
  /// Two more words count the terms of plus and minus infinity. A NaN counts as both.
  static constexpr int words = digits + 2;
  static constexpr i64 terms_between_carries = i64{1} << (narrow ? 23 : 10);

  WARPSIFT_HOST_DEVICE explicit exact_sum(i64* first) : first_(first) {}

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64& operator[](int word) const { return first_[i64{word} * Stride]; }

  WARPSIFT_HOST_DEVICE void add(Real term) const {
    const parts value(term);
    if (value.finite()) {
      add_scaled(value.mantissa(), static_cast<unsigned>(value.position()));
      return;
    }
    if (value.nan() || !value.negative()) ++(*this)[digits];
    if (value.nan() || value.negative()) ++(*this)[digits + 1];
  }

  /// Adds `value * 2^position` lowest units, for a value no longer than a mantissa.
  WARPSIFT_HOST_DEVICE void add_scaled(i64 value, unsigned position) const {
    const auto digit = static_cast<int>(position / digit_bits);
    const unsigned shift = position % digit_bits;
    if constexpr (narrow) {
      (*this)[digit] += i64{static_cast<std::int32_t>(value)} * static_cast<std::int32_t>(1U << shift);
    } else {
      (*this)[digit] += static_cast<i64>(static_cast<u64>(value) << shift) & digit_mask;
      (*this)[digit + 1] += value >> (digit_bits - shift);
    }
  }

  /// Leaves every digit but the last in `0..2^digit_bits`.
  WARPSIFT_HOST_DEVICE void carry() const {
    i64 carried = 0;
    for (int i = 0; i + 1 < digits; ++i) {
      carried += (*this)[i];
      (*this)[i] = carried & digit_mask;
      carried >>= digit_bits;
    }
    (*this)[digits - 1] += carried;
  }

  /// The nearest `Result`, ties to even. It uses the digits up.
  template <class Result>
  [[nodiscard]] WARPSIFT_HOST_DEVICE Result rounded() const {
    using out = float_parts<Result>;
    using word = typename out::word;
    const bool plus_infinity = (*this)[digits] != 0;
    const bool minus_infinity = (*this)[digits + 1] != 0;
    if (plus_infinity && minus_infinity) return detail::same_bits<Result>(out::infinity | out::implied_one / 2);
    carry();
    const bool negative = minus_infinity || (!plus_infinity && (*this)[digits - 1] < 0);
    if (negative) {
      for (int i = 0; i < digits; ++i) (*this)[i] = -(*this)[i];
      carry();
    }
    const word size = plus_infinity || minus_infinity ? out::infinity : rounded_magnitude<Result>();
    return detail::same_bits<Result>(static_cast<word>(size | (negative ? out::sign_bit : 0)));
  }

 private:
  static constexpr i64 digit_mask = (i64{1} << digit_bits) - 1;

  template <class Result>
  [[nodiscard]] WARPSIFT_HOST_DEVICE typename float_parts<Result>::word rounded_magnitude() const {
    using out = float_parts<Result>;
    int top = digits - 1;
    while (top >= 0 && (*this)[top] == 0) --top;
    if (top < 0) return 0;
    constexpr int offset = parts::lowest_exponent - out::lowest_exponent;  // of our lowest unit, among the result's
    const int length = top * digit_bits + ::cuda::std::bit_width(static_cast<u64>((*this)[top])) + offset;
    const int position = detail::greater(0, length - out::digits);
    if (position >= out::positions) return out::infinity;
    u64 kept = 0;  // the mantissa, and one bit below it
    bool more_below = false;
    for (int i = 0; i <= top; ++i) {
      const auto digit = static_cast<u64>((*this)[i]);
      const int shift = i * digit_bits + offset - (position - 1);
      const u64 part = shift >= 0 ? digit << shift : digit >> detail::lesser(-shift, 63);
      more_below = more_below || (shift < 0 && part << detail::lesser(-shift, 63) != digit);
      kept |= part;
    }
    const u64 mantissa = kept / 2 + ((kept & 1) != 0 && (more_below || (kept & 2) != 0) ? 1 : 0);
    return static_cast<typename out::word>(static_cast<u64>(position) * out::implied_one + mantissa);
  }

  i64* first_;
};

}  // namespace warpsift::detail::sum
