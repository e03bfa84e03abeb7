// What the device's engines share: how they read the text, and where they note that a hit may be.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/search/core/cells.hpp>
#include <warpsift/detail/search/core/probe.hpp>

#include <cuda/std/array>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int scan_threads = 256;  // one for each entry of a table of bytes
inline constexpr int quad_symbols = 16;

/// A bitmap of the grid's cells for each query from `first_query`.
struct candidate_cells {
  cell_grid grid;
  u32* bitmaps;
  u32 first_query;
  const u32* barren;  ///< cells that need no look, or null

  __device__ void mark(u32 query, interval anchors) const {
    const interval cells = grid.cells_of(anchors);
    u32* bitmap = bitmaps + (query - first_query) * grid.words();
#pragma unroll 1
    for (i64 cell = cells.begin; cell < cells.end; ++cell) {
      const u32 bit = 1U << cell % 32;
      if (barren == nullptr || (barren[cell / 32] & bit) == 0) atomicOr(bitmap + cell / 32, bit);
    }
  }

  __device__ void mark(const probe& piece, interval last_symbols) const {
    mark(piece.query, piece.anchors(last_symbols));
  }
};

struct scan_job {
  const probe* probes;
  const u8* probe_rows;
  row_rule rule;
  i64 size;
  interval ends;  ///< where the matches that matter have their last symbols
  scan_segments segments;
  candidate_cells candidates;
};

/// The low bytes of 16 elements, read one by one. Positions outside the text read as zero.
template <class Text>
__device__ __noinline__ uint4 gather_quad(Text text, i64 size, i64 at) {
  ::cuda::std::array<u32, 4> words{};
#pragma unroll
  for (int i = 0; i < quad_symbols; ++i) {
    if (at + i < 0 || at + i >= size) continue;
    words[i / 4] |= u32{static_cast<u8>(detail::element(text, at + i))} << 8 * (i % 4);
  }
  return {words[0], words[1], words[2], words[3]};
}

/// The low bytes of 16 aligned elements, read as vectors.
template <class Symbol>
__device__ uint4 load_quad(const Symbol* from) {
  const auto* vectors = reinterpret_cast<const uint4*>(from);
  if constexpr (sizeof(Symbol) == 1) {
    return __ldg(vectors);
  } else {
    constexpr int per_vector = 16 / sizeof(Symbol);
    ::cuda::std::array<u32, 4> words{};
#pragma unroll
    for (int i = 0; i < quad_symbols; ++i) {
      const uint4 vector = __ldg(vectors + i / per_vector);
      const ::cuda::std::array<u32, 4> parts{vector.x, vector.y, vector.z, vector.w};
      const int byte = i % per_vector * static_cast<int>(sizeof(Symbol));
      words[i / 4] |= (parts[byte / 4] >> 8 * (byte % 4) & 0xff) << 8 * (i % 4);
    }
    return {words[0], words[1], words[2], words[3]};
  }
}

/// The same from any text and position, which is aligned if the text is contiguous.
template <class Text>
__device__ __forceinline__ uint4 quad_at(const Text& text, i64 size, i64 at) {
  if constexpr (std::is_pointer_v<Text>) {
    if (at >= 0 && at + quad_symbols <= size) return search::load_quad(text + at);
  }
  return search::gather_quad(text, size, at);
}

/// The last position up to `at` whose address is a multiple of `block` elements.
template <class Text>
i64 aligned_down([[maybe_unused]] const Text& text, i64 at, [[maybe_unused]] i64 block) {
  if constexpr (std::is_pointer_v<Text>) {
    return at - (static_cast<i64>(reinterpret_cast<std::uintptr_t>(text) / sizeof(value_t<Text>)) + at) % block;
  } else {
    return at;
  }
}

template <class Text>
scan_segments segments_for(const Text& text, interval ends, i64 block, i64 passes) {
  return scan_segments::over({search::aligned_down(text, ends.begin, block), ends.end}, block, passes,
                             resident_threads());
}

/// Calls `launch(grid, first_row)` for as many grids as `rows` rows of blocks need.
template <class Launch>
void for_each_grid(i64 blocks, i64 rows, const Launch& launch) {
  constexpr i64 max_grid_y = 65535;
  for (i64 first = 0; first < rows; first += max_grid_y) {
    launch(dim3(static_cast<unsigned>(blocks), static_cast<unsigned>(detail::lesser(rows - first, max_grid_y))), first);
  }
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
