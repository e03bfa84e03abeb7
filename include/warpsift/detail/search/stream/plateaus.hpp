// Settles the valleys whose flat bottom crosses the border of a stream's window.
//
// A back end takes a window for a whole text, so a level stretch that runs off it looks as if it was entered
// downwards. That can only add hits. On the plus strand the truth lies in earlier windows, and is carried along.
// On the minus strand it lies in later ones, so the hit stays in doubt until the stretch ends.
#pragma once

#include <warpsift/detail/search/compile.hpp>
#include <warpsift/detail/search/core/resolve.hpp>

#include <algorithm>
#include <vector>

namespace warpsift::detail::search {

/// A piece of a stream's text with its context, and where it lies in the stream.
template <class Element>
struct window {
  const Element* text;
  text_layout layout;
  u64 first_record;
  u64 cut;  ///< how many symbols of the first record lie before the window

  [[nodiscard]] hit in_stream(hit found) const {
    const u64 before = found.record == 0 ? cut : 0;
    found.start += before;
    found.end += before;
    found.record += first_record;
    found.cigar_offset = 0;
    return found;
  }

  [[nodiscard]] i64 anchor_of(const hit& found) const {
    return layout.record(static_cast<i64>(found.record)).begin +
           static_cast<i64>(found.strand == strand::minus ? found.start : found.end - 1);
  }
};

class border_plateaus {
 public:
  explicit border_plateaus(const compiled_search& search)
      : search_(search),
        strands_(search.queries.back().minus ? 2 : 1),
        rising_(search.query_count()),
        memory_(static_cast<std::size_t>(search.resolve_words())) {}

  [[nodiscard]] bool in_doubt(u64 record) const { return !doubts_.empty() && doubts_.front().record == record; }

  /// Looks at the next window and its hits, and calls `strike(hit)` for each hit, of this window or an earlier one,
  /// that turns out to be none.
  template <class Element, class Strike>
  void review(const window<Element>& next, const hit_list& hits, const Strike& strike) {
    if (search_.every_end()) return;
    const interval owned = next.layout.owned;
    const i64 first = next.layout.record_at(owned.begin);
    const i64 last = next.layout.record_at(owned.end - 1);

    const auto settled = [&](const hit& doubted) {
      const trend entry = trend_in(next, first, query_of(doubted), owned);
      if (entry == trend::rising) strike(doubted);
      return entry != trend::flat;
    };
    doubts_.erase(std::remove_if(doubts_.begin(), doubts_.end(), settled), doubts_.end());

    for (const hit& found : hits) {
      if (static_cast<i64>(found.record) != first) break;
      if (!rising_[query_of(found)]) continue;
      const interval before{owned.begin, next.anchor_of(found) + 1};
      if (trend_in(next, first, query_of(found), before) == trend::flat) strike(next.in_stream(found));
    }

    if (next.layout.record(last).end == owned.end) return;
    for (u32 plus = 0; plus < search_.query_count(); plus += strands_) {
      const trend entry = trend_in(next, last, plus, owned);
      if (entry != trend::flat) rising_[plus] = entry == trend::rising;
    }
    std::vector<bool> seen(search_.query_count());
    for (std::size_t i = hits.size(); i > 0 && static_cast<i64>(hits[i - 1].record) == last; --i) {
      const hit& found = hits[i - 1];
      if (found.strand == strand::plus || seen[query_of(found)]) continue;
      seen[query_of(found)] = true;
      if (trend_in(next, last, query_of(found), {next.anchor_of(found), owned.end}) == trend::flat) {
        doubts_.push_back(next.in_stream(found));
      }
    }
  }

 private:
  [[nodiscard]] u32 query_of(const hit& found) const {
    return found.pattern * strands_ + (found.strand == strand::minus ? 1 : 0);
  }

  /// The trend with which a query leaves the part of `anchors` that lies in a record.
  template <class Element>
  trend trend_in(const window<Element>& next, i64 record, u32 query, interval anchors) {
    const query_set set = search_.host_view();
    const interval bounds = next.layout.record(record);
    const strand_view<const Element*> strand(next.text, bounds, set, query);
    return search::trend_over(strand, strand.ends_of(anchors.within(bounds)), set, {memory_.data(), 1});
  }

  const compiled_search& search_;
  u32 strands_;
  std::vector<bool> rising_;  ///< plus queries whose cost at the border last changed upwards
  std::vector<hit> doubts_;   ///< minus hits whose level stretch has not ended yet
  std::vector<u64> memory_;
};

}  // namespace warpsift::detail::search
