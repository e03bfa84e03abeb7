// How a prepared DNA text is kept on the device: cut into 32 stripes that lie side by side, a bit of each word each.
//
// Column c holds position c of every stripe, as two words: the low and the high bits of the 32 bases. A thread takes
// a segment of columns through the bit-sliced recurrence, and so 32 pieces of the text at once.
#pragma once

#include <warpsift/alphabet.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {

/// Segment 0 holds the columns before the first, which are the ends of the stripes below. Segments are interleaved
/// 32 at a time, four columns of one plane after another, so that a warp's loads are contiguous.
struct stripe_layout {
  static constexpr int stripes = 32;
  static constexpr int quad_columns = 4;
  static constexpr int least_columns = 128;  ///< no probe warms up for longer

  int quads;  ///< in a segment
  i64 segments;

  /// Long segments spread the warm-up thin. Their number is a multiple of the `threads` that a device runs at once.
  [[nodiscard]] static stripe_layout over(i64 size, i64 threads) {
    const i64 columns = divide_up(size, stripes);
    const i64 waves = divide_up(columns, threads * 1024);
    const i64 length = detail::greater<i64>(round_up(divide_up(columns, threads * waves), 16), least_columns);
    return {static_cast<int>(length / quad_columns), 1 + divide_up(columns, length)};
  }

  /// How many vectors of four words there are.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 vectors() const { return round_up(segments, 32) * quads * 2; }

  /// Where the low plane of a quad is. Its high plane is 32 vectors on, and the next quad 64.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 vector_of(i64 segment, int quad) const {
    return (segment / 32 * quads + quad) * 64 + segment % 32;
  }

  /// The position in the text of a quad's first column.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 position_of(int stripe, i64 segment, int quad) const {
    return ((stripe * (segments - 1) + segment - 1) * quads + quad) * quad_columns;
  }
};

/// The number of one of the bases that a letter stands for. Any will do, since a row that matches the letter allows
/// them all. A run of N gets bases at random, so that it is no more like a pattern than other text is.
WARPSIFT_HOST_DEVICE inline u32 stand_in_base(unsigned bases, i64 position) {
  if (bases != 0 && bases != 15) return static_cast<u32>(::cuda::std::countr_zero(bases));
  const u32 mixed = static_cast<u32>(position) * 0x9e3779b1U;
  return (mixed ^ mixed >> 15) * 0x85ebca6bU >> 30;
}

}  // namespace warpsift::detail::search
