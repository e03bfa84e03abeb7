// Macros and integer helpers that host and device code share. Include this before any Thrust header.
#pragma once

#include <cstddef>
#include <cstdint>

// Without the CUDA runtime's headers, Thrust compiles only with a CPU as its "device".
#if !defined(__CUDACC__) && !defined(THRUST_DEVICE_SYSTEM) && !__has_include(<cuda_runtime_api.h>)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

#ifdef __CUDACC__
#define WARPSIFT_HOST_DEVICE __host__ __device__
#else
#define WARPSIFT_HOST_DEVICE
#endif

// Stands before a host+device template whose host-only instantiations call host-only code, such as a user's iterator.
#ifdef __NVCC__
#define WARPSIFT_CALLS_USER_CODE _Pragma("nv_exec_check_disable")
#else
#define WARPSIFT_CALLS_USER_CODE
#endif

#define WARPSIFT_ALWAYS_INLINE __attribute__((always_inline)) inline

// Unrolls the next loop. nvcc's front end does not know GCC's pragma, but passes it on.
#if defined(__CUDA_ARCH__)
#define WARPSIFT_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define WARPSIFT_UNROLL _Pragma("nv_diag_suppress 1675") _Pragma("GCC unroll 16") _Pragma("nv_diag_default 1675")
#else
#define WARPSIFT_UNROLL _Pragma("GCC unroll 16")
#endif

namespace warpsift::detail {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Sizes and positions. Signed, because ranges are shifted past both ends of a text before they are clipped.
using i64 = std::int64_t;

// std::min and std::max cannot be called from device code without a compiler flag.
template <class T>
WARPSIFT_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
WARPSIFT_HOST_DEVICE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
WARPSIFT_HOST_DEVICE constexpr T clamped(T value, T low, T high) {
  return detail::greater(low, detail::lesser(value, high));
}

WARPSIFT_HOST_DEVICE constexpr i64 divide_up(i64 value, i64 unit) { return (value + unit - 1) / unit; }

WARPSIFT_HOST_DEVICE constexpr i64 round_up(i64 value, i64 unit) { return divide_up(value, unit) * unit; }

/// Half-open.
struct interval {
  i64 begin;
  i64 end;

  /// Piece `index` of `0..size`, cut every `length`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE static interval piece(i64 index, i64 length, i64 size) {
    return {index * length, detail::lesser(size, (index + 1) * length)};
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 size() const { return end - begin; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool empty() const { return end <= begin; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE interval within(interval other) const {
    return {detail::greater(begin, other.begin), detail::lesser(end, other.end)};
  }
};

/// How many of the `size` ascending values are at most `value`.
template <class T>
WARPSIFT_HOST_DEVICE i64 count_at_most(const T* values, i64 size, T value) {
  i64 low = 0;
  while (low < size) {
    const i64 middle = low + (size - low) / 2;
    if (values[middle] <= value) {
      low = middle + 1;
    } else {
      size = middle;
    }
  }
  return low;
}

}  // namespace warpsift::detail
