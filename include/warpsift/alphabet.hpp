// What it means for a pattern symbol to match a text symbol.
#pragma once

#include <warpsift/detail/base/config.hpp>

namespace warpsift {

enum class alphabet : std::uint8_t {
  /// IUPAC codes in either case, U = T. A text letter matches when the pattern letter allows every base it stands
  /// for, so an N in the text matches only an N in the pattern. Other text bytes match nothing.
  dna,
  /// Bytes or wider integers, compared for equality.
  text,
  /// As `text`, but A to Z equal a to z.
  text_ignore_case,
};

/// The bases that an IUPAC letter stands for, as bits: A = 1, C = 2, G = 4, T = 8. Zero for any other byte.
WARPSIFT_HOST_DEVICE constexpr unsigned bases_of(char letter) {
  // One hexadecimal digit a letter, from the right: ABCDEFGHIJKLMNOP, then QRSTUVWXYZ.
  constexpr std::uint64_t a_to_p = 0x00f30c00b400d2e1;
  constexpr std::uint64_t q_to_z = 0x0a09788650;
  const unsigned index = (static_cast<unsigned char>(letter) | 0x20U) - 'a';
  if (index >= 26) return 0;
  return static_cast<unsigned>((index < 16 ? a_to_p >> 4 * index : q_to_z >> 4 * (index - 16)) & 15);
}

namespace detail {

WARPSIFT_HOST_DEVICE constexpr unsigned complement_bases(unsigned bases) {
  return (bases & 1) << 3 | (bases & 2) << 1 | (bases & 4) >> 1 | (bases & 8) >> 3;
}

WARPSIFT_HOST_DEVICE constexpr u64 fold_case(u64 symbol) { return symbol - 'A' < 26 ? symbol | 0x20 : symbol; }

}  // namespace detail

/// The complement of an IUPAC letter in the same case; that of A is T, never U. Other bytes stay as they are.
WARPSIFT_HOST_DEVICE constexpr char complement(char letter) {
  const unsigned bases = bases_of(letter);
  if (bases == 0) return letter;
  return static_cast<char>("-ACMGRSVTWYHKDBN"[detail::complement_bases(bases)] | (letter & 0x20));
}

}  // namespace warpsift
