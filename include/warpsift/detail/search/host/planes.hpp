// Turns text into bit planes: one bit a symbol, 64 symbols a word.
#pragma once

#include <warpsift/detail/base/iterator.hpp>
#include <warpsift/detail/base/simd.hpp>

#include <array>
#include <cstring>
#include <type_traits>

namespace warpsift::detail::search {

inline constexpr int block_symbols = 64;

/// The bits of a text byte that the host's scan looks at. Bytes that agree in them are one symbol to it.
struct code_bits {
  int first;
  int count;

  [[nodiscard]] int code_of(int byte) const { return byte >> first & ((1 << count) - 1); }
};

inline constexpr code_bits base_bits{1, 3};    ///< tell A, C, G, T = U and N apart, in either case
inline constexpr code_bits letter_bits{0, 5};  ///< tell all letters apart, in either case

// Each of these writes `Count` words a block to `planes`: word p has bit `First + p` of the block's 64 bytes.
template <int First, int Count>
void extract_portable(const u8* bytes, i64 blocks, u64* planes) {
  for (i64 block = 0; block < blocks; ++block, planes += Count) {
    std::array<u64, Count> bits{};
    for (int group = 0; group < 8; ++group, bytes += 8) {
      u64 eight = 0;
      WARPSIFT_UNROLL
      for (int i = 0; i < 8; ++i) eight |= u64{bytes[i]} << 8 * i;
      WARPSIFT_UNROLL
      for (std::size_t p = 0; p < Count; ++p) {  // the product gathers bit 0 of each byte in its top byte
        bits[p] |= (eight >> (First + p) & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * group;
      }
    }
    for (std::size_t p = 0; p < Count; ++p) planes[p] = bits[p];
  }
}

// Built-ins that g++ and clang share stand in for <immintrin.h>, which takes longer to read than all of this back end.
#if WARPSIFT_HAS_X86_SIMD
template <int First, int Count>
WARPSIFT_TARGET_AVX2 void extract_avx2(const u8* bytes, i64 blocks, u64* planes) {
  using words = vector_of<u64, 32>::type;
  using chars = vector_of<char, 32>::type;
  for (i64 block = 0; block < blocks; ++block, bytes += block_symbols, planes += Count) {
    words low;
    words high;
    std::memcpy(&low, bytes, sizeof low);
    std::memcpy(&high, bytes + sizeof low, sizeof high);
    WARPSIFT_UNROLL
    for (int p = 0; p < Count; ++p) {
      const auto low_bits = static_cast<u32>(__builtin_ia32_pmovmskb256(chars(low << (7 - First - p))));
      const auto high_bits = static_cast<u32>(__builtin_ia32_pmovmskb256(chars(high << (7 - First - p))));
      planes[p] = u64{high_bits} << 32 | low_bits;
    }
  }
}

template <int First, int Count>
WARPSIFT_TARGET_AVX512 void extract_avx512(const u8* bytes, i64 blocks, u64* planes) {
  using chars = vector_of<char, 64>::type;
  constexpr int not_equal = 4;
  for (i64 block = 0; block < blocks; ++block, bytes += block_symbols, planes += Count) {
    chars all;
    std::memcpy(&all, bytes, sizeof all);
    WARPSIFT_UNROLL
    for (int p = 0; p < Count; ++p) {
      const auto bit = static_cast<char>(1 << (First + p));  // named: g++'s UBSan refuses the cast next to a vector
      planes[p] = __builtin_ia32_cmpb512_mask(all & bit, chars{}, not_equal, ~u64{0});
    }
  }
}
#endif

using plane_extractor = void (*)(const u8*, i64, u64*);

template <int First, int Count>
plane_extractor extractor_for([[maybe_unused]] simd_level level) {
#if WARPSIFT_HAS_X86_SIMD
  if (level == simd_level::avx512) return extract_avx512<First, Count>;
  if (level == simd_level::avx2) return extract_avx2<First, Count>;
#endif
  return extract_portable<First, Count>;
}

inline plane_extractor extractor_for(code_bits bits, simd_level level) {
  return bits.count == base_bits.count ? extractor_for<base_bits.first, base_bits.count>(level)
                                       : extractor_for<letter_bits.first, letter_bits.count>(level);
}

/// The planes of `blocks` blocks of a text from position `from`. Positions outside the text read as N.
template <class Text>
void extract_planes(const Text& text, i64 size, i64 from, i64 blocks, code_bits bits, simd_level level, u64* planes) {
  constexpr i64 piece_blocks = 16;
  const plane_extractor extract = extractor_for(bits, level);
  std::array<u8, piece_blocks * block_symbols> staged;  // NOLINT(*-member-init): filled before each use
  for (i64 block = 0; block < blocks; block += piece_blocks) {
    const i64 count = detail::lesser(piece_blocks, blocks - block);
    const i64 begin = from + block * block_symbols;
    const i64 end = begin + count * block_symbols;
    const bool inside = begin >= 0 && end <= size;
    if constexpr (std::is_same_v<Text, const u8*>) {
      if (inside) {
        extract(text + begin, count, planes + block * bits.count);
        continue;
      }
    }
    if (!inside) staged.fill('N');
    for (i64 at = detail::greater<i64>(begin, 0), stop = detail::lesser(end, size); at < stop; ++at) {
      staged[static_cast<std::size_t>(at - begin)] = static_cast<u8>(detail::element(text, at));
    }
    extract(staged.data(), count, planes + block * bits.count);
  }
}

}  // namespace warpsift::detail::search
