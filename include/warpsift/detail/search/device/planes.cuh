// The device's engine for a probe at a time on a prepared DNA text, bit-sliced across the text's stripes.
#pragma once

#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/search/core/sliced.hpp>
#include <warpsift/detail/search/core/stripes.hpp>
#include <warpsift/detail/search/device/scan_job.cuh>

#include <utility>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int plane_threads = 128;

template <class = void>
__global__ void __launch_bounds__(scan_threads)
    stripe_kernel(const u8* text, i64 size, stripe_layout layout, uint4* out) {
  __shared__ ::cuda::std::array<u8, scan_threads> bases;
  bases[threadIdx.x] = static_cast<u8>(bases_of(static_cast<char>(threadIdx.x)));
  __syncthreads();
  for (i64 i = thread_rank(); i < layout.segments * layout.quads; i += thread_count()) {
    const i64 segment = i / layout.quads;
    const auto quad = static_cast<int>(i % layout.quads);
    ::cuda::std::array<u32, 4> low{};
    ::cuda::std::array<u32, 4> high{};
    for (int stripe = 0; stripe < stripe_layout::stripes; ++stripe) {
#pragma unroll
      for (int column = 0; column < 4; ++column) {
        const i64 at = layout.position_of(stripe, segment, quad) + column;
        const u32 base = stand_in_base(at >= 0 && at < size ? bases[text[at]] : 0, at);
        low[column] |= (base & 1) << stripe;
        high[column] |= (base >> 1) << stripe;
      }
    }
    out[layout.vector_of(segment, quad)] = {low[0], low[1], low[2], low[3]};
    out[layout.vector_of(segment, quad) + 32] = {high[0], high[1], high[2], high[3]};
  }
}

/// One thread's mismatches in four columns, for each set of bases that a row may allow. They pass through shared
/// memory because a row's choice among them is known only at run time.
class mismatch_table {
 public:
  using storage = ::cuda::std::array<uint4, std::size_t{15} * plane_threads>;

  __device__ explicit mismatch_table(storage& room) : own_(room.data() + threadIdx.x) { slot(15) = {}; }

  __device__ const uint4* for_row(unsigned bases) {
    if (__popc(bases) > 1 && bases != 15) degenerate_ |= 1U << bases;
    return &slot(bases);
  }

  __device__ void fill(const uint4& low, const uint4& high) {
#pragma unroll
    for (unsigned base = 0; base < 4; ++base) fill(1U << base, low, high);
#pragma unroll 1
    for (u32 left = degenerate_; left != 0; left &= left - 1) fill(::cuda::std::countr_zero(left), low, high);
  }

 private:
  __device__ uint4& slot(unsigned bases) {
    const unsigned at = (bases - 1) * plane_threads;
    return own_[at];
  }

  __device__ __forceinline__ void fill(unsigned bases, const uint4& low, const uint4& high) {
    const ::cuda::std::array<u32, 4> refused{(bases & 1) - 1, (bases >> 1 & 1) - 1, (bases >> 2 & 1) - 1,
                                             (bases >> 3) - 1};
    slot(bases) = {by_code(low.x, high.x, refused), by_code(low.y, high.y, refused), by_code(low.z, high.z, refused),
                   by_code(low.w, high.w, refused)};
  }

  uint4* own_;
  u32 degenerate_ = 0;
};

template <int Rows>
__global__ void __launch_bounds__(plane_threads)
    planes_kernel(const uint4* planes, const stripe_layout layout, const scan_job job, const probe* probes) {
  constexpr int bits = counter_bits_for(Rows);
  constexpr int mark_quads = 4;
  __shared__ mismatch_table::storage room;
  const i64 segment = thread_rank() + 1;
  if (segment >= layout.segments) return;
  const probe& piece = probes[blockIdx.y];
  mismatch_table table(room);
  ::cuda::std::array<const uint4*, Rows> rows;
  ::cuda::std::array<net_deltas, Rows> down;
#pragma unroll
  for (int row = 0; row < Rows; ++row) {  // spare rows, at the top, match everything and cost nothing
    const int own = row - Rows + piece.rows;
    rows[row] = table.for_row(own < 0 ? 15 : job.probe_rows[piece.first_row + own]);
    down[row] = {own < 0 ? 0 : ~0U, 0};
  }
  ::cuda::std::array<u32, bits> counter;
#pragma unroll
  for (int bit = 0; bit < bits; ++bit)
    counter[bit] = 0 - static_cast<u32>((piece.rows - piece.max_cost - 1) >> bit & 1);

  const int warm_up = detail::greater(1, piece.rows + piece.max_cost - 1);
  int quad = -static_cast<int>(divide_up(warm_up, stripe_layout::quad_columns));
  const uint4* next = planes + layout.vector_of(segment - 1, layout.quads + quad);
  const uint4* const first = planes + layout.vector_of(segment, 0);
  uint4 low = __ldg(next);
  uint4 high = __ldg(next + 32);
  u32 matched = 0;
#pragma unroll 1
  while (quad < layout.quads) {
    table.fill(low, high);
    next = ++quad == 0 ? first : next + 64;
    if (quad < layout.quads) {
      low = __ldg(next);
      high = __ldg(next + 32);
    }
    ::cuda::std::array<net_deltas, 4> across{};
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      const uint4 differ = *rows[row];
      search::advance_cell(differ.x, down[row], across[0]);
      search::advance_cell(differ.y, down[row], across[1]);
      search::advance_cell(differ.z, down[row], across[2]);
      search::advance_cell(differ.w, down[row], across[3]);
    }
#pragma unroll
    for (int column = 0; column < 4; ++column) {
      search::count_delta<bits>(across[column].split(), counter.data());
      matched |= counter[bits - 1];
    }
    if (quad % mark_quads != 0) continue;
    for (; matched != 0; matched &= matched - 1) {
      const i64 end = layout.position_of(::cuda::std::countr_zero(matched), segment, quad);
      if (quad > 0) job.candidates.mark(piece, {end - i64{mark_quads} * stripe_layout::quad_columns, end});
    }
  }
}

template <class Unused>
class striped_planes final : public text_planes {
 public:
  /// `text` is on the device. Waits for the policy's stream.
  template <class Policy>
  striped_planes(const Policy& policy, const u8* text, i64 size)
      : layout_(stripe_layout::over(size,
                                    detail::resident_blocks(planes_kernel<usual_rows>, plane_threads) * plane_threads)),
        memory_(detail::allocate_scratch(policy, layout_.vectors() * i64{sizeof(uint4)}, lifetime::object)) {
    detail::launch(stripe_kernel<Unused>, grid_for(layout_.segments * layout_.quads, scan_threads), scan_threads,
                   detail::stream_of(policy), text, size, layout_, planes());
    synchronize(detail::stream_of(policy));
  }

  void scan(const scan_job& job, std::size_t height, i64 count, cudaStream_t stream) const override {
    const auto kernel = kernels(std::make_index_sequence<heights.size()>())[height];
    for_each_grid(divide_up(layout_.segments - 1, plane_threads), count, [&](dim3 grid, i64 first) {
      detail::launch(kernel, grid, plane_threads, stream, planes(), layout_, job, job.probes + first);
    });
  }

 private:
  static constexpr int usual_rows = 16;

  template <std::size_t... Height>
  static auto kernels(std::index_sequence<Height...> /*all*/) {
    return ::cuda::std::array{planes_kernel<heights[Height]>...};
  }

  [[nodiscard]] uint4* planes() const { return reinterpret_cast<uint4*>(memory_.get()); }

  stripe_layout layout_;
  scratch memory_;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
