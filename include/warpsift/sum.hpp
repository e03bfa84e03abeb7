// Sums that do not overflow small integers and do not stall on floats.
#pragma once

#include <warpsift/detail/sum/exact_host.hpp>
#include <warpsift/detail/sum/host.hpp>
#include <warpsift/records.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/sum/device.cuh>
#include <warpsift/detail/sum/exact_device.cuh>
#endif

namespace warpsift {

/// The sum of `[first, last)`. A device policy waits for it.
///
///     const std::uint64_t total = warpsift::sum(thrust::device, bytes.begin(), bytes.end());
///
/// The result is `int64_t` or `uint64_t` for integers and `double` for floats, unless `Accumulator` names another
/// type. An integer result wraps if it is too small. A `float` result is formed as a double and rounded once.
template <class Accumulator = void, class Policy, class Iterator>
[[nodiscard]] auto sum(const Policy& policy, Iterator first, Iterator last) {
  const detail::i64 size = detail::checked_size(first, last);
  return detail::sum::whole<detail::sum::result_t<Accumulator, Iterator>>(detail::checked_place_t<Policy>{}, policy,
                                                                          detail::unwrap_input(first, size), size);
}

/// Writes the sum to `*out`, in its value type. It allocates nothing on the device, and under `par_nosync` does not
/// wait.
template <class Policy, class Iterator, class Output>
void sum(const Policy& policy, Iterator first, Iterator last, Output out) {
  using result = detail::output_t<Output, detail::sum::result_t<void, Iterator>>;
  const detail::i64 size = detail::checked_size(first, last);
  detail::sum::whole_into<result>(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size), size,
                                  detail::unwrap(out, 1));
}

/// Writes the sum of each record to `out[record]`.
///
///     warpsift::sum(policy, qualities.begin(), qualities.end(), warpsift::records(offsets.begin(), offsets.end()),
///                   totals.begin());
template <class Policy, class Iterator, class Offsets, class Output>
void sum(const Policy& policy, Iterator first, Iterator last, const records<Offsets>& division, Output out) {
  using result = detail::output_t<Output, detail::sum::result_t<void, Iterator>>;
  const detail::i64 size = detail::checked_size(first, last);
  detail::sum::by_record<result>(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size), size,
                                 division, detail::unwrap(out, detail::record_count(division)));
}

/// The exact sum of floats or doubles, rounded once to the nearest `Result` (by default `double`). So it has the same
/// bits under every policy, for any thread count, alignment and order. For integers it is `sum`.
template <class Result = void, class Policy, class Iterator>
[[nodiscard]] auto reproducible_sum(const Policy& policy, Iterator first, Iterator last) {
  using result = detail::sum::result_t<Result, Iterator>;
  if constexpr (std::is_integral_v<detail::value_t<Iterator>>) {
    return static_cast<result>(warpsift::sum(policy, first, last));
  } else {
    const detail::i64 size = detail::checked_size(first, last);
    return detail::sum::exact<result>(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size),
                                      size);
  }
}

/// Writes it to `*out`, as `sum` does.
template <class Policy, class Iterator, class Output>
void reproducible_sum(const Policy& policy, Iterator first, Iterator last, Output out) {
  using whole = detail::sum::result_t<void, Iterator>;
  if constexpr (std::is_integral_v<detail::value_t<Iterator>>) {
    static_assert(std::is_integral_v<detail::output_t<Output, whole>>, "warpsift: integers need an integer result");
    warpsift::sum(policy, first, last, out);
  } else {
    const detail::i64 size = detail::checked_size(first, last);
    detail::sum::exact_into<detail::output_t<Output, whole>>(
        detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size), size, detail::unwrap(out, 1));
  }
}

}  // namespace warpsift
