// What the device's engines share: their job, and how they read the text.
#pragma once

#include <warpsift/detail/search/device/candidates.cuh>
#include <warpsift/detail/search/plan/device_costs.hpp>

#include <cuda/std/array>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int scan_threads = 256;  // one for each entry of a table of bytes
inline constexpr int quad_symbols = 16;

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

/// A second copy of a prepared text, with an engine for it. Only a program that prepares a text compiles that.
class text_planes {
 public:
  static constexpr ::cuda::std::array<int, 6> heights{12, 16, 20, 24, 32, max_plane_rows};

  virtual ~text_planes() = default;

  /// Scans the whole text for the `count` probes at `job.probes`, which fit in `heights[height]` rows.
  virtual void scan(const scan_job& job, std::size_t height, i64 count, cudaStream_t stream) const = 0;
};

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
