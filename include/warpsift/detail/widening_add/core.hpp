// The arithmetic of widening_add.
#pragma once

#include <warpsift/detail/base/iterator.hpp>

#include <type_traits>

namespace warpsift::detail::widening {

/// Converts both terms before it adds them. Integers add without a sign, so that overflow wraps.
template <class Result>
struct add {
  WARPSIFT_CALLS_USER_CODE
  template <class A, class B>
  WARPSIFT_HOST_DEVICE Result operator()(A a, B b) const {
    // NOLINTBEGIN(bugprone-signed-char-misuse): a signed byte is a number here
    if constexpr (std::is_integral_v<Result>) {
      return static_cast<Result>(detail::as_unsigned(static_cast<Result>(a)) +
                                 detail::as_unsigned(static_cast<Result>(b)));
    } else {
      return static_cast<Result>(a) + static_cast<Result>(b);
    }
    // NOLINTEND(bugprone-signed-char-misuse)
  }
};

}  // namespace warpsift::detail::widening
