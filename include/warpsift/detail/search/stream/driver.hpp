// Runs a back end over a stream's text window by window, and puts the hits in order across the borders. While one
// chunk is searched, the hits of the one before are delivered and the next one is filled.
#pragma once

#include <warpsift/detail/search/searcher.hpp>
#include <warpsift/detail/search/stream/buffer.hpp>
#include <warpsift/detail/search/stream/feeder.hpp>
#include <warpsift/detail/search/stream/gate.hpp>

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <vector>

namespace warpsift::detail::search {

template <class Symbol>
class stream_driver {
 public:
  template <class Policy>
  stream_driver(const Policy& policy, std::shared_ptr<const searcher<Policy>> back_end,
                typename hit_gate<Symbol>::sink sink, bool best_only, i64 chunk_size, i64 hit_memory)
      : search_(back_end->compiled()),
        find_([back_end](const window<element>& part, i64 limit) {
          return back_end->hits_in_window(part.text, part.layout, limit);
        }),
        in_background_(feeder<Policy>::in_background),
        plateaus_(search_),
        gate_(std::move(sink), best_only, static_cast<std::size_t>(hit_memory / 4)),
        chunk_size_(chunk_size),
        margin_(search_.reach() + 2),
        hit_limit_(hit_memory / (160 + 16 * search_.runs_per_hit())),
        span_(capacity()) {
    search_.check_symbol<Symbol>();
    copy_ = [helper = feeder<Policy>(policy)](void* to, const void* from, i64 bytes) { helper.copy(to, from, bytes); };
    pin_ = feeder<Policy>::pin;
  }

  void begin_record(std::string_view name) {
    filling_->text.begin_record(name);
    if (is_full()) search_what_is_safe();
  }

  template <class Iterator>
  void append(Iterator first, i64 count) {
    if (!filling_->text.has_record()) filling_->text.begin_record({});
    for (i64 done = 0; done < count;) {
      done += take(first + done, count - done);
      if (is_full()) search_what_is_safe();
    }
  }

  void append(const record_batch<Symbol>& batch) {
    if (batch.start(0) > 0 && !filling_->text.has_record()) filling_->text.begin_record({});
    const auto size = static_cast<i64>(batch.text().size());
    std::size_t record = 0;
    for (i64 done = 0; done < size || record < batch.size();) {
      const i64 origin = filling_->text.size() - done;
      done += take(batch.text().data() + done, size - done);
      std::size_t last = done == size ? batch.size() : record;
      while (last < batch.size() && static_cast<i64>(batch.start(last)) <= done) ++last;
      filling_->text.begin_records(batch, record, last, origin);
      record = last;
      if (is_full()) search_what_is_safe();
    }
  }

  void finish() {
    hand_over(filling_->text.size(), false);
    hand_over(0, false);
    gate_.release();
  }

 private:
  using element = typename stream_buffer<Symbol>::element;

  struct chunk {
    stream_buffer<Symbol> text;
    i64 searched = 0;  ///< hits anchored before this position have been found
    i64 end = 0;       ///< and those from here on are the next chunk's
    window<element> part{};
  };

  struct held_hit {
    hit found;
    std::vector<cigar_run> cigar;
  };

  [[nodiscard]] i64 capacity() const { return chunk_size_ + 2 * margin_; }
  [[nodiscard]] i64 room() const { return filling_->searched + chunk_size_ + margin_ - filling_->text.size(); }

  [[nodiscard]] bool is_full() const {
    constexpr std::size_t max_record_bytes = std::size_t{32} << 20;
    return room() == 0 || filling_->text.record_bytes() > max_record_bytes;
  }

  /// Copies as many symbols as there is room for, and says how many.
  template <class Iterator>
  i64 take(Iterator first, i64 count) {
    constexpr i64 worth_threads = 512 << 10;
    count = detail::lesser(count, room());
    Symbol* to = filling_->text.extend(count, capacity());
    const auto from = detail::unwrap_input(first, count);
    if constexpr (std::is_pointer_v<decltype(from)>) {
      if (count >= worth_threads) {
        copy_(to, from, count * i64{sizeof(Symbol)});
        return count;
      }
    }
    std::copy_n(from, count, to);
    return count;
  }

  /// All but the end of the last record, which may go on.
  void search_what_is_safe() {
    filling_->text.pin(pin_);
    hand_over(detail::greater(filling_->text.last_record_begin(), filling_->text.size() - margin_), true);
  }

  /// Finishes the chunk that waits, starts the search of the one that was filled, and begins the next with the
  /// context that is still needed.
  void hand_over(i64 end, bool record_goes_on) {
    std::optional<hit_list> hits;
    if (pending_.valid()) {
      hits = pending_.get();
      if (!hits) span_ = divide_up(waiting_->part.layout.owned.size(), 4);
    }
    if (!hits) search_in_steps(*waiting_);
    filling_->end = detail::greater(end, filling_->searched);
    if (filling_->searched < end && end - filling_->searched <= span_) {
      filling_->part = filling_->text.window_around({filling_->searched, end}, margin_);
      pending_ = std::async(in_background_ && record_goes_on ? std::launch::async : std::launch::deferred,
                            std::cref(find_), filling_->part, hit_limit_);
    }
    if (hits) accept(*waiting_, *hits);
    std::swap(filling_, waiting_);
    const i64 kept =
        record_goes_on
            ? detail::greater<i64>(0, detail::greater(waiting_->text.last_record_begin(), waiting_->end - margin_))
            : waiting_->end;
    filling_->text.follow(waiting_->text, record_goes_on, kept, capacity());
    filling_->searched = filling_->end = waiting_->end - kept;
  }

  /// Windows shrink where hits are so dense that they would not fit in memory, and grow again after.
  void search_in_steps(chunk& each) {
    while (each.searched < each.end) {
      const interval owned{each.searched, detail::lesser(each.end, each.searched + span_)};
      each.part = each.text.window_around(owned, margin_);
      if (const std::optional<hit_list> hits = find_(each.part, owned.size() == 1 ? no_limit : hit_limit_)) {
        accept(each, *hits);
      } else {
        span_ = divide_up(owned.size(), 4);
      }
    }
  }

  void accept(chunk& each, const hit_list& hits) {
    if (static_cast<i64>(hits.size()) <= hit_limit_ / 4) span_ = detail::lesser(2 * span_, capacity());
    each.searched += each.part.layout.owned.size();
    plateaus_.review(each.part, hits, [&](const hit& doubted) { gate_.strike(doubted); });
    merge(each, hits);
  }

  /// Passes on, in order, the hits that no later window can precede, and holds the rest.
  void merge(const chunk& each, const hit_list& hits) {
    std::vector<held_hit> earlier;
    earlier.swap(held_);
    const auto pass = [&](const hit& found, cigar_view cigar) {
      const interval record = each.text.bounds(found.record);
      if (record.end <= each.searched ||
          record.begin + static_cast<i64>(found.start) + search_.reach() <= each.searched) {
        gate_.pass(each.text.with_text(found, cigar), plateaus_.in_doubt(found.record));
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
      const hit found = each.part.in_stream(in_window);
      pass_earlier(&found);
      pass(found, hits.cigar(in_window));
    }
    pass_earlier(nullptr);
  }

  const compiled_search& search_;  ///< owned by `find_`
  std::function<std::optional<hit_list>(const window<element>&, i64)> find_;
  bool in_background_;
  std::function<void(void*, const void*, i64)> copy_;
  std::shared_ptr<void> (*pin_)(void*, i64) = nullptr;
  border_plateaus plateaus_;
  hit_gate<Symbol> gate_;
  std::unique_ptr<chunk> filling_ = std::make_unique<chunk>();
  std::unique_ptr<chunk> waiting_ = std::make_unique<chunk>();
  std::vector<held_hit> held_;
  i64 chunk_size_;
  i64 margin_;
  i64 hit_limit_;
  i64 span_;
  std::future<std::optional<hit_list>> pending_;  ///< last, so that it is waited for before its text goes
};

}  // namespace warpsift::detail::search
