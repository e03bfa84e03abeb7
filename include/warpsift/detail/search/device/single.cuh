// The device's engine for a probe at a time: each thread runs Myers' recurrence over one segment of the text.
#pragma once

#include <warpsift/detail/search/device/scan_job.cuh>

#include <cuda/std/array>
#include <cuda/std/bit>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int load_quads = 4;  // a thread loads whole sectors, since its neighbours read far away
inline constexpr int load_symbols = load_quads * quad_symbols;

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
  const u32 word = ::cuda::std::array<u32, 4>{quad.x, quad.y, quad.z, quad.w}[i / 4];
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

template <class Word>
__device__ void build_match_table(const scan_job& job, const probe& piece, Word* table) {
  Word matches = ~Word{0};
  for (int row = 0; row < piece.rows; ++row) {
    const bool accepts = job.rule.accepts(job.probe_rows[piece.first_row + row], static_cast<u8>(threadIdx.x));
    matches = matches >> 1 | static_cast<Word>(accepts) << (8 * sizeof(Word) - 1);
  }
  table[threadIdx.x] = matches;
  __syncthreads();
}

/// The cost is read only every `gap` symbols. It moves by at most one a symbol, so two readings bound it in between,
/// and the rare quad that might hold a match is replayed exactly.
template <class Word, class Text>
__global__ void __launch_bounds__(scan_threads) scan_kernel(Text text, const scan_job job, const probe* probes) {
  constexpr int gap = 4;
  __shared__ Word table[scan_threads];  // NOLINT(modernize-avoid-c-arrays)
  const probe piece = probes[blockIdx.y];
  search::build_match_table(job, piece, table);
  if (thread_rank() >= job.segments.count) return;

  const i64 begin = job.segments.origin + thread_rank() * job.segments.length;
  const auto length = static_cast<int>(detail::lesser(job.segments.length, job.ends.end - begin));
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
    if (matched == 0) continue;
    job.candidates.mark(probes[blockIdx.y],
                        {begin + at + ::cuda::std::countr_zero(matched), begin + at + ::cuda::std::bit_width(matched)});
  }
}

/// Scans for the `count` probes at `job.probes`, each of which fits in a `Word`.
template <class Word, class Text>
void scan_singly(const Text& text, scan_job job, i64 count, cudaStream_t stream) {
  job.segments = search::segments_for(text, job.ends, load_symbols, count);
  for_each_grid(divide_up(job.segments.count, scan_threads), count, [&](dim3 grid, i64 first) {
    detail::launch(scan_kernel<Word, Text>, grid, scan_threads, stream, text, job, job.probes + first);
  });
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
