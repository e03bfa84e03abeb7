// Counts bytes on one core.
#pragma once

#include <warpsift/detail/base/simd.hpp>

#include <array>
#include <cstring>
#include <utility>

namespace warpsift::detail::histogram {

using byte_counts = std::array<u32, 256>;

struct few_bytes {
  static constexpr std::size_t most = 10;

  std::size_t distinct = 0;
  std::array<u8, most + 1> bytes{};
  std::array<u32, most> counts{};
};

/// Counts a block of a few distinct bytes, such as DNA, by comparing vectors. It guesses them from a sample, and fails
/// if the block has others.
struct count_few {
  /// `size` is a multiple of 64, from 64 to 8192.
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static bool run(const u8* bytes, i64 size, few_bytes* few) {
    std::array<bool, 256> seen{};
    std::size_t distinct = 0;
    for (i64 i = 0, step = size / 48; i < 48; ++i) {
      const u8 byte = bytes[i * step];
      few->bytes[distinct] = byte;
      distinct += std::exchange(seen[byte], true) ? 0U : 1U;
      if (distinct > few_bytes::most) return false;
    }
    few->distinct = distinct;
    i64 total = 0;
    for (std::size_t i = 0; i < distinct; ++i) {
      few->counts[i] = 0;
      for (i64 at = 0; at < size; at += i64{128} * Bytes) {  // a lane holds the count of 128 vectors
        few->counts[i] +=
            count_one<Bytes>(bytes + at, detail::lesser(size - at, i64{128} * Bytes), few->bytes[i], i == 0);
      }
      total += few->counts[i];
    }
    return total == size;
  }

 private:
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static u32 count_one(const u8* bytes, i64 size, u8 wanted, bool first_pass) {
    using vector = typename vector_of<u8, Bytes>::type;
    vector tally{};
    for (i64 line = 0; line < size; line += 64) {
      if (first_pass) detail::prefetch_ahead(bytes, line, 64);
      WARPSIFT_UNROLL
      for (i64 part = 0; part < 64; part += Bytes) {
        vector loaded;
        std::memcpy(&loaded, bytes + line + part, sizeof loaded);
        tally = loaded == wanted ? tally + 1 : tally;
      }
    }
    std::array<u8, sizeof tally> lanes;  // NOLINT(*-member-init)
    std::memcpy(lanes.data(), &tally, sizeof tally);
    u16 total = 0;
    for (const u8 lane : lanes) total = static_cast<u16>(total + lane);
    return total;
  }
};

/// A plain loop waits for its last store whenever a byte repeats. So a block that `count_few` cannot take goes to
/// several tables in turn.
struct count_bytes {
  /// `size` must be less than 2^32.
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static void run(const u8* bytes, i64 size, byte_counts* counts) {
    constexpr i64 block = 8192;
    tables spread{};
    i64 at = 0;
    for (i64 length = 0; size - at >= 64; at += length) {
      length = detail::lesser(block, (size - at) / 64 * 64);
      few_bytes few;
      if (count_few::run<Bytes>(bytes + at, length, &few)) {
        for (std::size_t i = 0; i < few.distinct; ++i) (*counts)[few.bytes[i]] += few.counts[i];
      } else {
        count_spread(bytes + at, length, spread);
      }
    }
    for (; at < size; ++at) ++(*counts)[bytes[at]];
    for (const auto& table : spread) {
      for (std::size_t byte = 0; byte < 256; ++byte) (*counts)[byte] += table[byte];
    }
  }

 private:
  /// Padded, so that equal bytes' counters are not 4 KiB apart, where a processor takes them for the same address.
  using tables = std::array<std::array<u32, 256 + 16>, 8>;

  WARPSIFT_ALWAYS_INLINE static void count_spread(const u8* bytes, i64 size, tables& spread) {
    for (i64 line = 0; line < size; line += 64) {
      detail::prefetch_ahead(bytes, line, 64);
      WARPSIFT_UNROLL
      for (std::size_t half = 0; half < 16; ++half) {
        u32 four = 0;
        std::memcpy(&four, bytes + line + 4 * half, sizeof four);
        WARPSIFT_UNROLL
        for (std::size_t i = 0; i < 4; ++i) ++spread[half % 2 * 4 + i][four >> 8 * i & 0xff];
      }
    }
  }
};

}  // namespace warpsift::detail::histogram
