// Addition on the device in one pass. Ballots carry within a tile; between tiles, each publishes whether it generates,
// stops or propagates a carry, and looks back to the nearest that does not propagate.
#pragma once

#include <warpsift/detail/base/packets.cuh>
#include <warpsift/detail/bigint/words.hpp>

#include <cuda/std/array>

namespace warpsift::detail::bigint {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int add_threads = 128;
inline constexpr int add_rounds = 8;  ///< times the warps, 32: one more ballot covers the tile
inline constexpr i64 add_tile = i64{add_threads} * add_rounds;

enum tile_status : u8 { unknown, propagates, stops, generates };

/// For one warp. Each lane reads eight tiles at a time, so a carry that runs the whole length keeps up with the loads.
/// `statuses` is aligned to eight. Earlier blocks have started, and each publishes before it waits.
__device__ inline bool carry_into_tile(const u8* statuses, i64 tile, bool first_carry) {
  constexpr u64 ones = 0x0101010101010101;
  const auto lane = static_cast<int>(threadIdx.x % warp_lanes);
  for (i64 top = tile / 8; top >= 0;) {
    const i64 group = top - lane;
    u64 seen = group < 0 ? ones : *(reinterpret_cast<const volatile u64*>(statuses) + group);
    u64 deciding = seen ^ ones;  // the bytes that are not `propagates`
    if (group == tile / 8) deciding &= (u64{1} << tile % 8 * 8) - 1;
    const u32 lanes = lanes_where(deciding != 0);
    if (lanes == 0) {
      top -= warp_lanes;
      continue;
    }
    seen >>= (::cuda::std::bit_width(deciding | 1) - 1) / 8 * 8;
    const u32 nearest = __shfl_sync(all_lanes, static_cast<u32>(seen & 0xff), ::cuda::std::countr_zero(lanes));
    if (nearest != unknown) return nearest == generates;
  }
  return first_carry;
}

/// The last tile writes `carry out != first_carry`, which is the carry of a sum and the borrow of a difference.
template <class Source, class Output, class Carry>
__global__ void __launch_bounds__(add_threads)
    add_kernel(Source source, word_view<Output> out, u8* statuses, bool first_carry, Carry carry_out) {
  __shared__ ::cuda::std::array<u32, warp_lanes> generated;
  __shared__ ::cuda::std::array<u32, warp_lanes> propagated;
  __shared__ u32 carries;
  const unsigned lane = threadIdx.x % warp_lanes;
  const i64 first = blockIdx.x * add_tile + threadIdx.x;
  const i64 end = (blockIdx.x + 1) * add_tile;
  const auto part_of = [&](int round) { return round * (add_threads / warp_lanes) + threadIdx.x / warp_lanes; };

  ::cuda::std::array<u64, add_rounds> sums;
  const auto add_words = [&](const auto& read) {
    ::cuda::std::array<addends, add_rounds> words;
#pragma unroll
    for (int round = 0; round < add_rounds; ++round) words[round] = read(first + i64{round} * add_threads);
#pragma unroll
    for (int round = 0; round < add_rounds; ++round) {
      sums[round] = words[round].sum();
      const u32 generate = lanes_where(words[round].generates());
      const u32 propagate = lanes_where(words[round].propagates());
      if (lane == 0) generated[part_of(round)] = generate;
      if (lane == 0) propagated[part_of(round)] = propagate;
    }
  };
  if (end <= source.plain_words()) {
    add_words([&](i64 word) { return source.plain(word); });
  } else {
    add_words(source);
  }
  __syncthreads();

  if (threadIdx.x < warp_lanes) {
    const u32 generate = lanes_where(carries_of(generated[lane], propagated[lane], false) >> warp_lanes != 0);
    const u32 propagate = lanes_where(propagated[lane] == all_lanes);
    const auto carry_given = [&](bool carry_in) {
      return carries_of(generate, propagate, carry_in) >> warp_lanes != 0;
    };
    volatile u8& own = statuses[blockIdx.x];
    const tile_status decided = carry_given(false) ? generates : stops;
    if (lane == 0) own = propagate == all_lanes ? propagates : decided;
    const bool carry_in = carry_into_tile(statuses, blockIdx.x, first_carry);
    if (lane == 0) {
      if (propagate == all_lanes) own = carry_in ? generates : stops;
      carries = static_cast<u32>(carries_of(generate, propagate, carry_in));
      if (blockIdx.x + 1 == gridDim.x) detail::store(carry_out, 0, carry_given(carry_in) != first_carry);
    }
  }
  __syncthreads();

#pragma unroll
  for (int round = 0; round < add_rounds; ++round) {
    const unsigned part = part_of(round);
    sums[round] += carries_of(generated[part], propagated[part], (carries >> part & 1) != 0) >> lane & 1;
  }
  const bool direct = end <= out.direct_words();
#pragma unroll
  for (int round = 0; round < add_rounds; ++round) {
    if (direct) out.direct()[first + i64{round} * add_threads] = sums[round];
    if (!direct) out.set(first + i64{round} * add_threads, sums[round]);
  }
}

/// A whole warp calls this. Each `size` adjacent lanes, a power of two, add one number unless they are `idle`.
template <class Source, class Output>
__device__ bool add_in_team(const Source& source, const word_view<Output>& out, int size, bool idle) {
  const auto rank = static_cast<int>(threadIdx.x % size);
  const auto own_bits = [&](bool holds) {
    return lanes_where(holds) >> (threadIdx.x % warp_lanes - rank) & all_lanes >> (warp_lanes - size);
  };
  bool carry = false;
  for (i64 first = 0; first < out.words(); first += size) {
    const addends words = idle ? addends{} : source(first + rank);
    const u32 generate = own_bits(words.generates());
    const u64 carries = carries_of(generate, own_bits(words.propagates()), carry);
    if (!idle) out.set(first + rank, words.sum() + (carries >> rank & 1));
    carry = (carries >> size & 1) != 0;
  }
  return carry;
}

template <class Source, class Output, class Carries>
__global__ void __launch_bounds__(add_threads)
    add_batch_kernel(i64 count, Source source, word_view<Output> out, Carries carries, int team_size) {
  for (i64 first = i64{blockIdx.x} * add_threads / team_size; first < count; first += thread_count() / team_size) {
    const i64 number = first + threadIdx.x / team_size;
    const i64 inside = detail::lesser(number, count - 1);
    const bool carry = bigint::add_in_team(source.nth(inside), out.nth(inside), team_size, number != inside);
    if (number == inside && threadIdx.x % team_size == 0) detail::store(carries, number, carry);
  }
}

/// Leaves in `*highest` twice the count of words up to the highest that differs, plus one if a's is greater there.
template <class A, class B>
__global__ void __launch_bounds__(add_threads)
    compare_kernel(word_view<A> a, word_view<B> b, unsigned long long* highest) {
  constexpr int in_flight = 4;
  const i64 words = detail::greater(a.words(), b.words());
  for (i64 top = words - 1 - thread_rank(); top >= 0; top -= in_flight * thread_count()) {
    u64 found = 0;
#pragma unroll
    for (int i = 0; i < in_flight; ++i) {
      const i64 word = detail::greater<i64>(0, top - i * thread_count());
      const u64 left = a[word];
      const u64 right = b[word];
      if (left != right) found = detail::greater(found, 2 * static_cast<u64>(word + 1) + (left > right ? 1 : 0));
    }
    const u64 known = *static_cast<volatile unsigned long long*>(highest);
    if (found > known) atomicMax(highest, found);
    if (found != 0 || known / 2 > static_cast<u64>(top)) return;
  }
}

template <class Output>
__global__ void store_sign_kernel(const unsigned long long* highest, Output out) {
  detail::store(out, 0, *highest == 0 ? 0 : static_cast<int>(*highest % 2) * 2 - 1);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::bigint
