// Takes one core through a tile of the transform, with the field's arithmetic in vectors.
#pragma once

#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/bigint/transform.hpp>

#include <cstring>

namespace warpsift::detail::bigint {

/// As `one_lane`. Vectors have no product of 128 bits, so it is put together from halves.
template <int Bytes>
struct vector_lanes {
  using vector = typename vector_of<u64, Bytes>::type;
  vector value;

  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void load(const u64* from) { memcpy(&value, from, sizeof value); }
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void store(u64* to) const { memcpy(to, &value, sizeof value); }

  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void scale(u64 factor) {
    const vector low = value & field::wrap;
    const vector high = value >> 32;
    const vector lowest = low * (factor & field::wrap);
    const vector across = high * (factor & field::wrap) + (lowest >> 32);
    const vector middle = low * (factor >> 32) + (across & field::wrap);
    const vector top = high * (factor >> 32) + (across >> 32) + (middle >> 32);
    vector rest = middle << 32 | (lowest & field::wrap);
    subtract(rest, top >> 32);
    value = rest + ((top << 32) - (top & field::wrap));
    value = value < rest ? value + field::wrap : value;
    value = value >= field::prime ? value + field::wrap : value;
  }

  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void mix(vector_lanes& other) {
    const vector negated = field::prime - other.value;
    vector difference = value;
    subtract(difference, other.value);
    subtract(value, negated);
    other.value = difference;
  }

 private:
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE static void subtract(vector& a, const vector& b) {
    a = a < b ? a - b - field::wrap : a - b;
  }
};

template <bool Forward>
struct step_tile {
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static void run(transform_pass pass, u64* tile, i64 block, int done) {
    if constexpr (Bytes == 64) {  // narrower vectors have no 64-bit product, and lose to scalar code
      if (done + 3 < tile_bits) {
        for (int worker = 0; worker < tile_workers; worker += 8)
          pass.step<Forward, vector_lanes<Bytes>>(tile, block, done, worker);
        return;
      }
    }
    for (int worker = 0; worker < tile_workers; ++worker) pass.step<Forward>(tile, block, done, worker);
  }
};

/// Its members are host code, but `transform_pass::run` is compiled for the device too.
struct host_crew {
  simd_level level;

  template <class Work>
  WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void for_each_place(const Work& work) const {
    for (int at = 0; at < tile_size; ++at) work(at);
  }

  WARPSIFT_CALLS_USER_CODE
  template <bool Forward>
  WARPSIFT_HOST_DEVICE void step(const transform_pass& pass, u64* tile, i64 block, int done) const {
    detail::run_simd<step_tile<Forward>>(level, pass, tile, block, done);
  }
};

}  // namespace warpsift::detail::bigint
