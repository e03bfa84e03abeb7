// Exhaustive approximate search in a text that the policy can read.
#pragma once

#include <warpsift/detail/search/host/searcher.hpp>
#include <warpsift/error.hpp>
#include <warpsift/hit.hpp>
#include <warpsift/pattern.hpp>
#include <warpsift/search_options.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/search/device/searcher.cuh>
#endif

#include <limits>
#include <string>
#include <type_traits>

namespace warpsift {

namespace detail::search {

template <class Policy, class Iterator>
searcher<Policy> for_one_call(const Policy& policy, Iterator first, Iterator last, const pattern_set& patterns,
                              const search_options& options) {
  return {policy, patterns, options, {detail::checked_size(first, last)}, lifetime::call};
}

template <class Policy, class Iterator, class Records>
hit_list find_hits(const searcher<Policy>& prepared, Iterator first, Iterator last, const Records& division) {
  const i64 size = detail::checked_size(first, last);
  prepared.compiled().template check_symbol<value_t<Iterator>>();
  return prepared.hits(detail::unwrap_symbols(first, size), size, division);
}

template <class Counter, class Policy, class Iterator, class Records>
Counter count_hits(const searcher<Policy>& prepared, Iterator first, Iterator last, const Records& division) {
  static_assert(std::is_integral_v<Counter>, "warpsift: the counter must be an integer type");
  const i64 size = detail::checked_size(first, last);
  prepared.compiled().template check_symbol<value_t<Iterator>>();
  const u64 count = prepared.count(detail::unwrap_symbols(first, size), size, division);
  if (sizeof(Counter) <= sizeof(u64) && count > static_cast<u64>(std::numeric_limits<Counter>::max())) {
    throw overflow_error("the search has " + std::to_string(count) + " hits, more than the counter type holds");
  }
  return static_cast<Counter>(count);
}

}  // namespace detail::search

/// Finds every place in `[first, last)` where a pattern matches within `options.max_cost` edits.
///
///     const warpsift::pattern_set primer(warpsift::alphabet::dna, "GTGYCAGCMGCCGCGGTAA");
///     const auto hits = warpsift::search(thrust::device, genome.begin(), genome.end(), primer, {2});
///     for (const warpsift::hit& hit : hits) std::cout << hit.start << ' ' << hits.cigar_string(hit) << '\n';
///
/// The result is in host memory, and the same under every policy. A device policy waits for its stream;
/// `search_plan` is the form that does not. Throws `invalid_argument` and `cuda_error`.
template <class Policy, class Iterator>
[[nodiscard]] hit_list search(const Policy& policy, Iterator first, Iterator last, const pattern_set& patterns,
                              const search_options& options = {}) {
  return detail::search::find_hits(detail::search::for_one_call(policy, first, last, patterns, options), first, last,
                                   detail::search::one_record{});
}

/// The same in a text of many records. No hit spans two.
///
///     warpsift::search(policy, reads.begin(), reads.end(), warpsift::records(offsets.begin(), offsets.end()),
///                      barcodes, {2, warpsift::report::best});
template <class Policy, class Iterator, class Offsets>
[[nodiscard]] hit_list search(const Policy& policy, Iterator first, Iterator last, const records<Offsets>& division,
                              const pattern_set& patterns, const search_options& options = {}) {
  return detail::search::find_hits(detail::search::for_one_call(policy, first, last, patterns, options), first, last,
                                   division);
}

/// How many hits `search` would return, without storing them. Throws `overflow_error` if `Counter` is too small.
///
///     const auto sites = warpsift::search_count<std::uint32_t>(policy, first, last, patterns, {3});
template <class Counter = std::uint64_t, class Policy, class Iterator>
[[nodiscard]] Counter search_count(const Policy& policy, Iterator first, Iterator last, const pattern_set& patterns,
                                   const search_options& options = {}) {
  return detail::search::count_hits<Counter>(detail::search::for_one_call(policy, first, last, patterns, options),
                                             first, last, detail::search::one_record{});
}

template <class Counter = std::uint64_t, class Policy, class Iterator, class Offsets>
[[nodiscard]] Counter search_count(const Policy& policy, Iterator first, Iterator last,
                                   const records<Offsets>& division, const pattern_set& patterns,
                                   const search_options& options = {}) {
  return detail::search::count_hits<Counter>(detail::search::for_one_call(policy, first, last, patterns, options),
                                             first, last, division);
}

}  // namespace warpsift
