// The exact sum on the host.
#pragma once

#include <warpsift/detail/sum/exact.hpp>
#include <warpsift/detail/sum/host.hpp>

#include <array>
#include <mutex>

namespace warpsift::detail::sum {

/// Neighbouring terms are mostly of like size. A block of them is then added up in vectors, as integers on the scale
/// of its smallest term, and enters the long number as one.
template <class Real>
struct add_exactly {
  using parts = float_parts<Real>;
  using word = typename parts::word;
  using number = exact_sum<Real>;

  template <int Bytes, class Iterator>
  WARPSIFT_ALWAYS_INLINE static void run(Iterator first, interval range, number total) {
    for (i64 at = range.begin; at < range.end; at += block) {
      if (at + block > range.end || !add_block(first, at, total)) {
        for (i64 i = at; i < detail::lesser(at + block, range.end); ++i) total.add(detail::element(first, i));
      }
      if (!number::narrow) total.carry();
    }
    total.carry();
  }

 private:
  static constexpr i64 block = 512;
  static constexpr unsigned low_bits = 26;  ///< a double's mantissa is added in two halves
  static constexpr word widest_spread = 26;

  template <class Iterator>
  WARPSIFT_ALWAYS_INLINE static bool add_block(const Iterator& first, i64 at, number total) {
    detail::prefetch_ahead(first, at, block);
    u32 largest = 0;
    u32 smallest = ~u32{0};
    for (i64 i = 0; i < block; ++i) {
      const word size = parts(detail::element(first, at + i)).absolute();
      largest = detail::greater(largest, static_cast<u32>(size / parts::implied_one));
      smallest = detail::lesser(smallest, static_cast<u32>((size - 1) / parts::implied_one));  // zero wraps to the top
    }
    if (largest > parts::positions) return false;
    const word lowest = detail::clamped<word>(smallest, 1, detail::greater<word>(largest, 1)) - 1;
    if (largest > lowest + widest_spread) return false;
    u64 low = 0;
    u64 high = 0;
    for (i64 i = 0; i < block; ++i) {
      const parts term(detail::element(first, at + i));
      const u64 shift = (term.position() - lowest) % 64;  // any shift will do for a zero
      const i64 mantissa = term.mantissa();
      low += static_cast<u64>(number::narrow ? mantissa : mantissa & ((1 << low_bits) - 1)) << shift;
      if (!number::narrow) high += static_cast<u64>(mantissa >> low_bits) << shift;
    }
    add_long(total, static_cast<i64>(low), static_cast<unsigned>(lowest));
    if (!number::narrow) add_long(total, static_cast<i64>(high), static_cast<unsigned>(lowest) + low_bits);
    return true;
  }

  static void add_long(number total, i64 value, unsigned position) {
    constexpr unsigned step = number::narrow ? 20 : 32;
    constexpr int parts_below = number::narrow ? 2 : 1;
    for (int i = 0; i < parts_below; ++i, position += step, value >>= step) {
      total.add_scaled(value & ((i64{1} << step) - 1), position);
    }
    total.add_scaled(value, position);
  }
};

template <class Result, class Policy, class Iterator>
Result exact(on_host /*place*/, const Policy& policy, const Iterator& first, i64 size) {
  using real = value_t<Iterator>;
  using words = std::array<i64, exact_sum<real>::words>;
  words all{};
  const exact_sum<real> total(all.data());
  std::mutex mutex;
  detail::for_each_piece(policy, size, host_piece<real>, [&](i64 /*piece*/, interval range) {
    words mine{};
    detail::run_simd<add_exactly<real>>(active_simd(), first, range, exact_sum<real>(mine.data()));
    const std::lock_guard<std::mutex> lock(mutex);
    for (std::size_t i = 0; i < all.size(); ++i) all[i] += mine[i];
    total.carry();
  });
  return total.template rounded<Result>();
}

template <class Result, class Policy, class Iterator, class Output>
void exact_into(on_host place, const Policy& policy, const Iterator& first, i64 size, const Output& out) {
  detail::store(out, 0, sum::exact<Result>(place, policy, first, size));
}

}  // namespace warpsift::detail::sum
