// The arithmetic of divide_where_positive.
#pragma once

#include <warpsift/detail/base/floating.hpp>

#include <type_traits>

namespace warpsift::detail::triangles {

template <bool Fast>
struct quotient_where_positive {
  template <class A, class B>
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE A operator()(A a, B b) const {
    using common = decltype(a / b);
    if constexpr (std::is_integral_v<common>) {
      if (b <= 0) return a;
      // By magnitudes, or an unsigned divisor would make a negative dividend huge.
      using magnitude = std::make_unsigned_t<common>;
      const auto size = static_cast<magnitude>(a);     // NOLINT(bugprone-signed-char-misuse)
      const auto divisor = static_cast<magnitude>(b);  // NOLINT(bugprone-signed-char-misuse)
      return static_cast<A>(a > 0 ? size / divisor : 0 - (0 - size) / divisor);
    } else if constexpr (std::is_same_v<A, common> && sizeof(A) <= 8) {
      // Masks rather than branches: compilers do not vectorise a division that might not happen.
      using word = typename float_parts<A>::word;
      const word positive = b > 0 ? ~word{0} : 0;
      const auto pick = [positive](A yes, A no) {
        return detail::same_bits<A>((detail::same_bits<word>(yes) & positive) |
                                    (detail::same_bits<word>(no) & ~positive));
      };
      return pick(divide(a, pick(static_cast<A>(b), 1)), a);
    } else {
      return b > 0 ? static_cast<A>(divide(static_cast<common>(a), static_cast<common>(b))) : a;
    }
  }

 private:
  template <class Real>
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE static Real divide(Real a, Real b) {
    return a / b;
  }

#ifdef __CUDA_ARCH__
  /// Spelled out, so that --use_fast_math changes nothing.
  __host__ __device__ static float divide(float a, float b) {
    if constexpr (Fast) {
      asm("div.full.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    } else {
      asm("div.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    }
    return a;
  }
#endif
};

}  // namespace warpsift::detail::triangles
