// From an unordered list of sites to hits in order, with their CIGARs packed, on the device.
#pragma once

#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/search/compile.hpp>
#include <warpsift/detail/search/device/resolve.cuh>

#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_scan.cuh>

#include <limits>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int order_threads = 128;
inline constexpr i64 few_hits = 2048;
inline constexpr i64 unused_slot = std::numeric_limits<i64>::max();  // as a start, it sorts after every hit

struct in_result_order {
  __host__ __device__ bool operator()(const placed_hit& a, const placed_hit& b) const { return a < b; }
};

struct runs_of {
  __host__ __device__ i64 operator()(const placed_hit& placed) const { return placed.runs; }
};

/// The arrays that ordering needs. All `slots` are sorted, used or not, because the host may not know the count.
struct order_job {
  i64 slots;
  i64 runs_per_hit;  ///< zero without traceback
  i64 trace_threads;
  u64* trace_memory;
  placed_hit* placed;
  cigar_run* unordered_runs;
  i64* cigar_offsets;
  hit* hits;
  cigar_run* runs;  ///< follow the hits
  u8* cub_memory;
  std::size_t cub_bytes;
  search_state* posted;  ///< if not null, gets a copy of the state, and too many hits are not traced at all

  order_job() = default;

  order_job(const compiled_search& search, i64 slot_count, carver& memory)
      : order_job(search, slot_count, memory, memory) {}

  order_job(const compiled_search& search, i64 slot_count, carver& memory, carver& results)
      : slots(slot_count),
        runs_per_hit(search.runs_per_hit()),
        trace_threads(threads_for(slots, search.trace_words())),
        trace_memory(memory.take<u64>(trace_threads * search.trace_words())),
        placed(memory.take<placed_hit>(slots)),
        unordered_runs(memory.take<cigar_run>(slots * runs_per_hit)),
        cigar_offsets(memory.take<i64>(slots)),
        hits(results.take<hit>(slots)),
        runs(results.take<cigar_run>(slots * runs_per_hit)),
        cub_memory(nullptr),
        cub_bytes(0),
        posted(nullptr) {
    if (slots <= few_hits) return;
    cub_bytes = detail::greater(sort(nullptr), add_up_runs(nullptr));
    cub_memory = memory.take<u8>(static_cast<i64>(cub_bytes));
  }

  // As CUB's own calls do, these two only return the bytes they need while `cub_memory` is null.
  std::size_t sort(cudaStream_t stream) const {
    std::size_t bytes = cub_bytes;
    check(cub::DeviceMergeSort::SortKeys(cub_memory, bytes, placed, slots, in_result_order{}, stream), "sorting hits");
    return bytes;
  }

  std::size_t add_up_runs(cudaStream_t stream) const {
    std::size_t bytes = cub_bytes;
    const auto counts = thrust::make_transform_iterator(placed, runs_of{});
    check(cub::DeviceScan::ExclusiveSum(cub_memory, bytes, counts, cigar_offsets, slots, stream), "packing CIGARs");
    return bytes;
  }

 private:
  /// Whole blocks, or one smaller block.
  static i64 threads_for(i64 slots, i64 words) {
    constexpr i64 memory_words = (i64{512} << 20) / 8;
    if (slots == 0) return 0;
    const i64 most = detail::clamped<i64>(memory_words / (words + 1), 1, resident_threads() / 2);
    if (slots <= order_threads || most <= order_threads)
      return detail::lesser(slots, detail::lesser<i64>(most, order_threads));
    return detail::lesser(round_up(slots, order_threads), most / order_threads * order_threads);
  }
};

template <class Text>
__global__ void __launch_bounds__(order_threads) trace_kernel(Text text, const resolve_job found, const order_job job) {
  const workspace memory{job.trace_memory + thread_rank(), thread_count()};
  auto count = static_cast<i64>(found.state->found);
  if (job.posted != nullptr && count > job.slots) count = 0;
  for (i64 slot = thread_rank(); slot < job.slots; slot += thread_count()) {
    placed_hit placed{unused_slot, 0, 0, 0, 0, 0};
    if (slot < count) {
      const site place = found.sites[slot];
      placed = job.runs_per_hit == 0 ? placed_at(place, found.set, 1)
                                     : search::trace(text, found.layout, found.set, place, memory, job.unordered_runs,
                                                     slot * job.runs_per_hit);
    }
    job.placed[slot] = placed;
  }
}

template <class = void>
__global__ void __launch_bounds__(order_threads) finish_kernel(const resolve_job found, const order_job job) {
  for (i64 slot = thread_rank(); slot < job.slots; slot += thread_count()) {
    const placed_hit placed = job.placed[slot];
    if (placed.start == unused_slot) return;
    const i64 offset = job.cigar_offsets[slot];
    job.hits[slot] = finished(placed, found.layout, found.set, offset);
    for (u32 i = 0; i < placed.runs; ++i) job.runs[offset + i] = job.unordered_runs[placed.slot + i];
  }
}

/// For a few hits, in place of a sort, a prefix sum and `finish_kernel`: a warp compares its hit with all others.
template <class = void>
__global__ void __launch_bounds__(order_threads) rank_kernel(const resolve_job found, const order_job job) {
  if (job.posted != nullptr && thread_rank() == 0) *job.posted = *found.state;
  const i64 slot = thread_rank() / warp_lanes;
  if (slot >= job.slots || job.placed[slot].start == unused_slot) return;
  const placed_hit placed = job.placed[slot];
  const unsigned lane = threadIdx.x % warp_lanes;
  u64 before = 0;  // hits in the low half, and their runs in the high one
#pragma unroll 4
  for (i64 i = lane; i < job.slots; i += warp_lanes) {
    const placed_hit other = job.placed[i];
    if (other < placed) before += u64{other.runs} << 32 | 1;
  }
  for (int apart = 1; apart < warp_lanes; apart *= 2) before += __shfl_xor_sync(all_lanes, before, apart);
  const auto offset = static_cast<i64>(before >> 32);
  if (lane == 0) job.hits[static_cast<u32>(before)] = finished(placed, found.layout, found.set, offset);
  for (u32 i = lane; i < placed.runs; i += warp_lanes) job.runs[offset + i] = job.unordered_runs[placed.slot + i];
}

template <class Text>
void order_hits(const Text& text, const resolve_job& found, const order_job& job, cudaStream_t stream) {
  if (job.slots == 0) return;
  const auto threads = static_cast<unsigned>(detail::lesser<i64>(job.trace_threads, order_threads));
  detail::launch(trace_kernel<Text>, static_cast<unsigned>(job.trace_threads / threads), threads, stream, text, found,
                 job);
  if (job.slots <= few_hits) {
    const auto blocks = static_cast<unsigned>(divide_up(job.slots * warp_lanes, order_threads));
    detail::launch(rank_kernel<>, blocks, order_threads, stream, found, job);
    return;
  }
  job.sort(stream);
  job.add_up_runs(stream);
  detail::launch(finish_kernel<>, grid_for(job.slots, order_threads), order_threads, stream, found, job);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
