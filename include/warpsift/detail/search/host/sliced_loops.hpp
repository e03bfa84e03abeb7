// The host's hot loops. They are bit-sliced: each bit of a vector is a lane that follows its own segment of the text,
// so one cell of the dynamic program costs eight logic operations (five with AVX-512) for 128 to 512 symbols.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>
#include <warpsift/detail/search/host/cell.hpp>
#include <warpsift/detail/search/host/planes.hpp>

#include <vector>

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the vector attribute of its elements

namespace warpsift::detail::search {

inline constexpr int max_code_bits = letter_bits.count;

/// A stretch of text cut into one segment a lane. Lane l's segment begins at `origin + l * blocks * 64`; before it,
/// the lane reads `warm_blocks` blocks of its neighbour's.
struct tile_shape {
  i64 origin;
  i64 blocks;
  i64 warm_blocks;
  i64 classes;
};

/// The codes that one kind of pattern row matches, a bit each.
using code_set = u32;

/// From planes in text order to one vector for each block, class and column: the lanes whose symbol is *not* in the
/// class.
struct slice_tile {
  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static void run(const u64* planes, tile_shape tile, int bits, const code_set* classes,
                                         u64* out) {
    using vector = typename vector_of<u64, Bytes>::type;
    constexpr int words = Bytes / 8;
    auto* mismatches = reinterpret_cast<vector*>(out);
    const i64 lane_stride = tile.blocks * bits;
    vector sliced[max_code_bits][block_symbols];
    for (i64 block = 0; block < tile.warm_blocks + tile.blocks; ++block) {
      for (int p = 0; p < bits; ++p) {
        const u64* from = planes + block * bits + p;
        auto* to = reinterpret_cast<u64*>(sliced[p]);
        for (i64 row = 0; row < 64; ++row) {
          WARPSIFT_UNROLL
          for (i64 word = 0; word < words; ++word) to[row * words + word] = from[(row * words + word) * lane_stride];
        }
        transpose(sliced[p]);
      }
      for (i64 each = 0; each < tile.classes; ++each, mismatches += block_symbols) {
        if (bits == base_bits.count) {
          mismatch_plane<base_bits.count>(sliced, classes[each], mismatches);
        } else {
          mismatch_plane<letter_bits.count>(sliced, classes[each], mismatches);
        }
      }
    }
  }

  /// The lane of a bit of a word of a vector.
  static i64 lane(int words, int word, int bit) { return i64{bit} * words + word; }

 private:
  /// Three rounds of a bit-matrix transpose on eight rows `Stride` apart, which stay in registers meanwhile.
  template <int Stride, class Vector>
  WARPSIFT_ALWAYS_INLINE static void swap_blocks(Vector* rows) {
    Vector held[8];
    WARPSIFT_UNROLL
    for (i64 i = 0; i < 8; ++i) held[i] = rows[i * Stride];
    WARPSIFT_UNROLL
    for (int apart = 4; apart > 0; apart /= 2) {
      const int shift = apart * Stride;
      const u64 low = ~u64{0} / ((u64{1} << shift) + 1);  // `shift` ones, `shift` zeros, and so on
      WARPSIFT_UNROLL
      for (int i = 0; i < 8; ++i) {
        if ((i & apart) != 0) continue;
        const Vector differ = ((held[i] >> shift) ^ held[i + apart]) & low;
        held[i] ^= differ << shift;
        held[i + apart] ^= differ;
      }
    }
    WARPSIFT_UNROLL
    for (i64 i = 0; i < 8; ++i) rows[i * Stride] = held[i];
  }

  /// Transposes the 64 x 64 bit matrix in each word of 64 vectors.
  template <class Vector>
  WARPSIFT_ALWAYS_INLINE static void transpose(Vector* rows) {
    for (i64 i = 0; i < 8; ++i) swap_blocks<8>(rows + i);
    for (i64 i = 0; i < 8; ++i) swap_blocks<1>(rows + 8 * i);
  }

  template <int Bits, class Vector>
  WARPSIFT_ALWAYS_INLINE static void mismatch_plane(const Vector (*sliced)[block_symbols], code_set codes, Vector* to) {
    for (bool first = true; codes != 0; codes &= codes - 1, first = false) {
      const int code = __builtin_ctz(codes);
      Vector wanted[Bits];
      WARPSIFT_UNROLL
      for (int p = 0; p < Bits; ++p) wanted[p] = Vector{} - static_cast<u64>(code >> p & 1);
      for (int column = 0; column < block_symbols; ++column) {
        Vector differ{};
        WARPSIFT_UNROLL
        for (int p = 0; p < Bits; ++p) differ |= sliced[p][column] ^ wanted[p];
        to[column] = first ? differ : to[column] & differ;
      }
    }
  }
};

/// Runs one probe over a sliced tile and appends the places where its matches end, a few symbols wide each.
struct scan_tile {
  static constexpr int mark_columns = 8;

  template <int Bytes>
  WARPSIFT_ALWAYS_INLINE static void run(const u64* sliced, tile_shape tile, const probe* piece, const u8* row_classes,
                                         std::vector<i64>* marks) {
    using vector = typename vector_of<u64, Bytes>::type;
    constexpr int group = Bytes == 64 ? 8 : 4;  // rows whose state fits in the registers
    const int rows = piece->rows;
    deltas<vector> down[max_probe_rows];
    for (int row = 0; row < rows; ++row) down[row] = {~vector{}, vector{}};
    vector counter[counter_bits];
    const int start = rows - piece->max_cost - 1;
    for (int bit = 0; bit < counter_bits; ++bit) counter[bit] = vector{} - static_cast<u64>(start >> bit & 1);
    const int range = detail::greater(start, piece->max_cost);

    deltas<vector> across[block_symbols];
    const i64 warm_up = round_up(rows + piece->max_cost - 1, mark_columns);
    for (i64 block = -divide_up(warm_up, block_symbols); block < tile.blocks; ++block) {
      const vector* mismatches =
          reinterpret_cast<const vector*>(sliced) + (block + tile.warm_blocks) * tile.classes * block_symbols;
      const auto first = static_cast<int>(detail::greater<i64>(0, -warm_up - block * block_symbols));
      int row = (rows - 1) % group + 1;
      advance_top<group>(row, mismatches, row_classes, down, across, first);
      for (; row < rows; row += group) advance<group, false>(mismatches, row_classes + row, down + row, across, first);
      const place at{tile.origin + block * block_symbols, tile.blocks * block_symbols, block >= 0 ? marks : nullptr};
      if (range < 16) {
        count<5>(across, first, counter, at);
      } else if (range < 32) {
        count<6>(across, first, counter, at);
      } else {
        count<counter_bits>(across, first, counter, at);
      }
    }
  }

 private:
  struct place {
    i64 first;  ///< the text position of lane 0 at the block's first column
    i64 lane_stride;
    std::vector<i64>* marks;  ///< null while warming up
  };

  /// Takes `Rows` rows through a block. `across` brings the deltas of the row above and leaves with the last row's.
  template <int Rows, bool Top, class Vector>
  WARPSIFT_ALWAYS_INLINE static void advance(const Vector* mismatches, const u8* row_classes, deltas<Vector>* down,
                                             deltas<Vector>* across, int first) {
    const Vector* differ[Rows];
    deltas<Vector> held[Rows];
    WARPSIFT_UNROLL
    for (int row = 0; row < Rows; ++row) {
      differ[row] = mismatches + i64{row_classes[row]} * block_symbols;
      held[row].plus = down[row].plus;
      held[row].minus = down[row].minus;
    }
    for (i64 column = first; column < block_symbols; ++column) {
      deltas<Vector> above{Top ? Vector{} : across[column].plus, Top ? Vector{} : across[column].minus};
      WARPSIFT_UNROLL
      for (int row = 0; row < Rows; ++row) search::advance_lanes(differ[row][column], held[row], above);
      across[column].plus = above.plus;
      across[column].minus = above.minus;
    }
    WARPSIFT_UNROLL
    for (int row = 0; row < Rows; ++row) down[row] = {held[row].plus, held[row].minus};
  }

  template <int Most, class Vector>
  WARPSIFT_ALWAYS_INLINE static void advance_top(int rows, const Vector* mismatches, const u8* row_classes,
                                                 deltas<Vector>* down, deltas<Vector>* across, int first) {
    if (rows == Most) {
      advance<Most, true>(mismatches, row_classes, down, across, first);
    } else if constexpr (Most > 1) {
      advance_top<Most - 1>(rows, mismatches, row_classes, down, across, first);
    }
  }

  template <int Bits, class Vector>
  WARPSIFT_ALWAYS_INLINE static void count(const deltas<Vector>* across, int first, Vector* counter, const place& at) {
    constexpr int words = sizeof(Vector) / 8;
    Vector bits[Bits];
    WARPSIFT_UNROLL
    for (int bit = 0; bit < Bits; ++bit) bits[bit] = counter[bit];
    u64 matched[block_symbols / mark_columns][words];
    Vector any{};
    for (int mark = first / mark_columns; mark < block_symbols / mark_columns; ++mark) {
      Vector here{};
      for (int column = mark * mark_columns; column < (mark + 1) * mark_columns; ++column) {
        search::count_delta<Bits>(across[column], bits);
        here |= bits[Bits - 1];
      }
      __builtin_memcpy(matched[mark], &here, sizeof here);
      any |= here;
    }
    WARPSIFT_UNROLL
    for (int bit = 0; bit < Bits; ++bit) counter[bit] = bits[bit];
    if (at.marks == nullptr) return;
    u64 lanes[words];
    __builtin_memcpy(lanes, &any, sizeof any);
    for (int word = 0; word < words; ++word) {
      if (lanes[word] != 0) append_marks(&matched[0][word], words, word, at);
    }
  }

  __attribute__((noinline)) static void append_marks(const u64* matched, int words, int word, const place& at) {
    for (i64 mark = 0; mark < block_symbols / mark_columns; ++mark) {
      for (u64 lanes = matched[mark * words]; lanes != 0; lanes &= lanes - 1) {
        const i64 lane = slice_tile::lane(words, word, __builtin_ctzll(lanes));
        at.marks->push_back(at.first + lane * at.lane_stride + mark * mark_columns);
      }
    }
  }
};

}  // namespace warpsift::detail::search

// NOLINTEND(modernize-avoid-c-arrays)
