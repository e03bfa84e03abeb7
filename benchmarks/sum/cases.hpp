// The terms that sums are timed on.
#pragma once

#include <numeric>

#include "../support/race.hpp"

namespace bench {

/// 1 GiB of random terms, whose every partial sum a double holds exactly.
template <class T>
const std::vector<T>& terms() {
  return cached("terms", [] {
    return generated<std::vector<T>>(gib / sizeof(T), [](std::size_t i) {
      return std::is_integral_v<T> ? static_cast<T>(scrambled(i))
                                   : static_cast<T>(static_cast<double>(scrambled(i) >> 44) / 1024);
    });
  });
}

template <class Total, class T>
Total plain_sum(std::size_t count) {
  return std::accumulate(terms<T>().data(), terms<T>().data() + count, Total{},
                         [](Total a, T b) { return a + static_cast<Total>(b); });
}

/// Calls `each(name, T{}, Total{})`.
template <class Each>
bool for_term_types(const Each& each) {
  each("u8", std::uint8_t{}, std::uint64_t{});
  each("i32", std::int32_t{}, std::int64_t{});
  each("f32", float{}, double{});
  each("f64", double{}, double{});
  return true;
}

}  // namespace bench
