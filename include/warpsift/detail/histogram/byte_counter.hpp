// Counts bytes on one core.
#pragma once

#include <warpsift/detail/base/simd.hpp>

#include <array>
#include <cstring>

namespace warpsift::detail::histogram {

using byte_counts = std::array<u32, 256>;

/// A plain loop waits for its last store whenever a byte repeats. So a block of a few distinct bytes, such as DNA, is
/// counted by comparing vectors, and any other goes to several tables in turn.
struct count_bytes {
  /// `size` must be less than 2^32.
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static void run(const u8* bytes, i64 size, byte_counts* counts) {
    constexpr i64 block = i64{128} * Bytes;
    constexpr i64 worth_tables = 4096;
    tables spread;  // NOLINT(*-member-init): cleared before its first use
    bool spread_used = false;
    i64 at = 0;
    for (i64 length = 0; size - at >= 256; at += length) {
      length = detail::lesser(block, (size - at) / 64 * 64);
      if (count_few<Bytes>(bytes + at, length, *counts)) continue;
      if (size < worth_tables) break;
      if (!spread_used) spread = {};
      spread_used = true;
      count_spread(bytes + at, length, spread);
    }
    for (; at < size; ++at) ++(*counts)[bytes[at]];
    if (!spread_used) return;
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
      WARPSIFT_HOST_UNROLL
      for (std::size_t half = 0; half < 16; ++half) {
        u32 four = 0;
        std::memcpy(&four, bytes + line + 4 * half, sizeof four);
        WARPSIFT_HOST_UNROLL
        for (std::size_t i = 0; i < 4; ++i) ++spread[half % 2 * 4 + i][four >> 8 * i & 0xff];
      }
    }
  }

  /// Guesses the block's distinct bytes from a sample. If the block has others, it counts nothing.
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static bool count_few(const u8* bytes, i64 size, byte_counts& counts) {
    constexpr std::size_t most = 10;
    std::array<u8, most + 1> few{};
    std::array<u64, 4> seen{};
    std::size_t distinct = 0;
    for (i64 i = 0; i < 48; ++i) {
      const u8 byte = bytes[i * (size / 48)];
      few[distinct] = byte;
      distinct += ~seen[byte / 64] >> byte % 64 & 1;
      seen[byte / 64] |= u64{1} << byte % 64;
      if (distinct > most) return false;
    }
    std::array<u32, most> found{};
    i64 total = 0;
    for (std::size_t i = 0; i < distinct; ++i) total += found[i] = count_one<Bytes>(bytes, size, few[i], i == 0);
    if (total != size) return false;
    for (std::size_t i = 0; i < distinct; ++i) counts[few[i]] += found[i];
    return true;
  }

  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static u32 count_one(const u8* bytes, i64 size, u8 wanted, bool first_pass) {
    using vector = typename vector_of<u8, Bytes>::type;
    vector tally{};
    for (i64 line = 0; line < size; line += 64) {
      if (first_pass) detail::prefetch_ahead(bytes, line, 64);
      WARPSIFT_HOST_UNROLL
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

}  // namespace warpsift::detail::histogram
