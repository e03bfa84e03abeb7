// The bit-sliced cell for the host's vectors.
#pragma once

#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/search/core/sliced.hpp>

namespace warpsift::detail::search {

#if WARPSIFT_HAS_X86_SIMD && !defined(__clang__)
/// `a` becomes any function of three vectors of 64 bytes. `Table` is that function of the bytes 0xf0, 0xcc and 0xaa.
template <int Table, class Vector>
WARPSIFT_ALWAYS_INLINE void combine(Vector& a, const Vector& b, const Vector& c) {
  __asm__("vpternlogq {%3, %2, %1, %0|%0, %1, %2, %3}" : "+v"(a) : "v"(b), "vm"(c), "n"(Table & 0xff));
}
#endif

/// `advance_cell`. Left to itself, g++ spends seven AVX-512 operations on it where five do.
template <class Vector>
WARPSIFT_ALWAYS_INLINE void advance_lanes(const Vector& differ, deltas<Vector>& down, deltas<Vector>& across) {
#if WARPSIFT_HAS_X86_SIMD && !defined(__clang__)
  if constexpr (sizeof(Vector) == 64) {
    constexpr int a = 0xf0;
    constexpr int b = 0xcc;
    constexpr int c = 0xaa;
    Vector rises = differ;
    search::combine<a & ~b & ~c>(rises, down.minus, across.minus);
    search::combine<a | (b & ~c)>(down.minus, rises, down.plus);
    search::combine<a | (b & ~c)>(across.minus, rises, across.plus);
    const deltas<Vector> here{down.minus, down.plus & ~rises};
    down.minus = across.plus & ~rises;
    down.plus = across.minus;
    across.plus = here.plus;
    across.minus = here.minus;
    return;
  }
#endif
  search::advance_cell(differ, down, across);
}

}  // namespace warpsift::detail::search
