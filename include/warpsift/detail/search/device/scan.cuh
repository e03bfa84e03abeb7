// The scan stage on the device: each thread runs one probe over one segment of the text, and sets the bits of the
// cells where hits may be anchored.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/search/core/cells.hpp>
#include <warpsift/detail/search/core/probe.hpp>
#include <warpsift/detail/search/planner.hpp>

#include <cuda/std/array>
#include <cuda/std/bit>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr scan_costs device_scan_costs{32, 6, 250};
inline constexpr int scan_threads = 256;  // one for each entry of the match table
inline constexpr int quad_symbols = 16;
inline constexpr int load_quads = 4;  // a thread loads whole sectors, since its neighbours read far away
inline constexpr int load_symbols = load_quads * quad_symbols;

struct scan_job {
  const probe* probes;  ///< one for each `blockIdx.y`
  const u8* probe_rows;
  alphabet letters;
  i64 size;
  scan_segments segments;
  cell_grid grid;
  u32* candidates;  ///< a bitmap for each query from `first_query`
  u32 first_query;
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

template <class Text>
__device__ __forceinline__ ::cuda::std::array<uint4, load_quads> load_symbols_at(const Text& text, i64 size, i64 at) {
  ::cuda::std::array<uint4, load_quads> quads;
  if constexpr (std::is_pointer_v<Text>) {
    if (at >= 0 && at + load_symbols <= size) {
#pragma unroll
      for (i64 i = 0; i < load_quads; ++i) quads[i] = search::load_quad(text + at + i * quad_symbols);
      return quads;
    }
  }
#pragma unroll
  for (i64 i = 0; i < load_quads; ++i) quads[i] = search::gather_quad(text, size, at + i * quad_symbols);
  return quads;
}

/// The table entry for symbol `i` of a quad. The dot product picks and scales the byte off the logic pipe.
template <class Word>
__device__ __forceinline__ Word look_up(const Word* table, const uint4& quad, int i) {
  const u32 word = i < 8 ? (i < 4 ? quad.x : quad.y) : (i < 12 ? quad.z : quad.w);
  const u32 offset = __dp4a(word, u32{sizeof(Word)} << 8 * (i % 4), 0U);
  return *reinterpret_cast<const Word*>(reinterpret_cast<const char*>(table) + offset);
}

/// The symbols of a quad at which the cost is within `max_cost`, as bits.
template <class Word>
__device__ __noinline__ u32 replay_quad(const Word* table, uint4 quad, Word not_plus, Word minus, int max_cost) {
  probe_column<Word> column{not_plus, minus, not_plus + minus};
  u32 matched = 0;
#pragma unroll
  for (int i = 0; i < quad_symbols; ++i) {
    column.advance(search::look_up(table, quad, i));
    if (column.cost() <= max_cost) matched |= 1U << i;
  }
  return matched;
}

__device__ inline void mark_candidates(const scan_job& job, i64 at, u64 matched) {
  const probe& piece = job.probes[blockIdx.y];
  const interval last_symbols{at + ::cuda::std::countr_zero(matched), at + ::cuda::std::bit_width(matched)};
  const interval cells = job.grid.cells_of(piece.anchors(last_symbols));
  u32* bitmap = job.candidates + (piece.query - job.first_query) * job.grid.words();
#pragma unroll 1
  for (i64 cell = cells.begin; cell < cells.end; ++cell) atomicOr(bitmap + cell / 32, 1U << cell % 32);
}

template <class Word>
__device__ void build_match_table(const scan_job& job, const probe& piece, Word* table) {
  Word matches = ~Word{0};
  for (int row = 0; row < piece.rows; ++row) {
    const bool accepts = row_accepts(job.letters, job.probe_rows[piece.first_row + row], static_cast<u8>(threadIdx.x));
    matches = matches >> 1 | static_cast<Word>(accepts) << (8 * sizeof(Word) - 1);
  }
  table[threadIdx.x] = matches;
  __syncthreads();
}

/// The cost is read only every `gap` symbols. It moves by at most one a symbol, so two readings bound it in between,
/// and the rare quad that might hold a match is replayed exactly.
template <class Word, class Text>
__global__ void __launch_bounds__(scan_threads) scan_kernel(Text text, const scan_job job) {
  constexpr int gap = 4;
  __shared__ Word table[scan_threads];  // NOLINT(modernize-avoid-c-arrays)
  const probe piece = job.probes[blockIdx.y];
  search::build_match_table(job, piece, table);
  if (thread_rank() >= job.segments.count) return;

  const i64 begin = job.segments.origin + thread_rank() * job.segments.length;
  const auto length = static_cast<int>(detail::lesser(job.segments.length, job.size - begin));
  const int suspicious = 2 * piece.max_cost + gap;
  auto column = probe_column<Word>::start(piece.rows);
  int cost = piece.rows;
  // Warming up can only overestimate a cost, so what it marks is a true match that a neighbour marks too.
  for (auto at = -static_cast<int>(round_up(piece.rows + piece.max_cost, load_symbols)); at < length;
       at += load_symbols) {
    const auto quads = search::load_symbols_at(text, job.size, begin + at);
    u64 matched = 0;
#pragma unroll
    for (int quad = 0; quad < load_quads; ++quad) {
      const probe_column<Word> before = column;
      int lowest_pair = 2 * max_probe_rows + gap + 1;
#pragma unroll
      for (int i = 0; i < quad_symbols; ++i) {
        column.advance(search::look_up(table, quads[quad], i));
        if (i % gap != gap - 1) continue;
        const int now = column.cost();
        lowest_pair = min(lowest_pair, cost + now);
        cost = now;
      }
      if (lowest_pair <= suspicious) {
        matched |= u64{search::replay_quad(table, quads[quad], before.not_plus, before.minus, piece.max_cost)}
                   << quad * quad_symbols;
      }
    }
    if (matched != 0) mark_candidates(job, begin + at, matched);
  }
}

/// Scans for the `count` probes at `job.probes`, each of which fits in a `Word`.
template <class Word, class Text>
void scan(const Text& text, scan_job job, i64 count, cudaStream_t stream) {
  constexpr i64 max_grid_y = 65535;
  if (count == 0) return;
  i64 misalignment = 0;
  if constexpr (std::is_pointer_v<Text>) {
    misalignment = static_cast<i64>(reinterpret_cast<std::uintptr_t>(text) / sizeof(value_t<Text>) % load_symbols);
  }
  job.segments = scan_segments::over(job.size, misalignment, load_symbols, count, resident_threads());
  for (; count > 0; count -= max_grid_y, job.probes += max_grid_y) {
    const dim3 grid(static_cast<unsigned>(divide_up(job.segments.count, scan_threads)),
                    static_cast<unsigned>(detail::lesser(count, max_grid_y)));
    detail::launch(scan_kernel<Word, Text>, grid, scan_threads, stream, text, job);
  }
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
