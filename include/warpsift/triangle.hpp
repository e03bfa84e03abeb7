// The parts of a matrix that an algorithm can work on.
#pragma once

#include <cstdint>

namespace warpsift {

/// Which elements (i, j) are meant. The diagonal is i == j, also where the matrix is not square.
enum class triangle : std::uint8_t {
  lower,           ///< j <= i
  strictly_lower,  ///< j < i
  upper,           ///< j >= i
  strictly_upper,  ///< j > i
  whole,
};

}  // namespace warpsift
