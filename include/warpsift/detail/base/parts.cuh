// Deals a block's share of records out to threads, warps and the whole block, by their lengths.
#pragma once

#include <warpsift/detail/base/offsets.cuh>
#include <warpsift/detail/base/packets.cuh>
#include <warpsift/detail/base/scratch.cuh>

namespace warpsift::detail {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int part_threads = 256;

/// Calls `worker.by_thread`, `.by_warp` or `.by_block` with each part of share `blockIdx.x`.
template <class Offsets, class Worker>
__device__ void deal_parts(const record_shares<Offsets>& shares, i64 most_by_thread, i64 most_by_warp, Worker& worker) {
  constexpr int warps = part_threads / warp_lanes;
  __shared__ ::cuda::std::array<u32, warps> long_ones;
  __shared__ ::cuda::std::array<u32, warps> medium_ones;
  const interval mine = shares.records_in(blockIdx.x);
  const unsigned warp = threadIdx.x / warp_lanes;
  for (i64 first = mine.begin; first < mine.end; first += part_threads) {
    i64 length = 0;
    if (first + threadIdx.x < mine.end) {
      const record_part part = shares.part(blockIdx.x, first + threadIdx.x);
      length = part.items.size();
      if (length <= most_by_thread) worker.by_thread(part);
    }
    const u32 beyond_warp = lanes_where(length > most_by_warp);
    const u32 beyond_thread = lanes_where(length > most_by_thread);
    if (threadIdx.x % warp_lanes == 0) {
      long_ones[warp] = beyond_warp;
      medium_ones[warp] = beyond_thread & ~beyond_warp;
    }
    __syncthreads();
    const u32 my_turns = (~0U / ((1U << warps) - 1)) << warp;  // every eighth, so that a few records still spread
    for (int word = 0; word < warps; ++word) {
      const auto part_of = [&](u32 bits) {
        return shares.part(blockIdx.x, first + i64{word} * warp_lanes + ::cuda::std::countr_zero(bits));
      };
      for (u32 bits = medium_ones[word] & my_turns; bits != 0; bits &= bits - 1) worker.by_warp(part_of(bits));
      for (u32 bits = long_ones[word]; bits != 0; bits &= bits - 1) worker.by_block(part_of(bits));
    }
    __syncthreads();
  }
}

/// At most `most` shares. Offsets are checked only under a policy that waits, since the answer has to come back.
template <class Policy, class Offsets>
auto device_shares(const Policy& policy, const records<Offsets>& division, i64 size, i64 most) {
  constexpr i64 least_share = 4096;
  const i64 count = detail::record_count(division);
  auto offsets = detail::unwrap_input(division.first, count + 1);
  if (detail::waits(policy)) {
    cudaStream_t stream = detail::stream_of(policy);
    const scratch memory = detail::allocate_scratch(policy, sizeof(u32), lifetime::call);
    auto* bad = reinterpret_cast<u32*>(memory.get());
    detail::fill_bytes_async(bad, 0, 1, stream);
    detail::check_offsets_async(offsets, count, size, bad, nullptr, stream);
    if (detail::read_back(bad, stream) != 0) throw invalid_argument(bad_offsets_message);
  }
  return record_shares<decltype(offsets)>{offsets, count, size, round_up(divide_up(size + 1, most), least_share)};
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail
