// Runs a back end over a stream's text window by window, and puts the hits in order across the borders.
#pragma once

#include <warpsift/detail/search/searcher.hpp>
#include <warpsift/detail/search/stream/buffer.hpp>
#include <warpsift/detail/search/stream/gate.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace warpsift::detail::search {

template <class Symbol>
class stream_driver {
 public:
  template <class Policy>
  stream_driver(std::shared_ptr<const searcher<Policy>> back_end, typename hit_gate<Symbol>::sink sink, bool best_only,
                i64 chunk_size, i64 hit_memory)
      : search_(back_end->compiled()),
        find_([back_end](const window<element>& part, i64 limit) {
          return back_end->hits_in_window(part.text, part.layout, limit);
        }),
        plateaus_(search_),
        gate_(std::move(sink), best_only, static_cast<std::size_t>(hit_memory / 4)),
        chunk_size_(chunk_size),
        margin_(search_.reach() + 2),
        hit_limit_(hit_memory / (160 + 16 * search_.runs_per_hit())),
        span_(chunk_size) {
    search_.check_symbol<Symbol>();
  }

  void begin_record(std::string_view name) {
    constexpr std::size_t max_record_bytes = std::size_t{32} << 20;
    buffer_.begin_record(name);
    if (buffer_.record_bytes() > max_record_bytes) search_what_is_safe();
  }

  template <class Iterator>
  void append(Iterator first, i64 count) {
    if (!buffer_.has_record()) buffer_.begin_record({});
    while (count > 0) {
      const i64 full = searched_ + chunk_size_ + margin_;
      const i64 taken = detail::lesser(count, full - buffer_.size());
      buffer_.append(first, first + taken, chunk_size_ + 2 * margin_);
      first += taken;
      count -= taken;
      if (buffer_.size() == full) search_what_is_safe();
    }
  }

  void finish() {
    search_up_to(buffer_.size());
    gate_.release();
    buffer_.clear();
    searched_ = 0;
  }

 private:
  using element = typename stream_buffer<Symbol>::element;

  struct held_hit {
    hit found;
    std::vector<cigar_run> cigar;
  };

  /// Searches all but the end of the last record, which may go on, and keeps only the context that is still needed.
  void search_what_is_safe() {
    search_up_to(detail::greater(buffer_.last_record_begin(), buffer_.size() - margin_));
    const i64 kept = detail::greater<i64>(0, detail::greater(buffer_.last_record_begin(), searched_ - margin_));
    buffer_.keep_from(kept);
    searched_ -= kept;
  }

  /// Windows shrink where hits are so dense that they would not fit in memory, and grow again after.
  void search_up_to(i64 end) {
    while (searched_ < end) {
      const interval owned{searched_, detail::lesser(end, searched_ + span_)};
      const window<element> part = buffer_.window_around(owned, margin_);
      const std::optional<hit_list> hits = find_(part, owned.size() == 1 ? no_limit : hit_limit_);
      if (!hits) {
        span_ = divide_up(owned.size(), 4);
        continue;
      }
      if (static_cast<i64>(hits->size()) <= hit_limit_ / 4) span_ = detail::lesser(2 * span_, chunk_size_);
      searched_ = owned.end;
      plateaus_.review(part, *hits, [&](const hit& doubted) { gate_.strike(doubted); });
      merge(part, *hits);
    }
  }

  /// Passes on, in order, the hits that no later window can precede, and holds the rest.
  void merge(const window<element>& part, const hit_list& hits) {
    std::vector<held_hit> earlier;
    earlier.swap(held_);
    const auto pass = [&](const hit& found, cigar_view cigar) {
      const interval record = buffer_.bounds(found.record);
      if (record.end <= searched_ || record.begin + static_cast<i64>(found.start) + search_.reach() <= searched_) {
        gate_.pass(buffer_.with_text(found, cigar), plateaus_.in_doubt(found.record));
      } else {
        held_.push_back({found, {cigar.begin(), cigar.end()}});
      }
    };
    auto old = earlier.begin();
    const auto pass_earlier = [&](const hit* before) {
      for (; old != earlier.end() && (before == nullptr || old->found < *before); ++old) {
        pass(old->found, {old->cigar.data(), old->cigar.size()});
      }
    };
    for (const hit& in_window : hits) {
      const hit found = part.in_stream(in_window);
      pass_earlier(&found);
      pass(found, hits.cigar(in_window));
    }
    pass_earlier(nullptr);
  }

  const compiled_search& search_;  ///< owned by `find_`
  std::function<std::optional<hit_list>(const window<element>&, i64)> find_;
  border_plateaus plateaus_;
  hit_gate<Symbol> gate_;
  stream_buffer<Symbol> buffer_;
  std::vector<held_hit> held_;
  i64 chunk_size_;
  i64 margin_;
  i64 hit_limit_;
  i64 span_;
  i64 searched_ = 0;  ///< hits anchored before this position of the buffer have been found
};

}  // namespace warpsift::detail::search
