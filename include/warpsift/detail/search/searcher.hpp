// The interface between the public calls and the two back ends.
#pragma once

#include <warpsift/detail/base/offsets.hpp>
#include <warpsift/detail/base/policy.hpp>
#include <warpsift/detail/search/compile.hpp>

#include <limits>

namespace warpsift::detail::search {

/// Stands where a call has no record offsets.
struct one_record {};

/// The records of a prepared text, and what its back end keeps beside its symbols.
struct prepared_records : records<const i64*> {
  const void* planes;
};

inline constexpr i64 no_limit = std::numeric_limits<i64>::max();

/// Patterns prepared for one back end. Each back end specialises it, with these members:
///
///     searcher(policy, patterns, options, outlook, lifetime)
///     searcher(policy, tables)                     from another searcher's `tables()`
///     home()                                       -1 for the host, or the current GPU
///     keep(policy, host_items, count)              a lasting copy where the policy runs
///     planes_of(policy, kept_symbols, count)       what else makes a prepared text fast, or null
///     compiled()                                   the compiled_search
///     hits(text, size, records)                    a hit_list
///     count(text, size, records)                   how many hits there are
///     hits_in_window(host_text, layout, limit)     a hit_list, or nothing if there are more than `limit`
template <class Policy, class Place = checked_place_t<Policy>>
class searcher;

using detail::record_count;

inline i64 record_count(one_record /*division*/) { return 1; }

inline i64 record_count(const text_layout& window) { return window.records; }

}  // namespace warpsift::detail::search
