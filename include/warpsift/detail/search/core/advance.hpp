// Moves a column over a stretch of a strand.
#pragma once

#include <warpsift/detail/search/core/column.hpp>

#include <cuda/std/array>

namespace warpsift::detail::search {

/// Whether eight bytes are all A, C, G or T, in either case. Bits 1 and 2 tell those apart, and decide the others.
WARPSIFT_HOST_DEVICE constexpr bool are_plain_bases(u64 bytes) {
  constexpr u64 ones = 0x0101010101010101;
  const u64 is_t = bytes >> 2 & ~bytes >> 1 & ones;
  return (bytes & 0xd9 * ones) == (0x41 * ones ^ 0x11 * is_t);
}

/// `advance_over` in steps of eight bytes; returns how many it took. A warp's threads read far apart, so each load of
/// a byte or of its matches takes as long as 32. This loads the bytes together, and has the four bases' matches at
/// hand.
template <class Column, class Each>
WARPSIFT_HOST_DEVICE int advance_by_eights(const strand_view<const u8*>& strand, Column& column, i64 from, int count,
                                           Each& each) {
  const ::cuda::std::array<u64, 4> of_base{*strand.matches_of('A'), *strand.matches_of('C'), *strand.matches_of('T'),
                                           *strand.matches_of('G')};
  int i = 0;
  for (; i + 8 <= count; i += 8) {
    u64 bytes = strand.eight_bytes_at(from + i);
    if (strand.is_dna() && are_plain_bases(bytes)) {
      WARPSIFT_UNROLL
      for (int j = 0; j < 8; ++j, bytes >>= 8) {
        const u64 lower = (bytes & 2) != 0 ? of_base[1] : of_base[0];
        const u64 upper = (bytes & 2) != 0 ? of_base[3] : of_base[2];
        const u64 matches = (bytes & 4) != 0 ? upper : lower;
        column.advance(&matches);
        each(i + j, column.cost());
      }
    } else {
      for (int j = 0; j < 8; ++j, bytes >>= 8) {
        column.advance(strand.matches_of(bytes & 0xff));
        each(i + j, column.cost());
      }
    }
  }
  return i;
}

/// Calls `each(index, cost)` after each of `count` symbols.
template <class Text, class Column, class Each>
WARPSIFT_HOST_DEVICE void advance_over(const strand_view<Text>& strand, Column& column, i64 from, int count,
                                       Each& each) {
  int i = 0;
#ifdef __CUDA_ARCH__
  if constexpr (Column::is_short && std::is_same_v<Text, const u8*>)
    i = search::advance_by_eights(strand, column, from, count, each);
#pragma unroll 1
#endif
  for (; i < count && !column.hopeless(); ++i) {
    column.advance(strand.matches(from + i));
    each(i, column.cost());
  }
}

}  // namespace warpsift::detail::search
