// Turns a range where hits may be into exactly the hits that are there. Host and device share all of it.
#pragma once

#include <warpsift/detail/search/core/advance.hpp>
#include <warpsift/detail/search/core/conditions.hpp>

namespace warpsift::detail::search {

/// How the cost came to be what it is at some end.
enum class trend : u8 {
  flat,     ///< within k, and unchanged over all that was looked at
  falling,  ///< within k, and last changed downwards
  rising,   ///< within k, and last changed upwards
  above,    ///< more than k
};

struct walk_result {
  trend last = trend::flat;
  /// A level stretch that began before the walk and ends in it by rising. It is a hit if it was entered downwards.
  /// Zero if there is none.
  i64 open_end = 0;
  int open_cost = 0;
};

struct ignore_hits {
  WARPSIFT_HOST_DEVICE void operator()(i64 /*end*/, int /*cost*/) const {}
};

/// How the cost, capped at k + 1, moves over up to 32 symbols. Noting that first and looking for hits afterwards keeps
/// branches out of the loop over the symbols, and a GPU's threads together.
struct cost_steps {
  static constexpr int most = 32;

  int cap;
  int cost;
  u32 changes = 0;
  u32 rises = 0;

  WARPSIFT_HOST_DEVICE void operator()(int index, int exact) {
    const int next = detail::lesser(exact, cap);
    changes |= (next != cost ? 1U : 0U) << index;
    rises |= (next > cost ? 1U : 0U) << index;
    cost = next;
  }
};

/// Follows the cost over `ends` and calls `found(end, cost)` for each hit. `column` stands before symbol `from`.
template <class Text, class Column, class Found>
WARPSIFT_HOST_DEVICE walk_result follow_costs(const strand_view<Text>& strand, Column column, i64 from, interval ends,
                                              const query_set& set, const Found& found) {
  const int k = set.max_cost;
  const ignore_hits ignored;
  search::advance_over(strand, column, from, static_cast<int>(ends.begin - 1 - from), ignored);
  int cost = detail::lesser(column.cost(), k + 1);
  walk_result result;
  // One more end than is asked for tells whether the last is left upwards. A record's end counts as a rise.
  const i64 beyond = set.every_end ? ends.end : ends.end + 1;
  for (i64 first = ends.begin; first < beyond; first += cost_steps::most) {
    const auto count = static_cast<int>(detail::lesser<i64>(beyond - first, cost_steps::most));
    const int readable = first + count > strand.size() + 1 ? count - 1 : count;
    cost_steps steps{k + 1, cost};
    search::advance_over(strand, column, first - 1, readable, steps);
    if (readable < count) steps(readable, k + 1);
    u32 events = steps.changes | (first == ends.begin ? 1U : 0U);
    for (int at = -1; at < count;) {
      const bool next_counts = set.every_end && cost <= k;
      at = next_counts ? at + 1 : ::cuda::std::countr_zero(events);
      if (at >= count) break;
      events &= ~(1U << at);
      const i64 end = first + at;
      const int next = cost + 2 * static_cast<int>(steps.rises >> at & 1) - static_cast<int>(steps.changes >> at & 1);
      const bool leaves = !set.every_end && next > cost && end > ends.begin;
      if (leaves && result.last == trend::flat) result = {trend::flat, end - 1, cost};
      if (set.every_end ? next <= k : leaves && result.last == trend::falling) {
        found(set.every_end ? end : end - 1, set.every_end ? next : cost);
      }
      if (end < ends.end && (next > k || next != cost || next == 0)) {  // nothing lies below zero, so that was a fall
        const trend within_k = next > cost ? trend::rising : trend::falling;
        result.last = next > k ? trend::above : within_k;
      }
      cost = next;
    }
    if (column.hopeless()) break;
  }
  return result;
}

/// Calls `found(end, cost)` for each end within k substitutions.
template <class Text, class Found>
WARPSIFT_HOST_DEVICE void count_substitutions(const strand_view<Text>& strand, interval ends, const query_set& set,
                                              const Found& found) {
  const int length = strand.pattern().length;
  for (i64 end = detail::greater<i64>(ends.begin, length); end < ends.end; ++end) {
    if (!search::pam_follows(strand, set, end)) continue;
    int cost = 0;
    for (int row = 0; row < length && cost <= set.max_cost; ++row)
      cost += strand.row_matches(row, end - length + row) ? 0 : 1;
    if (cost <= set.max_cost) found(end, cost);
  }
}

/// `follow_costs` from a fresh column. No alignment within k is longer than m + k, so that much warm-up is exact.
template <class Text, class Found>
WARPSIFT_HOST_DEVICE walk_result walk(const strand_view<Text>& strand, interval ends, const query_set& set,
                                      workspace memory, const Found& found) {
  if (set.hamming) {
    search::count_substitutions(strand, ends, set, found);
    return {};
  }
  const query& pattern = strand.pattern();
  const i64 from = detail::greater<i64>(0, ends.begin - 1 - pattern.length - set.max_cost);
#ifdef __CUDA_ARCH__  // where a word of 64 bits takes twice as long
  if (pattern.length <= 32) return search::follow_costs(strand, short_column<u32>(pattern), from, ends, set, found);
#endif
  if (pattern.words == 1) return search::follow_costs(strand, short_column<u64>(pattern), from, ends, set, found);
  const long_column column(pattern, set.max_cost, ends.end - from, memory);
  return search::follow_costs(strand, column, from, ends, set, found);
}

/// The trend at the last of `ends`, looking no further back than the first. Linear in the distance to the change.
template <class Text>
WARPSIFT_HOST_DEVICE trend trend_over(const strand_view<Text>& strand, interval ends, const query_set& set,
                                      workspace memory) {
  for (i64 reach = 4; !ends.empty(); reach *= 4) {
    const interval step = ends.within({ends.end - reach, ends.end});
    const trend last = search::walk(strand, step, set, memory, ignore_hits{}).last;
    if (last != trend::flat) return last;
    ends.end = step.begin;
  }
  return trend::flat;
}

/// A hit that depends on the trend before the range in which it was found.
struct open_site {
  site place{-1, 0, 0};
  i64 record = 0;

  [[nodiscard]] WARPSIFT_HOST_DEVICE bool exists() const { return place.anchor >= 0; }
};

struct resolved_range {
  bool flat = true;  ///< the cost is within k and never changes
  open_site open;
};

/// Passes a walk's hits on as sites if they meet the conditions. A lambda would do, but nvcc cannot be told that it
/// may call host-only code.
template <class Text, class Found>
struct as_sites {
  const strand_view<Text>& strand;
  const query_set& set;
  workspace memory;
  const Found& found;
  i64 record;
  u32 query;

  WARPSIFT_CALLS_USER_CODE
  WARPSIFT_HOST_DEVICE void operator()(i64 end, int cost) const {
    if (search::meets_conditions(strand, set, end, cost, memory))
      found(record, site{strand.anchor_of(end), query, cost});
  }
};

/// Calls `found(record, site)` for each hit of one query that is anchored in `anchors`, except the open one.
template <class Text, class Found>
WARPSIFT_HOST_DEVICE resolved_range resolve(const Text& text, const text_layout& layout, const query_set& set,
                                            u32 query_index, interval anchors, workspace memory, const Found& found) {
  resolved_range result;
  while (!anchors.empty()) {
    const i64 record = layout.record_at(anchors.begin);
    const interval bounds = layout.record(record);
    const strand_view<Text> strand(text, bounds, set, query_index);
    const walk_result walked = search::walk(strand, strand.ends_of(anchors.within(bounds)), set, memory,
                                            as_sites<Text, Found>{strand, set, memory, found, record, query_index});
    // A record's first end costs m or falls, so only the piece that the strand enters mid-record can be open.
    if (walked.open_end != 0 && search::meets_conditions(strand, set, walked.open_end, walked.open_cost, memory)) {
      result.open = {{strand.anchor_of(walked.open_end), query_index, walked.open_cost}, record};
    }
    result.flat = result.flat && walked.last == trend::flat;
    anchors.begin = bounds.end;
  }
  return result;
}

/// Whether an open site is a hit. `flat` is a range of anchors around it over which the cost is known to be level.
template <class Text>
WARPSIFT_HOST_DEVICE bool entered_downwards(const Text& text, const text_layout& layout, const query_set& set,
                                            const open_site& open, interval flat, workspace memory) {
  const strand_view<Text> strand(text, layout.record(open.record), set, open.place.query);
  return search::trend_over(strand, {1, strand.ends_of(flat).begin}, set, memory) == trend::falling;
}

}  // namespace warpsift::detail::search
