// The device's engine for 32 probes at a time: each thread takes them through one segment, a probe in each bit.
#pragma once

#include <warpsift/detail/search/core/sliced.hpp>
#include <warpsift/detail/search/device/scan_job.cuh>
#include <warpsift/detail/search/plan/device_costs.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// The rows are unrolled, so there is a kernel for each of a few heights.
constexpr int padded_rows(int rows) { return rows > 24 ? max_sliced_rows : detail::greater(16, (rows + 3) / 4 * 4); }

struct sliced_view {
  const sliced_group* groups;
  const u32* table;
  const u8* class_of_byte;
  int classes;
};

template <int Rows, class Text>
__global__ void __launch_bounds__(scan_threads, 2) sliced_kernel(Text text, const scan_job job, const sliced_view all) {
  constexpr int bits = counter_bits_for(Rows);
  constexpr int stride = Rows / 4 | 1;  // odd, so that the four bases lie in different banks
  __shared__ ::cuda::std::array<uint4, std::size_t{scan_threads} * stride> by_byte;
  const sliced_group group = all.groups[blockIdx.y];
  const u32* table = all.table + group.table;
  for (int row = 0; row < Rows; ++row) {
    reinterpret_cast<u32*>(&by_byte[threadIdx.x * stride])[row] = table[all.class_of_byte[threadIdx.x] * Rows + row];
  }
  __syncthreads();
  if (thread_rank() >= job.segments.count) return;

  ::cuda::std::array<net_deltas, Rows> down;
  ::cuda::std::array<u32, bits> counter;
#pragma unroll
  for (int row = 0; row < Rows; ++row) down[row] = {table[group.used_rows(all.classes) + row], 0};
#pragma unroll
  for (int bit = 0; bit < bits; ++bit) counter[bit] = table[group.counters(all.classes) + bit];

  const i64 begin = job.segments.origin + thread_rank() * job.segments.length;
  const auto length = static_cast<int>(detail::lesser(job.segments.length, job.ends.end - begin));
  for (auto at = -static_cast<int>(round_up(group.warm_up, quad_symbols)); at < length; at += quad_symbols) {
    uint4 quad = search::quad_at(text, job.size, begin + at);
    u32 matched = 0;
#pragma unroll 1
    for (int word = 0; word < 4; ++word, quad = {quad.y, quad.z, quad.w, 0}) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const uint4* rows = &by_byte[__dp4a(quad.x, u32{stride} << 8 * i, 0U)];
        net_deltas across{};
#pragma unroll
        for (int row = 0; row < Rows; row += 4) {
          const uint4 differ = rows[row / 4];
          search::advance_cell(differ.x, down[row], across);
          search::advance_cell(differ.y, down[row + 1], across);
          search::advance_cell(differ.z, down[row + 2], across);
          search::advance_cell(differ.w, down[row + 3], across);
        }
        search::count_delta<bits>(across.split(), counter.data());
        matched |= counter[bits - 1];
      }
    }
    for (; matched != 0 && at >= 0; matched &= matched - 1) {
      job.candidates.mark(job.probes[group.first_probe + ::cuda::std::countr_zero(matched)],
                          {begin + at, begin + at + quad_symbols});
    }
  }
}

/// Scans for the `count` groups of `rows` rows at `view.groups`.
template <class Text>
void scan_sliced(const Text& text, scan_job job, const sliced_view& view, int rows, i64 count, cudaStream_t stream) {
  const ::cuda::std::array kernels{sliced_kernel<16, Text>, sliced_kernel<20, Text>, sliced_kernel<24, Text>,
                                   sliced_kernel<max_sliced_rows, Text>};
  const auto kernel = kernels[static_cast<std::size_t>(detail::lesser(3, rows / 4 - 4))];
  job.segments = search::segments_for(text, job.ends, quad_symbols, count);
  for_each_grid(divide_up(job.segments.count, scan_threads), count, [&](dim3 grid, i64 first) {
    detail::launch(kernel, grid, scan_threads, stream, text, job,
                   sliced_view{view.groups + first, view.table, view.class_of_byte, view.classes});
  });
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
