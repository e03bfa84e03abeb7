// Sums on the device, each in one launch.
#pragma once

#include <warpsift/detail/base/parts.cuh>
#include <warpsift/detail/sum/core.hpp>
#include <warpsift/detail/sum/meeting.cuh>

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

namespace warpsift::detail::sum {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int sum_threads = 512;
inline constexpr int loads_in_flight = 4;

/// The sum of a packet's items. Dot products with ones add the bytes or halves of a word in one instruction.
template <class Total, class Item>
__device__ __forceinline__ Total packet_total(const uint4& packet) {
  if constexpr (std::is_same_v<Total, u64> && std::is_integral_v<Item> && sizeof(Item) <= 2) {
    using word = std::conditional_t<std::is_signed_v<Item>, int, unsigned>;
    word total = 0;
    detail::for_each_in_packet<word>(packet, [&](word items) {
      total = sizeof(Item) == 1 ? __dp4a(items, word{0x01010101}, total) : __dp2a_lo(items, word{0x0101}, total);
    });
    return static_cast<u64>(total);
  } else {
    Total total{};
    detail::for_each_in_packet<Item>(packet, [&](Item item) { total = total + sum::as_total<Total>(item); });
    return total;
  }
}

/// This thread's part of a team's sum.
template <class Total, int InFlight, class Iterator>
__device__ __forceinline__ Total thread_total(const Iterator& first, interval range, team crew) {
  Total total{};
  detail::visit<InFlight>(
      first, range, crew, [&](const value_t<Iterator>& item) { total = total + sum::as_total<Total>(item); },
      [&](const auto& packet) { total = total + sum::packet_total<Total, value_t<Iterator>>(packet); });
  return total;
}

/// Valid in thread 0. The block must synchronise before the next call.
template <int Threads, class Total>
__device__ Total block_total(Total mine) {
  using reduce = cub::BlockReduce<Total, Threads>;
  __shared__ typename reduce::TempStorage storage;
  return reduce(storage).Sum(mine);
}

/// For a range that one block adds up sooner than several could meet.
template <int Threads, class Result, class Iterator, class Output>
__global__ void __launch_bounds__(Threads) small_sum_kernel(Iterator first, int size, Output out) {
  const auto total = sum::block_total<Threads>(
      sum::thread_total<total_t<Result>, loads_in_flight>(first, {0, size}, team::block(Threads)));
  if (threadIdx.x == 0) detail::store(out, 0, static_cast<Result>(total));
}

template <class Result, class Iterator, class Output>
__global__ void __launch_bounds__(sum_threads) sum_kernel(Iterator first, i64 size, Output out, u64 key) {
  using total_type = total_t<Result>;
  meeting blocks(key);
  const auto mine = sum::thread_total<total_type, loads_in_flight>(first, {0, size}, team::grid(sum_threads));
  auto* partials = reinterpret_cast<total_type*>(blocks.enter().partials.data());
  total_type total = sum::block_total<sum_threads>(mine);
  if (threadIdx.x == 0) partials[blockIdx.x] = total;
  if (!blocks.arrive()) return;
  total = {};
  for (unsigned block = threadIdx.x; block < gridDim.x; block += sum_threads) total = total + partials[block];
  total = sum::block_total<sum_threads>(total);
  if (threadIdx.x == 0) detail::store(out, 0, static_cast<Result>(total));
  blocks.leave();
}

template <class Result, class Iterator, class Output>
void enqueue_sum(const Iterator& first, i64 size, const Output& out, cudaStream_t stream) {
  constexpr i64 few_threads = 128;
  constexpr i64 thread_items = i64{loads_in_flight} * packet_items<value_t<Iterator>>;
  constexpr i64 most_blocks = room_bytes / i64{sizeof(total_t<Result>)};
  if (size <= few_threads * thread_items) {
    detail::launch(small_sum_kernel<few_threads, Result, Iterator, Output>, 1, few_threads, stream, first,
                   static_cast<int>(size), out);
  } else if (size <= i64{2} * sum_threads * thread_items) {
    detail::launch(small_sum_kernel<sum_threads, Result, Iterator, Output>, 1, sum_threads, stream, first,
                   static_cast<int>(size), out);
  } else {
    const auto kernel = sum_kernel<Result, Iterator, Output>;
    const i64 wanted = detail::lesser(divide_up(size, sum_threads * thread_items), most_blocks);
    detail::launch(kernel, detail::blocks_for(kernel, sum_threads, wanted), sum_threads, stream, first, size, out,
                   next_meeting_key());
  }
}

template <class Result, class Iterator, class Output>
struct part_adder {
  using total_type = total_t<Result>;

  const Iterator& first;
  const Output& out;
  share_ends<total_type>& ends;

  __device__ void by_thread(const record_part& part) const {
    sum::keep_part<Result>(part, sum::thread_total<total_type, 1>(first, part.items, team::thread()), out, ends);
  }

  __device__ void by_warp(const record_part& part) const {
    using reduce = cub::WarpReduce<total_type>;
    __shared__ ::cuda::std::array<typename reduce::TempStorage, part_threads / warp_lanes> storage;
    const total_type total = reduce(storage[threadIdx.x / warp_lanes])
                                 .Sum(sum::thread_total<total_type, 2>(first, part.items, team::warp()));
    if (threadIdx.x % warp_lanes == 0) sum::keep_part<Result>(part, total, out, ends);
  }

  __device__ void by_block(const record_part& part) const {
    const total_type total = sum::block_total<part_threads>(
        sum::thread_total<total_type, 2 * loads_in_flight>(first, part.items, team::block(part_threads)));
    if (threadIdx.x == 0) sum::keep_part<Result>(part, total, out, ends);
    __syncthreads();
  }
};

template <class Result, class Iterator, class Offsets, class Output>
__global__ void __launch_bounds__(part_threads)
    record_sums_kernel(Iterator first, record_shares<Offsets> shares, Output out, u64 key) {
  constexpr i64 per_packet = packet_items<value_t<Iterator>>;
  meeting blocks(key);
  auto* ends = reinterpret_cast<share_ends<total_t<Result>>*>(blocks.enter().partials.data());
  part_adder<Result, Iterator, Output> adder{first, out, ends[blockIdx.x]};
  detail::deal_parts(shares, 16 * per_packet, 2048 * per_packet, adder);
  if (!blocks.arrive()) return;
  for (i64 share = threadIdx.x; share < gridDim.x; share += part_threads)
    sum::join_parts<Result>(shares, share, ends, out);
  blocks.leave();
}

template <class Result, class Policy, class Iterator>
Result whole(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size) {
  return detail::fetch_result<Result>(
      policy, [&](Result* out) { sum::enqueue_sum<Result>(first, size, out, detail::stream_of(policy)); });
}

template <class Result, class Policy, class Iterator, class Output>
void whole_into(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size, const Output& out) {
  sum::enqueue_sum<Result>(first, size, out, detail::stream_of(policy));
  detail::finish_call(policy);
}

template <class Result, class Policy, class Iterator, class Offsets, class Output>
void by_record(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size,
               const records<Offsets>& division, const Output& out) {
  const auto kernel = record_sums_kernel<Result, Iterator, decltype(detail::unwrap_input(division.first, 0)), Output>;
  constexpr i64 most_blocks = room_bytes / i64{sizeof(share_ends<total_t<Result>>)};
  const auto shares =
      detail::device_shares(policy, division, size, detail::blocks_for(kernel, part_threads, most_blocks));
  detail::launch(kernel, static_cast<unsigned>(shares.shares()), part_threads, detail::stream_of(policy), first, shares,
                 out, next_meeting_key());
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::sum
