// Sums on the host. The loops have fixed lengths, which is what compilers vectorise at -O2.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/sum/core.hpp>

#include <array>
#include <vector>

namespace warpsift::detail::sum {

/// Pieces add up in order, so the result does not depend on the number of threads.
template <class Item>
inline constexpr i64 host_piece = divide_up(i64{1} << 20, sizeof(Item));

template <class Total>
struct add_up {
  template <int Bytes, class Iterator>
  WARPSIFT_ALWAYS_INLINE static Total run(Iterator first, interval range) {
    using item = value_t<Iterator>;
    Total total{};
    i64 at = range.begin;
    if constexpr (std::is_same_v<Total, u64> && is_small_integer<item>) {
      // Narrow lanes hold a short block's sum, and there are more of them in a vector.
      constexpr i64 block = 256;
      using narrow = std::conditional_t<sizeof(item) == 1, std::int16_t, std::int32_t>;
      using lane = std::conditional_t<(sizeof(item) > 2), u64, std::make_unsigned_t<narrow>>;
      using signed_lane = std::conditional_t<std::is_signed_v<item>, std::make_signed_t<lane>, lane>;
      for (; at + block <= range.end; at += block) {
        detail::prefetch_ahead(first, at, block);
        lane part = 0;
        for (i64 i = 0; i < block; ++i)
          part = static_cast<lane>(part + sum::as_total<lane>(detail::element(first, at + i)));
        total += static_cast<u64>(static_cast<signed_lane>(part));
      }
    } else if constexpr (std::is_same_v<Total, double>) {
      constexpr i64 width = 32;
      std::array<double, width> lanes{};
      for (; at + width <= range.end; at += width) {
        detail::prefetch_ahead(first, at, width);
        for (i64 i = 0; i < width; ++i)
          lanes[static_cast<std::size_t>(i)] += sum::as_total<double>(detail::element(first, at + i));
      }
      if (at > range.begin) {
        for (const double lane : lanes) total += lane;
      }
    }
    for (; at < range.end; ++at) total = total + sum::as_total<Total>(detail::element(first, at));
    return total;
  }
};

template <class Result, class Policy, class Iterator>
Result whole(on_host /*place*/, const Policy& policy, const Iterator& first, i64 size) {
  using total = total_t<Result>;
  constexpr i64 piece_size = host_piece<value_t<Iterator>>;
  const simd_level level = active_simd();
  if (size <= piece_size) return static_cast<Result>(detail::run_simd<add_up<total>>(level, first, interval{0, size}));
  std::vector<total> pieces(static_cast<std::size_t>(divide_up(size, piece_size)));
  detail::for_each_piece(policy, size, piece_size, [&](i64 piece, interval range) {
    pieces[static_cast<std::size_t>(piece)] = detail::run_simd<add_up<total>>(level, first, range);
  });
  return static_cast<Result>(add_up<total>::template run<0>(pieces.data(), {0, static_cast<i64>(pieces.size())}));
}

template <class Result, class Policy, class Iterator, class Output>
void whole_into(on_host place, const Policy& policy, const Iterator& first, i64 size, const Output& out) {
  detail::store(out, 0, sum::whole<Result>(place, policy, first, size));
}

template <class Result, class Policy, class Iterator, class Offsets, class Output>
void by_record(on_host /*place*/, const Policy& policy, const Iterator& first, i64 size,
               const records<Offsets>& division, const Output& out) {
  using total = total_t<Result>;
  const auto shares = detail::host_shares(division, size, host_piece<value_t<Iterator>>);
  std::vector<share_ends<total>> ends(static_cast<std::size_t>(shares.shares()));
  const simd_level level = active_simd();
  detail::for_each_part(policy, shares, [&](i64 share, const record_part& part) {
    sum::keep_part<Result>(part, detail::run_simd<add_up<total>>(level, first, part.items), out,
                           ends[static_cast<std::size_t>(share)]);
  });
  for (i64 share = 0; share < shares.shares(); ++share) sum::join_parts<Result>(shares, share, ends.data(), out);
}

}  // namespace warpsift::detail::sum
