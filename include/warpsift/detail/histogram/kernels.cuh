// The histogram kernels. Blocks count in shared memory, in 32 bits, and add their counts to the caller's at the end.
#pragma once

#include <warpsift/detail/base/parts.cuh>
#include <warpsift/detail/histogram/binners.hpp>

#include <cub/block/block_histogram.cuh>
#include <cuda/atomic>

namespace warpsift::detail::histogram {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int count_threads = 1024;

/// `Counter` is unsigned.
template <class Counter>
__device__ void add_to(Counter* counter, u32 amount) {
  if (amount == 0) return;
  ::cuda::atomic_ref<Counter, ::cuda::thread_scope_device>(*counter).fetch_add(static_cast<Counter>(amount),
                                                                               ::cuda::memory_order_relaxed);
}

/// The sum of a bin's `1 << copy_bits` copies, read in a skewed order so that a warp's threads use different banks.
__device__ inline u32 add_copies(const u32* counts, u32 bin, int copy_bits) {
  u32 total = 0;
  for (u32 i = 0; i < 1U << copy_bits; ++i) total += counts[bin << copy_bits | ((i + bin) & ((1U << copy_bits) - 1))];
  return total;
}

/// With a copy of the 256 counts for each lane, a warp never meets in a bank, whatever the bytes are.
/// `clear` asks a grid of one block to zero the counters first.
template <class Iterator, class Binner, class Counter>
__global__ void __launch_bounds__(count_threads, 1)
    count_bytes_kernel(Iterator first, i64 size, Binner binner, Counter* out, bool clear) {
  __shared__ ::cuda::std::array<u32, std::size_t{256} * warp_lanes> counts;
  for (unsigned i = threadIdx.x; i < 256 * warp_lanes; i += count_threads) counts[i] = 0;
  if (clear && threadIdx.x < binner.count) out[threadIdx.x] = 0;
  __syncthreads();
  u32* mine = &counts[threadIdx.x % warp_lanes];
  detail::visit<2>(
      first, {0, size}, team::grid(count_threads),
      [&](value_t<Iterator> byte) { atomicAdd(mine + i64{static_cast<u8>(byte)} * warp_lanes, 1); },
      [&](const uint4& packet) {
        detail::for_each_in_packet<u32>(packet, [&](u32 word) {
#pragma unroll
          for (int i = 0; i < 4; ++i) {  // the dot product picks a byte and scales it to an address in one step
            const u32 offset = __dp4a(word, u32{sizeof(u32) * warp_lanes} << 8 * i, 0U);
            atomicAdd(reinterpret_cast<u32*>(reinterpret_cast<char*>(mine) + offset), 1);
          }
        });
      });
  __syncthreads();
  if (threadIdx.x >= 256) return;
  const u32 bin = binner(static_cast<value_t<Iterator>>(threadIdx.x));
  if (bin < binner.count) histogram::add_to(out + bin, add_copies(counts.data(), threadIdx.x, 5));
}

/// Each block counts the `slab` bins from `blockIdx.y * slab`, in as many copies as fit.
template <class Iterator, class Binner, class Counter>
__global__ void __launch_bounds__(count_threads, 1)
    count_slab_kernel(Iterator first, i64 size, Binner binner, Counter* out, u32 slab, int copy_bits) {
  extern __shared__ u32 slab_counts[];  // NOLINT(modernize-avoid-c-arrays)
  const u32 first_bin = blockIdx.y * slab;
  const u32 bins = detail::lesser(slab, binner.count - first_bin);
  for (unsigned i = threadIdx.x; i < bins << copy_bits; i += count_threads) slab_counts[i] = 0;
  __syncthreads();
  u32* mine = slab_counts + (threadIdx.x & ((1U << copy_bits) - 1));
  detail::visit<2>(first, {0, size}, team::grid(count_threads), [&](value_t<Iterator> sample) {
    const u32 bin = binner(sample) - first_bin;
    if (bin < bins) atomicAdd(mine + (bin << copy_bits), 1);
  });
  __syncthreads();
  for (u32 bin = threadIdx.x; bin < bins; bin += count_threads) {
    histogram::add_to(out + first_bin + bin, add_copies(slab_counts, bin, copy_bits));
  }
}

/// Adds to the counters themselves. A run of one bin is added at once, so that constant data does not queue up.
template <int InFlight, class Iterator, class Binner, class Counter>
__device__ void count_in_place(const Iterator& first, interval range, team crew, const Binner& binner, Counter* out) {
  u32 last = binner.count;
  u32 run = 0;
  detail::visit<InFlight>(first, range, crew, [&](value_t<Iterator> sample) {
    const u32 bin = binner(sample);
    if (bin != last) {
      if (last < binner.count) histogram::add_to(out + last, run);
      last = bin;
      run = 0;
    }
    ++run;
  });
  if (last < binner.count) histogram::add_to(out + last, run);
}

template <class Iterator, class Binner, class Counter>
__global__ void __launch_bounds__(count_threads)
    count_in_place_kernel(Iterator first, i64 size, Binner binner, Counter* out) {
  histogram::count_in_place<1>(first, {0, size}, team::grid(count_threads), binner, out);
}

template <class Iterator, class Binner, class Counter>
struct part_counter {
  static constexpr u32 shared_bins = 1024;
  static constexpr int warps = part_threads / warp_lanes;
  using bins = ::cuda::std::array<u32, shared_bins + 1>;

  const Iterator& first;
  const Binner& binner;
  Counter* out;
  bins& warp_counts;  ///< zero between parts
  bins& block_counts;

  __device__ void by_thread(const record_part& part) const { in_place(part, team::thread()); }

  __device__ void by_warp(const record_part& part) const {
    if (binner.count > shared_bins) return in_place(part, team::warp());
    detail::visit<1>(first, part.items, team::warp(),
                     [&](value_t<Iterator> sample) { atomicAdd(&warp_counts[binner(sample)], 1); });
    __syncwarp();
    flush(part, team::warp(), warp_counts);
    __syncwarp();
  }

  __device__ void by_block(const record_part& part) const {
    constexpr int items = packet_items<value_t<Iterator>>;
    using counter = cub::BlockHistogram<u32, part_threads, items, shared_bins + 1, cub::BLOCK_HISTO_ATOMIC>;
    __shared__ typename counter::TempStorage storage;
    if (binner.count > shared_bins) return in_place(part, team::block(part_threads));
    detail::visit<4>(
        first, part.items, team::block(part_threads),
        [&](value_t<Iterator> sample) { atomicAdd(&block_counts[binner(sample)], 1); },
        [&](const uint4& packet) {  // the atomic form has no barrier, so it serves a ragged last tile too
          u32 found[items];         // NOLINT(modernize-avoid-c-arrays)
          int next = 0;
          // NOLINTNEXTLINE(modernize-avoid-c-arrays)
          detail::for_each_in_packet<value_t<Iterator>>(packet, [&](auto sample) { found[next++] = binner(sample); });
          counter(storage).Composite(found, block_counts.data());
        });
    __syncthreads();
    flush(part, team::block(part_threads), block_counts);
    __syncthreads();
  }

 private:
  __device__ void in_place(const record_part& part, team crew) const {
    histogram::count_in_place<1>(first, part.items, crew, binner, out + part.record * binner.count);
  }

  __device__ void flush(const record_part& part, team crew, bins& counts) const {
    for (auto bin = static_cast<u32>(crew.rank); bin < binner.count; bin += static_cast<u32>(crew.size)) {
      histogram::add_to(out + part.record * binner.count + bin, counts[bin]);
      counts[bin] = 0;
    }
  }
};

template <class Iterator, class Offsets, class Binner, class Counter>
__global__ void __launch_bounds__(part_threads)
    count_records_kernel(Iterator first, record_shares<Offsets> shares, Binner binner, Counter* out) {
  using worker = part_counter<Iterator, Binner, Counter>;
  __shared__ ::cuda::std::array<typename worker::bins, worker::warps + 1> counts;
  for (auto& each : counts) {
    for (unsigned bin = threadIdx.x; bin <= worker::shared_bins; bin += part_threads) each[bin] = 0;
  }
  __syncthreads();
  worker counter{first, binner, out, counts[threadIdx.x / warp_lanes], counts[worker::warps]};
  detail::deal_parts(shares, 16, 16384, counter);
}

template <class Counter, class Output>
__global__ void copy_counts_kernel(const Counter* from, i64 size, Output to, counting how) {
  for (i64 i = thread_rank(); i < size; i += thread_count()) {
    const u64 before = how == counting::add ? static_cast<u64>(detail::element(to, i)) : 0;
    detail::store(to, i, static_cast<value_t<Output>>(before + from[i]));
  }
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::histogram
