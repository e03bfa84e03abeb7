// The operands that widening_add is timed on.
#pragma once

#include "../support/race.hpp"

namespace bench {

inline std::int8_t addend(std::size_t i) { return static_cast<std::int8_t>(scrambled(i)); }

/// The first operand, then the second.
inline std::vector<std::int8_t> addends(std::size_t count) {
  return generated<std::vector<std::int8_t>>(2 * count, addend);
}

inline void check_sums(const std::vector<int>& sums) {
  const std::size_t count = sums.size();
  require(sums == generated<std::vector<int>>(count, [=](std::size_t i) { return addend(i) + addend(count + i); }),
          "widening_add");
}

}  // namespace bench
