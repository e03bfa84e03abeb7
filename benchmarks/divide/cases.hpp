// The matrices that the division is timed on.
#pragma once

#include <warpsift/divide.hpp>

#include "../support/race.hpp"

namespace bench {

struct matrices {
  explicit matrices(std::size_t size)
      : side(size),
        a(generated<std::vector<float>>(
            side * side, [](std::size_t i) { return 1e30F * static_cast<float>(1 + scrambled(i) % 999); })),
        b(generated<std::vector<int>>(side * side, [](std::size_t i) { return static_cast<int>(scrambled(~i) % 4); })) {
  }

  /// Two reads and a write of each element of the lower triangle.
  [[nodiscard]] double bytes() const { return 6.0 * static_cast<double>(side * (side + 1)); }

  [[nodiscard]] std::vector<float> divided() const {
    return generated<std::vector<float>>(a.size(), [&](std::size_t i) {
      return i % side <= i / side && b[i] > 0 ? a[i] / static_cast<float>(b[i]) : a[i];
    });
  }

  template <class Policy>
  void divide(const Policy& policy, float* left, const int* right,
              warpsift::division how = warpsift::division::exact) const {
    warpsift::divide_where_positive(policy, cuda::std::mdspan(left, side, side), cuda::std::mdspan(right, side, side),
                                    warpsift::triangle::lower, how);
  }

  std::size_t side;
  std::vector<float> a;  ///< large, since every timed call divides them again
  std::vector<int> b;
};

}  // namespace bench
