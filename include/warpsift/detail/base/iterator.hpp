// Reduces contiguous iterators to raw pointers, which is what the tuned paths look for.
#pragma once

#include <warpsift/detail/base/config.hpp>
#include <warpsift/error.hpp>

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <cuda/std/iterator>
#include <type_traits>

namespace warpsift::detail {

template <class Iterator>
using value_t = std::remove_cv_t<typename ::cuda::std::iterator_traits<Iterator>::value_type>;

template <class Iterator>
i64 checked_size(Iterator first, Iterator last) {
  const auto size = static_cast<i64>(last - first);
  if (size < 0) throw invalid_argument("the range ends before it begins");
  return size;
}

/// A raw pointer where `first` is contiguous, and `first` itself where it is not.
template <class Iterator>
auto unwrap(Iterator first, i64 size) {
  if constexpr (std::is_pointer_v<Iterator> || !thrust::is_contiguous_iterator<Iterator>::value) {
    return first;
  } else {
    return size == 0 ? nullptr : thrust::raw_pointer_cast(&*first);  // an empty range must not be dereferenced
  }
}

/// As `unwrap`, for input. Pointers become const, so that both kinds share one instantiation.
template <class Iterator>
auto unwrap_input(Iterator first, i64 size) {
  auto raw = detail::unwrap(first, size);
  if constexpr (std::is_pointer_v<decltype(raw)>) {
    return static_cast<const value_t<Iterator>*>(raw);
  } else {
    return raw;
  }
}

/// As `unwrap_input`, and every pointer to bytes becomes `const u8*`.
template <class Iterator>
auto unwrap_symbols(Iterator first, i64 size) {
  auto raw = detail::unwrap_input(first, size);
  if constexpr (std::is_pointer_v<decltype(raw)> && sizeof(value_t<Iterator>) == 1) {
    return reinterpret_cast<const u8*>(raw);
  } else {
    return raw;
  }
}

/// The element at `index`, by value: Thrust's iterators may hand out proxy references.
WARPSIFT_CALLS_USER_CODE
template <class Iterator>
WARPSIFT_HOST_DEVICE value_t<Iterator> element(const Iterator& first, i64 index) {
  return first[static_cast<typename ::cuda::std::iterator_traits<Iterator>::difference_type>(index)];
}

WARPSIFT_CALLS_USER_CODE
template <class Iterator, class Value>
WARPSIFT_HOST_DEVICE void store(const Iterator& first, i64 index, const Value& value) {
  first[static_cast<typename ::cuda::std::iterator_traits<Iterator>::difference_type>(index)] = value;
}

/// The type that an output iterator takes, or `Otherwise` if it does not say.
template <class Iterator, class Otherwise>
using output_t = std::conditional_t<std::is_arithmetic_v<value_t<Iterator>>, value_t<Iterator>, Otherwise>;

/// An integer or enumerator as the unsigned number with the same bits.
template <class T>
WARPSIFT_HOST_DEVICE constexpr auto as_unsigned(T value) {
  return static_cast<std::make_unsigned_t<T>>(value);
}

}  // namespace warpsift::detail
