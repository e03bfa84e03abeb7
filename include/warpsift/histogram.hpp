// Histograms of bytes, and of numbers in even bins.
//
// Counters are integers of any type, and wrap if they are too small. With contiguous counters a device policy
// allocates nothing, and under `par_nosync` does not wait. Each form throws `invalid_argument` and `cuda_error`.
#pragma once

#include <warpsift/bins.hpp>
#include <warpsift/detail/histogram/host.hpp>
#include <warpsift/records.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/histogram/device.cuh>
#endif

namespace warpsift {

namespace detail::histogram {

template <class Iterator>
auto bytes_of(Iterator first, i64 size) {
  static_assert(sizeof(value_t<Iterator>) == 1, "warpsift: samples wider than a byte need even_bins");
  return detail::unwrap_symbols(first, size);
}

template <class Output>
auto counters_of(Output counts, i64 size) {
  static_assert(std::is_integral_v<value_t<Output>> && sizeof(value_t<Output>) <= 8, "warpsift: counters are integers");
  return detail::unwrap(counts, size);
}

}  // namespace detail::histogram

/// Counts each byte of `[first, last)` in one of 256 counters. A signed byte counts at its unsigned value.
///
///     thrust::device_vector<std::uint64_t> counts(256);
///     warpsift::histogram(thrust::device, text.begin(), text.end(), counts.begin());
template <class Policy, class Iterator, class Output>
void histogram(const Policy& policy, Iterator first, Iterator last, Output counts, counting how = counting::replace) {
  namespace inner = detail::histogram;
  const detail::i64 size = detail::checked_size(first, last);
  inner::whole(detail::checked_place_t<Policy>{}, policy, inner::bytes_of(first, size), size, inner::byte_binner{},
               inner::counters_of(counts, 1), how);
}

/// Counts integers or floats in `bins.count()` counters.
///
///     warpsift::histogram(policy, angles.begin(), angles.end(), warpsift::even_bins(36, 0.0, 360.0), counts.begin());
template <class Policy, class Iterator, class Level, class Output>
void histogram(const Policy& policy, Iterator first, Iterator last, const even_bins<Level>& bins, Output counts,
               counting how = counting::replace) {
  namespace inner = detail::histogram;
  const detail::i64 size = detail::checked_size(first, last);
  inner::with_binner<detail::value_t<Iterator>>(bins, [&](const auto& binner) {
    inner::whole(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size), size, binner,
                 inner::counters_of(counts, 1), how);
  });
}

/// A byte histogram for each record: that of record r begins at `counts[256 * r]`.
template <class Policy, class Iterator, class Offsets, class Output>
void histogram(const Policy& policy, Iterator first, Iterator last, const records<Offsets>& division, Output counts,
               counting how = counting::replace) {
  namespace inner = detail::histogram;
  const detail::i64 size = detail::checked_size(first, last);
  inner::by_record(detail::checked_place_t<Policy>{}, policy, inner::bytes_of(first, size), size, division,
                   inner::byte_binner{}, inner::counters_of(counts, detail::record_count(division)), how);
}

/// Even bins for each record: those of record r begin at `counts[bins.count() * r]`.
template <class Policy, class Iterator, class Offsets, class Level, class Output>
void histogram(const Policy& policy, Iterator first, Iterator last, const records<Offsets>& division,
               const even_bins<Level>& bins, Output counts, counting how = counting::replace) {
  namespace inner = detail::histogram;
  const detail::i64 size = detail::checked_size(first, last);
  inner::with_binner<detail::value_t<Iterator>>(bins, [&](const auto& binner) {
    inner::by_record(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(first, size), size, division,
                     binner, inner::counters_of(counts, detail::record_count(division)), how);
  });
}

}  // namespace warpsift
