// The types in which a sum is formed, and how the parts of a record are put together.
#pragma once

#include <warpsift/detail/base/offsets.hpp>

#include <type_traits>

namespace warpsift::detail::sum {

template <class T>
inline constexpr bool is_small_integer = std::is_integral_v<T> && sizeof(T) <= sizeof(u64);

template <class T>
using default_result_t =
    std::conditional_t<is_small_integer<T>, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>,
                       std::conditional_t<std::is_same_v<T, float>, double, T>>;

template <class Chosen, class Iterator>
using result_t = std::conditional_t<std::is_void_v<Chosen>, default_result_t<value_t<Iterator>>, Chosen>;

/// Integers add up without a sign, where overflow wraps. Floats add up as doubles, which do not stall at 2^24.
template <class Result>
using total_t = std::conditional_t<is_small_integer<Result>, u64,
                                   std::conditional_t<std::is_same_v<Result, float>, double, Result>>;

WARPSIFT_CALLS_USER_CODE
template <class Total, class Item>
WARPSIFT_HOST_DEVICE Total as_total(const Item& item) {
  if constexpr (std::is_same_v<Total, u64> && std::is_floating_point_v<Item>) {
    return static_cast<u64>(static_cast<i64>(item));
  } else {
    return static_cast<Total>(item);  // NOLINT(bugprone-signed-char-misuse): a signed byte is a number here
  }
}

/// What a share leaves of the records that cross its borders.
template <class Total>
struct share_ends {
  Total continued;
  Total unfinished;
};

WARPSIFT_CALLS_USER_CODE
template <class Result, class Output, class Total>
WARPSIFT_HOST_DEVICE void keep_part(const record_part& part, const Total& total, const Output& out,
                                    share_ends<Total>& ends) {
  if (part.whole()) {
    detail::store(out, part.record, static_cast<Result>(total));
  } else {
    (part.continued ? ends.continued : ends.unfinished) = total;
  }
}

/// Once every share has kept its parts, writes the sum of the record that begins in `share` and goes on beyond it.
WARPSIFT_CALLS_USER_CODE
template <class Result, class Offsets, class Output, class Total>
WARPSIFT_HOST_DEVICE void join_parts(const record_shares<Offsets>& shares, i64 share, const share_ends<Total>* ends,
                                     const Output& out) {
  const interval records = shares.records_in(share);
  if (records.empty()) return;
  const record_part part = shares.part(share, records.end - 1);
  if (part.continued || !part.unfinished) return;
  Total total = ends[share].unfinished;
  const i64 end = divide_up(detail::lesser(shares.offset(records.end), shares.size), shares.share_size);
  for (i64 next = share + 1; next < end; ++next) total = total + ends[next].continued;
  detail::store(out, part.record, static_cast<Result>(total));
}

}  // namespace warpsift::detail::sum
