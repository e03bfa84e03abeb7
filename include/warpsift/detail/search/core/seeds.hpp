// The seed filter's lookups and checks, on a text of two bits a letter.
//
// A query is cut into pieces whose shares of edits add up so that every hit holds one piece within its share. The
// table lists, for each word of `length` letters, the pieces that can end in it. Where one does, up to 32 rows around
// the piece are compared with the text before the resolve stage is troubled. A long query is first cut into stretches
// in the same way, so that those rows have only their stretch's share of the edits.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>

#include <cuda/std/array>

namespace warpsift::detail::search {

inline constexpr int max_seed_length = 12;
inline constexpr int filter_letters = 10;  ///< the last letters of a word, which the device tests first
inline constexpr int max_seed_cost = 16;
inline constexpr int window_rows = 32;
/// How far from a position its checks may read, in blocks of 64.
inline constexpr int seed_margin_blocks = 2;

/// Bits 1 and 2 of a byte tell A, C, T = U and G apart in either case. Any other byte passes for one of them, and a
/// row accepts a code if it accepts any byte that has it.
WARPSIFT_HOST_DEVICE constexpr unsigned code_of(u8 byte) { return byte >> 1 & 3U; }

/// 64 positions, a bit each.
struct alignas(16) code_block {
  enum plane : u8 { low, high, forward_pam, backward_pam };  ///< a PAM's bit stands at its leftmost letter
  ::cuda::std::array<u64, 4> planes;
};

/// The 64 bits of a plane from a position on.
WARPSIFT_HOST_DEVICE inline u64 bits_from(const code_block* blocks, int plane, int position) {
  const code_block* block = blocks + (position >> 6);
  const auto index = static_cast<std::size_t>(plane);
  return block[0].planes[index] >> (position & 63) | block[1].planes[index] << 1 << (63 - (position & 63));
}

/// For each bit, the one of four words that the code there picks.
template <class Word>
WARPSIFT_HOST_DEVICE Word by_code(Word low, Word high, const ::cuda::std::array<Word, 4>& words) {
  return (high & ((low & words[3]) | (~low & words[2]))) | (~high & ((low & words[1]) | (~low & words[0])));
}

struct alignas(16) seed {
  ::cuda::std::array<u32, 4> matches;  ///< the window's rows that accept each code, as `probe_column` takes them
  u32 query;
  int anchor_shift;  ///< from the piece's last symbol to the anchor, without insertions and deletions
  int window_shift;  ///< likewise to the window's last symbol
  u16 rows;
  u16 max_cost;  ///< of the window

  /// The rows that accept letter `i` of two planes. A GPU keeps `matches` in registers, which it cannot index.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u32 matches_at(u64 low, u64 high, int i) const {
#ifdef __CUDA_ARCH__
    const bool odd = (static_cast<u32>(low) & 1U << i) != 0;
    const u32 lower = odd ? matches[1] : matches[0];
    const u32 upper = odd ? matches[3] : matches[2];
    return (static_cast<u32>(high) & 1U << i) != 0 ? upper : lower;
#else
    return matches[(low >> i & 1) + 2 * (high >> i & 1)];
#endif
  }
};

/// Where the PAM lies for some of the pieces. Each place has a table of its own, which only the positions with a PAM
/// there look into.
struct pam_place {
  std::int8_t shift;  ///< from the piece's last symbol to the first position where the PAM may begin
  bool backward;
  bool tested;  ///< false without a PAM, and where it is too far away

  friend bool operator==(pam_place a, pam_place b) {
    return a.shift == b.shift && a.backward == b.backward && a.tested == b.tested;
  }
};

inline constexpr int max_pam_places = 8;

struct seed_view {
  const u32* starts;   ///< of the entries of each place's words, and one more
  const u32* entries;  ///< numbers of seeds
  const seed* seeds;
  int length;  ///< zero if no query is seeded
  int drift;   ///< how far insertions and deletions can move a symbol
  int pam_length;
  int place_count;
  ::cuda::std::array<pam_place, max_pam_places> places;
  ::cuda::std::array<u8, 64> pam_codes;  ///< the codes that each letter accepts, left to right: forward, then backward

  /// The word that ends at a position.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u32 word_at(const code_block* text, int position) const {
    return word_of(bits_from(text, code_block::low, position + 1 - length),
                   bits_from(text, code_block::high, position + 1 - length));
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE u32 word_of(u64 low, u64 high) const {
    const u32 mask = (1U << length) - 1;
    return (static_cast<u32>(high) & mask) << length | (static_cast<u32>(low) & mask);
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE u32 slot_of(int place, u32 word) const {
    return static_cast<u32>(place) << 2 * length | word;
  }

  /// Fills in a block's plane for one direction, from its own and the next block's codes.
  WARPSIFT_HOST_DEVICE void find_pams(code_block* block, int backward) const {
    u64 found = ~u64{0};
    for (int i = 0; i < pam_length; ++i) {
      const u64 codes = pam_codes[static_cast<std::size_t>(backward) * 32 + static_cast<std::size_t>(i)];
      found &= by_code<u64>(bits_from(block, code_block::low, i), bits_from(block, code_block::high, i),
                            {0 - (codes & 1), 0 - (codes >> 1 & 1), 0 - (codes >> 2 & 1), 0 - (codes >> 3)});
    }
    block->planes[code_block::forward_pam + static_cast<std::size_t>(backward)] = found;
  }

  /// Which of the 32 positions from `first` have a PAM at a place.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u32 with_pam(const code_block* text, int place, int first) const {
    const pam_place where = places[static_cast<std::size_t>(place)];
    if (!where.tested) return ~u32{0};
    u64 pams = bits_from(text, code_block::forward_pam + (where.backward ? 1 : 0), first + where.shift);
    for (int covered = 1; covered <= 2 * drift; covered *= 2)
      pams |= pams >> detail::lesser(covered, 2 * drift + 1 - covered);
    return static_cast<u32>(pams);
  }

  /// Whether the window of a piece that ends at `position` is within its share of the edits.
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool window_matches(const code_block* text, int position,
                                                         const seed& piece) const {
    constexpr int run = 8;
    const int slack = drift == 0 ? 0 : piece.max_cost;
    int left = slack == 0 ? window_rows : (piece.rows + 2 * slack + run - 1) / run * run;
    const int first = position + piece.window_shift + slack + 1 - left;
    u64 low = bits_from(text, code_block::low, first);
    u64 high = bits_from(text, code_block::high, first);
    if (slack == 0) {
      const u32 matches = by_code(static_cast<u32>(low), static_cast<u32>(high), piece.matches);
      return ::cuda::std::popcount(~matches) <= piece.max_cost;
    }
    auto column = probe_column<u32>::start(piece.rows);
    for (; left > 2 * slack + run; left -= run, low >>= run, high >>= run) {
      WARPSIFT_UNROLL
      for (int i = 0; i < run; ++i) column.advance(piece.matches_at(low, high, i));
    }
    int lowest = window_rows;
    for (; left > 0; left -= run, low >>= run, high >>= run) {
      WARPSIFT_UNROLL
      for (int i = 0; i < run; ++i) {
        column.advance(piece.matches_at(low, high, i));
        lowest = detail::lesser(lowest, column.cost());
      }
    }
    return lowest <= piece.max_cost;
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval anchors(const seed& piece, i64 position) const {
    return {position + piece.anchor_shift - drift, position + piece.anchor_shift + drift + 1};
  }
};

}  // namespace warpsift::detail::search
