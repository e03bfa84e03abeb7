// Addition on the device. Ballots carry within a tile. A carry into a tile reaches only its head, the words up to the
// first that does not propagate, so the head is written last, after a scan over the tiles. No block waits for another,
// and each word is read once and written once however far a carry runs.
#pragma once

#include <warpsift/detail/base/packets.cuh>
#include <warpsift/detail/bigint/words.hpp>

#include <cuda/std/array>

namespace warpsift::detail::bigint {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int add_threads = 128;
inline constexpr int add_rounds = 8;  ///< times the warps, 32: one more ballot covers the tile
inline constexpr i64 add_tile = i64{add_threads} * add_rounds;

enum tile_status : u8 { propagates, stops, generates };

struct later_decides {
  __host__ __device__ u8 operator()(u8 earlier, u8 later) const { return later == propagates ? earlier : later; }
};

struct tile_head {
  u64 last_sum;  ///< of the word that ends it, without a carry
  i64 length;    ///< the words that propagate
};

/// Writes all but the heads. The first tile knows its carry and has none; alone, it also writes
/// `carry out != first_carry`, which is the carry of a sum and the borrow of a difference.
template <class Source, class Output, class Carry>
__global__ void __launch_bounds__(add_threads) add_kernel(Source source, word_view<Output> out, u8* statuses,
                                                          tile_head* heads, bool first_carry, Carry carry_out) {
  __shared__ ::cuda::std::array<u32, warp_lanes> generated;
  __shared__ ::cuda::std::array<u32, warp_lanes> propagated;
  __shared__ u32 carries;
  __shared__ int head_length;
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
    if (lane == 0) {
      const u64 all = carries_of(generate, propagate, blockIdx.x == 0 && first_carry);
      const bool carry = all >> warp_lanes != 0;
      const int part = ::cuda::std::countr_one(propagate);
      const int length = part * warp_lanes + (part == warp_lanes ? 0 : ::cuda::std::countr_one(propagated[part]));
      carries = static_cast<u32>(all);
      head_length = blockIdx.x == 0 ? -1 : length;
      if (gridDim.x == 1) {
        detail::store(carry_out, 0, carry != first_carry);
      } else {
        const tile_status decided = carry ? generates : stops;
        statuses[blockIdx.x] = head_length == add_tile ? propagates : decided;
        heads[blockIdx.x].length = head_length;
      }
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
    const int place = round * add_threads + static_cast<int>(threadIdx.x);
    if (place == head_length) heads[blockIdx.x].last_sum = sums[round];
    if (place > head_length && direct) out.direct()[first + i64{round} * add_threads] = sums[round];
    if (place > head_length && !direct) out.set(first + i64{round} * add_threads, sums[round]);
  }
}

/// A warp for each tile after the first. `carries` says what comes out of each tile.
template <class Output, class Carry>
__global__ void __launch_bounds__(add_threads)
    write_heads_kernel(word_view<Output> out, i64 tiles, const u8* carries, const tile_head* heads, bool first_carry,
                       Carry carry_out) {
  const i64 tile = 1 + thread_rank() / warp_lanes;
  const auto lane = static_cast<int>(threadIdx.x % warp_lanes);
  if (tile >= tiles) return;
  const bool carry = carries[tile - 1] == generates;
  const i64 length = heads[tile].length;
  for (i64 place = lane; place < length; place += warp_lanes) out.set(tile * add_tile + place, carry ? 0 : ~u64{0});
  if (lane != 0) return;
  if (length < add_tile) out.set(tile * add_tile + length, heads[tile].last_sum + (carry ? 1 : 0));
  if (tile + 1 == tiles) detail::store(carry_out, 0, (carries[tile] == generates) != first_carry);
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
