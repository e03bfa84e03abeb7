// Search in a text of any size that arrives piece by piece in host memory.
#pragma once

#include <warpsift/detail/search/stream/driver.hpp>
#include <warpsift/search.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/search/stream/device_feeder.cuh>
#endif

#include <functional>
#include <memory>
#include <string_view>

namespace warpsift {

/// How much memory a stream uses. The hits do not depend on it.
struct stream_limits {
  /// How many symbols are gathered and searched at a time. Zero picks a size that suits the policy.
  std::size_t chunk_size = 0;
  /// About how many bytes hits may take. Hits that have to wait beyond that go to a temporary file in `TMPDIR`.
  std::size_t hit_memory = std::size_t{256} << 20;
  /// About how many symbols will come, which says how much preparation pays. Zero stands for a billion.
  std::size_t expected_size = 0;
};

/// Hands a sink the hits that `search` would find in the whole text, in the same order, in bounded memory. The
/// policy says where the search runs; the text is in host memory under every policy.
///
///     warpsift::search_stream stream(thrust::device, patterns, {3}, [](const warpsift::stream_hit<char>& hit) {
///       std::cout << hit.record_name << ' ' << hit.start << '\n';
///     });
///     stream.begin_record("chr1");
///     while (read(piece)) stream.append(piece.begin(), piece.end());
///     stream.finish();
///
/// The sink runs on the caller's thread, within any of the calls. After one of them throws, the stream is of
/// no further use. Hits that `finish` has not flushed are lost when the stream is destroyed.
template <class Symbol = char>
class search_stream {
 public:
  using sink = typename detail::search::hit_gate<Symbol>::sink;  ///< `void(const stream_hit<Symbol>&)`

  template <class Policy>
  search_stream(const Policy& policy, const pattern_set& patterns, search_options options, sink on_hit,
                const stream_limits& limits = {}) {
    constexpr std::size_t most = std::size_t{1} << 48;
    constexpr int default_chunk_bits = detail::runs_on_device<Policy> || detail::runs_on_all_cores<Policy> ? 25 : 20;
    if (!on_hit) throw invalid_argument("a stream needs a sink for its hits");
    const std::size_t chunk_size =
        limits.chunk_size != 0 ? limits.chunk_size : (std::size_t{1} << default_chunk_bits) / sizeof(Symbol);
    const detail::search::text_outlook text{limits.expected_size == 0
                                                ? detail::search::text_outlook::unknown_size
                                                : static_cast<detail::i64>(detail::lesser(limits.expected_size, most))};
    const bool best_only = options.report == report::best;
    if (best_only) options.report = report::minima;  // no window knows a long record's lowest cost
    driver_ = std::make_unique<detail::search::stream_driver<Symbol>>(
        policy,
        std::make_shared<const detail::search::searcher<Policy>>(policy, patterns, options, text,
                                                                 detail::lifetime::object),
        std::move(on_hit), best_only, static_cast<detail::i64>(detail::lesser(chunk_size, most)),
        static_cast<detail::i64>(detail::lesser(limits.hit_memory, most)));
  }

  /// Ends the current record and begins the next. Records are numbered from 0.
  void begin_record(std::string_view name = {}) {
    guarded([&] { driver_->begin_record(name); });
  }

  /// Adds to the current record, or begins one without a name if there is none.
  template <class Iterator>
  void append(Iterator first, Iterator last) {
    static_assert(sizeof(detail::value_t<Iterator>) == sizeof(Symbol), "warpsift: the stream has other elements");
    const detail::i64 size = detail::checked_size(first, last);
    guarded([&] { driver_->append(first, size); });
  }

  /// Adds a batch's text and records at once, which is faster than a call for each of many short records.
  void append(const record_batch<Symbol>& batch) {
    guarded([&] { driver_->append(batch); });
  }

  /// Ends the current record and delivers every hit that is left. More records may follow.
  void finish() {
    guarded([&] { driver_->finish(); });
  }

 private:
  template <class Step>
  void guarded(const Step& step) {
    if (!usable_ || !driver_) throw invalid_argument("the stream has failed, was moved, or was called from its sink");
    usable_ = false;
    step();
    usable_ = true;
  }

  std::unique_ptr<detail::search::stream_driver<Symbol>> driver_;
  bool usable_ = true;
};

}  // namespace warpsift
