// widening_add on the host.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/widening_add/core.hpp>

#if WARPSIFT_HAS_X86_SIMD
#include <emmintrin.h>
#endif

#include <array>
#include <cstring>

namespace warpsift::detail::widening {

/// An output larger than this would not stay in the caches, and is written past them. That spares reading it first.
inline constexpr i64 streamed_bytes = i64{32} << 20;

template <class Result>
struct add_range {
  template <int Bytes, class A, class B, class Output>
  WARPSIFT_ALWAYS_INLINE static void run(A a, B b, Output out, interval range, [[maybe_unused]] bool streamed) {
    const add<Result> plus;
    i64 at = range.begin;
    const auto add_one = [&] { detail::store(out, at, plus(detail::element(a, at), detail::element(b, at))); };
    if constexpr (std::is_same_v<Output, Result*>) {
      constexpr i64 block = 64;
      for (; streamed && at < range.end && reinterpret_cast<std::uintptr_t>(out + at) % 64 != 0; ++at) add_one();
      for (; at + block <= range.end; at += block) {
        detail::prefetch_ahead(a, at, block);
        detail::prefetch_ahead(b, at, block);
        alignas(64) std::array<Result, block> sums;  // apart from `out`, which may be one of the inputs
        for (i64 i = 0; i < block; ++i) {
          sums[static_cast<std::size_t>(i)] = plus(detail::element(a, at + i), detail::element(b, at + i));
        }
        write(out + at, sums, streamed);
      }
#if WARPSIFT_HAS_X86_SIMD
      if (streamed) _mm_sfence();
#endif
    }
    for (; at < range.end; ++at) add_one();
  }

 private:
  template <class Sums>
  WARPSIFT_ALWAYS_INLINE static void write(Result* to, const Sums& sums, [[maybe_unused]] bool streamed) {
#if WARPSIFT_HAS_X86_SIMD
    if (streamed) {
      WARPSIFT_UNROLL
      for (std::size_t i = 0; i < sizeof sums / 16; ++i) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to) + i,
                         _mm_load_si128(reinterpret_cast<const __m128i*>(sums.data()) + i));
      }
      return;
    }
#endif
    std::memcpy(to, sums.data(), sizeof sums);
  }
};

template <class Result, class Policy, class A, class B, class Output>
void add_all(on_host /*place*/, const Policy& policy, const A& a, const B& b, const Output& out, i64 size) {
  const bool streamed = size > streamed_bytes / i64{sizeof(Result)};
  detail::for_each_piece(policy, size, i64{1} << 18, [&](i64 /*piece*/, interval range) {
    detail::run_simd<add_range<Result>>(active_simd(), a, b, out, range, streamed);
  });
}

}  // namespace warpsift::detail::widening
