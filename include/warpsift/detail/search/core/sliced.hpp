// The dynamic program bit-sliced: each bit of a word or vector is a lane with its own matrix.
#pragma once

#include <warpsift/detail/base/config.hpp>

namespace warpsift::detail::search {

/// The lanes in which a cell costs one more, and one less, than its neighbour.
template <class Word>
struct deltas {
  Word plus;
  Word minus;
};

/// One cell. `down` comes from the cell to the left and `across` from the one above; both leave as this cell's.
template <class Word>
WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void advance_cell(const Word& differ, deltas<Word>& down,
                                                              deltas<Word>& across) {
  const Word rises = differ & ~down.minus & ~across.minus;
  const Word here_plus = down.minus | (rises & ~down.plus);
  const Word here_minus = down.plus & ~rises;
  down.plus = across.minus | (rises & ~across.plus);
  down.minus = across.plus & ~rises;
  across.plus = here_plus;
  across.minus = here_minus;
}

/// The same with `plus - minus`, read as integers, in place of `plus`.
struct net_deltas {
  u32 net;
  u32 minus;

  [[nodiscard]] WARPSIFT_HOST_DEVICE deltas<u32> split() const { return {net + minus, minus}; }
};

/// Three logic operations and four additions, not five logic operations: a GPU has a second pipe for additions.
WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void advance_cell(u32 differ, net_deltas& down, net_deltas& across) {
  const u32 rises = differ & ~down.minus & ~across.minus;
  const net_deltas here{rises - down.net, down.split().plus & ~rises};
  down = {rises - across.net, across.split().plus & ~rises};
  across = here;
}

/// Adds the last row's delta to each lane's counter, whose bit b is `bits[b]`. A counter holds the cost less
/// (max_cost + 1) in two's complement, so its top bit says "match".
template <int Bits, class Word>
WARPSIFT_HOST_DEVICE WARPSIFT_ALWAYS_INLINE void count_delta(const deltas<Word>& across, Word* bits) {
  Word carry = (bits[0] & across.plus) | (~bits[0] & across.minus);
  bits[0] ^= across.plus | across.minus;
  WARPSIFT_UNROLL
  for (int bit = 1; bit < Bits; ++bit) {
    const Word before = bits[bit];
    bits[bit] = before ^ carry;
    carry &= before ^ across.minus;
  }
}

/// How many bits the counter of a probe of at most so many rows needs.
WARPSIFT_HOST_DEVICE constexpr int counter_bits_for(int rows) { return 5 + (rows > 16 ? 1 : 0) + (rows > 32 ? 1 : 0); }

inline constexpr int counter_bits = 7;

/// Probes side by side, a lane each, their last rows level. A group's table has `rows` vectors for each class of text
/// bytes: the lanes whose row does *not* accept it. Then come `rows` vectors of the lanes that use each row, and the
/// counters' first values.
struct sliced_group {
  i64 table;  ///< in 32-bit words
  i64 first_probe;
  int rows;
  int warm_up;

  [[nodiscard]] WARPSIFT_HOST_DEVICE int used_rows(int classes) const { return classes * rows; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE int counters(int classes) const { return (classes + 1) * rows; }
};

}  // namespace warpsift::detail::search
