// The number-theoretic transform, in passes over tiles that fit a block's shared memory or a core's first cache.
//
// Level l splits each of 2^l remainders modulo x^2h - w^2 into those modulo x^h - w and x^h + w, so a block of
// butterflies has one root, `roots[block]`, at every level and length. The transposed network with the same roots is
// the same transform from the scrambled order, so it undoes the first up to the factor n and the sign of each index.
#pragma once

#include <warpsift/detail/bigint/field.hpp>

#include <cuda/std/array>

namespace warpsift::detail::bigint {

inline constexpr int digit_bits = 16;
inline constexpr int tile_bits = 12;
inline constexpr int tile_size = 1 << tile_bits;
inline constexpr int tile_workers = tile_size / 8;
inline constexpr int padded_tile_size = tile_size + tile_size / 16;

/// Fills `roots`, in which the exponent of root i is i with its bits reversed. So roots multiply as indices join:
/// the first round fills those with only low or only high bits, and the second the rest.
struct make_roots {
  u64* roots;
  i64 count;
  bool first_round;

  [[nodiscard]] i64 items() const { return first_round ? tile_size + divide_up(count, tile_size) : count; }

  WARPSIFT_HOST_DEVICE void operator()(i64 item) const {
    if (!first_round) {
      if (item > tile_size && item % tile_size != 0)
        roots[item] = field::times(roots[item % tile_size], roots[item - item % tile_size]);
      return;
    }
    const i64 index = item < tile_size ? item : (item - tile_size) * tile_size;
    if (index >= count || item == tile_size) return;
    constexpr u64 of_order_2_to_32 = field::power(field::generator, (field::prime - 1) >> 32);
    u64 root = 1;
    u64 of_bit = of_order_2_to_32;
    for (int bit = 30; bit >= 0; --bit, of_bit = field::times(of_bit, of_bit)) {
      if ((index >> bit & 1) != 0) root = field::times(root, of_bit);
    }
    roots[index] = root;
  }
};

struct one_lane {
  u64 value;

  WARPSIFT_HOST_DEVICE void load(const u64* from) { value = *from; }
  WARPSIFT_HOST_DEVICE void store(u64* to) const { *to = value; }
  WARPSIFT_HOST_DEVICE void scale(u64 factor) { value = field::times(value, factor); }

  /// Leaves the sum here and the difference there.
  WARPSIFT_HOST_DEVICE void mix(one_lane& other) {
    const u64 difference = field::minus(value, other.value);
    value = field::plus(value, other.value);
    other.value = difference;
  }
};

/// `levels` levels from `first_level` of a transform of length `2^length_bits`. A tile is `2^levels` rows of adjacent
/// values. The last pass can go on to multiply and come back, while its tile is at hand.
struct transform_pass {
  u64* values;
  const u64* roots;
  int length_bits;
  int first_level;
  int levels;
  bool forward;
  bool backward;       ///< with `forward`, the product lies between
  const u64* factors;  ///< the other operand's transform; null to square
  u64 scale;

  [[nodiscard]] i64 tiles() const { return i64{1} << (length_bits - tile_bits); }

  /// `crew.for_each_place(work)` calls `work(at)` for each place of the tile, and `crew.step<Forward>(...)` calls
  /// `step` for each of `tile_workers`. Both wait for all.
  template <class Crew>
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void run(i64 index, u64* tile, const Crew& crew) const {
    const int column_bits = tile_bits - levels;
    const int stride_bits = length_bits - first_level - levels;
    const i64 block = index >> (stride_bits - column_bits);
    const i64 origin = block << (stride_bits + levels) | (index << column_bits & ((i64{1} << stride_bits) - 1));
    const auto for_each_value = [&](const auto& work) {
      crew.for_each_place([&](int at) {
        work(tile[padded(at)], origin + (i64{at >> column_bits} << stride_bits) + (at & ((1 << column_bits) - 1)));
      });
    };
    for_each_value([&](u64& value, i64 place) { value = values[place]; });
    for (int done = 0; forward && done < levels; done += 3) crew.template step<true>(*this, tile, block, done);
    if (forward && backward) {
      for_each_value([&](u64& value, i64 place) {
        value = field::times(field::times(value, factors == nullptr ? value : factors[place]), scale);
      });
    }
    for (int done = (levels - 1) / 3 * 3; backward && done >= 0; done -= 3)
      crew.template step<false>(*this, tile, block, done);
    for_each_value([&](u64& value, i64 place) { values[place] = value; });
  }

  WARPSIFT_HOST_DEVICE static int padded(int at) { return at + (at >> 4); }

  /// Up to three levels after the first `done`, on eight values in registers. Before the last step, eight adjacent
  /// workers have adjacent values and the same roots, so `Lanes` may be several.
  template <bool Forward, class Lanes = one_lane>
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void step(u64* tile, i64 block, int done, int worker) const {
    const int gap_bits = tile_bits - done - 3;
    const int first = (worker >> gap_bits << 3) << gap_bits | (worker & ((1 << gap_bits) - 1));
    const i64 top = block << done | worker >> gap_bits;
    ::cuda::std::array<Lanes, 8> held;
    WARPSIFT_UNROLL
    for (int i = 0; i < 8; ++i) held[static_cast<std::size_t>(i)].load(tile + padded(first + (i << gap_bits)));
    WARPSIFT_UNROLL
    for (int turn = 0; turn < 3; ++turn) {
      const int level = Forward ? turn : 2 - turn;
      if (done + level >= levels) continue;
      const std::size_t half = 4U >> level;
      WARPSIFT_UNROLL
      for (std::size_t i = 0; i < 8; ++i) {
        if ((i & half) != 0) continue;
        const u64 root = roots[(top << level) + static_cast<i64>(i >> (3 - level))];
        if (Forward) held[i + half].scale(root);
        held[i].mix(held[i + half]);
        if (!Forward) held[i + half].scale(root);
      }
    }
    WARPSIFT_UNROLL
    for (int i = 0; i < 8; ++i) held[static_cast<std::size_t>(i)].store(tile + padded(first + (i << gap_bits)));
  }
};

/// Spreads a number's digits over a transform's values.
template <class Number>
struct spread_digits {
  Number number;
  u64* values;

  WARPSIFT_HOST_DEVICE void operator()(i64 digit) const {
    values[digit] = number[digit / 4] >> digit % 4 * digit_bits & 0xffff;
  }
};

/// The four coefficients of each word of the product.
struct coefficient_values {
  const u64* values;
  i64 length;

  WARPSIFT_HOST_DEVICE u128 operator()(i64 word) const {
    u128 sum = 0;
    for (int i = 0; i < 4; ++i) sum += u128{values[-(4 * word + i) & (length - 1)]} << i * digit_bits;
    return sum;
  }
};

}  // namespace warpsift::detail::bigint
