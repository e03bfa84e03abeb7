// Run-time choice among the portable, AVX2 and AVX-512 builds of a host loop.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <atomic>
#include <type_traits>

// nvcc's device pass aborts on GCC's vector types. It only parses host code, so it is shown the portable level alone.
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
#define WARPSIFT_HAS_X86_SIMD 1
#define WARPSIFT_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,fma,popcnt")))
#define WARPSIFT_TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi,bmi2,fma,popcnt")))
#else
#define WARPSIFT_HAS_X86_SIMD 0
#endif

namespace warpsift::detail {

enum class simd_level : u8 { portable, avx2, avx512 };

/// The widest level that this processor and its operating system support.
inline simd_level supported_simd() {
#if WARPSIFT_HAS_X86_SIMD
  __builtin_cpu_init();  // needed when a static initialiser calls the library
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return simd_level::portable;
  }
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return wide ? simd_level::avx512 : simd_level::avx2;
#else
  return simd_level::portable;
#endif
}

/// The level in use. Tests and benchmarks lower it with `scoped_simd`.
inline std::atomic<simd_level>& active_simd() {
  static std::atomic<simd_level> level{supported_simd()};
  return level;
}

class scoped_simd {
 public:
  explicit scoped_simd(simd_level level) : before_(active_simd().exchange(detail::lesser(level, supported_simd()))) {}
  ~scoped_simd() { active_simd() = before_; }
  scoped_simd(const scoped_simd&) = delete;
  scoped_simd& operator=(const scoped_simd&) = delete;

 private:
  simd_level before_;
};

/// `Bytes` bytes of `T` as a GCC vector.
template <class T, int Bytes>
struct vector_of {
#ifdef __CUDA_ARCH__
  using type = T;
#else
  typedef T type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): an alias drops the attribute
#endif
};

// `Loop::run<Bytes>` is always inlined, so each of these compiles it for its own instruction set.
template <class Loop, class... Arguments>
auto run_portable(Arguments... arguments) {
  return Loop::template run<16>(arguments...);
}

#if WARPSIFT_HAS_X86_SIMD
template <class Loop, class... Arguments>
WARPSIFT_TARGET_AVX2 auto run_avx2(Arguments... arguments) {
  return Loop::template run<32>(arguments...);
}

template <class Loop, class... Arguments>
WARPSIFT_TARGET_AVX512 auto run_avx512(Arguments... arguments) {
  return Loop::template run<64>(arguments...);
}
#endif

/// Asks for the lines a page beyond `count` items from `at`. A processor's own prefetcher stops at each page's end.
template <class Iterator>
WARPSIFT_ALWAYS_INLINE void prefetch_ahead([[maybe_unused]] const Iterator& first, [[maybe_unused]] i64 at,
                                           [[maybe_unused]] i64 count) {
  if constexpr (std::is_pointer_v<Iterator>) {
    const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(first + at) + 4096;
    for (std::size_t byte = 0; byte < static_cast<std::size_t>(count) * sizeof(*first); byte += 64) {
      __builtin_prefetch(reinterpret_cast<const void*>(ahead + byte), 0, 2);  // NOLINT(performance-no-int-to-ptr)
    }
  }
}

constexpr int vector_bytes(simd_level level) { return 16 << static_cast<int>(level); }

/// Calls `Loop::run<vector_bytes(level)>(arguments...)`, compiled for `level`.
template <class Loop, class... Arguments>
auto run_simd([[maybe_unused]] simd_level level, Arguments... arguments) {
#if WARPSIFT_HAS_X86_SIMD
  if (level == simd_level::avx512) return detail::run_avx512<Loop>(arguments...);
  if (level == simd_level::avx2) return detail::run_avx2<Loop>(arguments...);
#endif
  return detail::run_portable<Loop>(arguments...);
}

}  // namespace warpsift::detail
