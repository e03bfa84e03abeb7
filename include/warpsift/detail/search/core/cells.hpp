// How the device divides anchors into cells, the unit that one thread resolves, and keeps a bit for each.
#pragma once

#include <warpsift/detail/search/core/query.hpp>

namespace warpsift::detail::search {

struct cell_grid {
  interval owned;
  int shift;

  /// A cell costs its own width and about 2k more in columns near the pattern's diagonal, so it grows with k.
  [[nodiscard]] static cell_grid over(interval owned, int max_cost) {
    int shift = 6;
    while ((1 << shift) < 2 * max_cost) ++shift;
    return {owned, shift};
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 cells() const { return divide_up(owned.size(), i64{1} << shift); }

  /// The 32-bit words in a bitmap of the cells.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 words() const { return divide_up(cells(), 32); }

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval anchors(interval cell_range) const {
    return owned.within({owned.begin + (cell_range.begin << shift), owned.begin + (cell_range.end << shift)});
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval cells_of(interval anchor_range) const {
    anchor_range = anchor_range.within(owned);
    if (anchor_range.empty()) return {0, 0};
    return {(anchor_range.begin - owned.begin) >> shift, ((anchor_range.end - 1 - owned.begin) >> shift) + 1};
  }
};

/// `cell` and the unbroken run of set bits next to it: above it if `upwards`, else below.
WARPSIFT_HOST_DEVICE inline interval run_beside(const u32* bitmap, i64 cells, i64 cell, bool upwards) {
  const i64 step = upwards ? 1 : -1;
  i64 next = cell + step;
  while (next >= 0 && next < cells && (bitmap[next / 32] >> next % 32 & 1) != 0) {
    const bool whole_word = next % 32 == (upwards ? 0 : 31) && bitmap[next / 32] == ~u32{0};
    next += whole_word ? 32 * step : step;
  }
  return upwards ? interval{cell, next} : interval{next + 1, cell + 1};
}

/// How the scan divides a range among threads: `length` symbols each, counted from `origin`.
struct scan_segments {
  i64 origin;
  i64 length;
  i64 count;

  /// Long segments spread the warm-up thin; short ones keep a device of `threads` busy on a small text.
  [[nodiscard]] static scan_segments over(interval range, i64 block, i64 passes, i64 threads) {
    const i64 even_share =
        divide_up(range.size(), detail::greater<i64>(1, 2 * threads / detail::greater<i64>(passes, 1)));
    const i64 length = detail::clamped<i64>(round_up(even_share, block), 128, 2048);
    return {range.begin, length, divide_up(range.size(), length)};
  }
};

}  // namespace warpsift::detail::search
