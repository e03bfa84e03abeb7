// Schoolbook products: by columns for many threads on one product, and by rows for one thread.
#pragma once

#include <warpsift/detail/bigint/words.hpp>

#include <cuda/std/array>

namespace warpsift::detail::bigint {

/// The sum of all `a[i] * b[j]` with one i + j.
struct column {
  u64 low;
  u64 middle;
  u64 high;
};

template <class A, class B>
WARPSIFT_HOST_DEVICE column column_of(const A& a, i64 a_words, const B& b, i64 b_words, i64 place) {
  u128 sum = 0;
  u64 high = 0;
  for (i64 i = detail::greater<i64>(0, place + 1 - b_words), end = detail::lesser(a_words, place + 1); i < end; ++i) {
    const u128 product = u128{a[i]} * b[place - i];
    sum += product;
    high += sum < product ? 1 : 0;
  }
  return {static_cast<u64>(sum), static_cast<u64>(sum >> 64), high};
}

struct column_values {
  const column* columns;

  WARPSIFT_HOST_DEVICE u128 operator()(i64 place) const {
    return u128{columns[place].low} + (place > 0 ? columns[place - 1].middle : 0) +
           (place > 1 ? columns[place - 2].high : 0);
  }
};

/// Replaces two numbers of `Words` words, one after the other, with their product. The second stays in registers.
template <int Words>
WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void multiply_in_place(u64* both) {
  ::cuda::std::array<u64, Words> b;
  ::cuda::std::array<u64, Words> sums{};
  WARPSIFT_UNROLL
  for (std::size_t j = 0; j < Words; ++j) b[j] = both[Words + j];
  for (int i = 0; i < Words; ++i) {
    const u64 factor = both[i];
    u128 step = u128{factor} * b[0] + sums[0];
    both[i] = static_cast<u64>(step);
    WARPSIFT_UNROLL
    for (std::size_t j = 1; j < Words; ++j) {
      step = u128{factor} * b[j] + sums[j] + static_cast<u64>(step >> 64);
      sums[j - 1] = static_cast<u64>(step);
    }
    sums[Words - 1] = static_cast<u64>(step >> 64);
  }
  WARPSIFT_UNROLL
  for (std::size_t j = 0; j < Words; ++j) both[Words + j] = sums[j];
}

}  // namespace warpsift::detail::bigint
