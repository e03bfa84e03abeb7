// Histograms on the host.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/histogram/binners.hpp>
#include <warpsift/detail/histogram/byte_counter.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace warpsift::detail::histogram {

inline constexpr i64 host_piece = i64{1} << 19;

/// Adds without a sign, so that a counter that is too small wraps.
template <class Output>
void add_count(const Output& counts, i64 index, u64 amount) {
  using counter = value_t<Output>;
  detail::store(counts, index, static_cast<counter>(static_cast<u64>(detail::element(counts, index)) + amount));
}

/// One thread's counts, gathered apart from the caller's.
template <class Iterator, class Binner>
class tally {
 public:
  /// Fewer samples than this are best added to the caller's counters one by one.
  [[nodiscard]] static i64 worthwhile(const Binner& binner) { return of_bytes ? 4096 : 2 * i64{binner.count} + 64; }

  tally(const Iterator& first, const Binner& binner)
      : first_(first), binner_(binner), copies_(binner.count <= 2048 ? 4 : 1) {
    if constexpr (!of_bytes) counts_.resize((std::size_t{binner.count} + 1) * copies_);
  }

  /// Whether another piece could overflow a count.
  [[nodiscard]] bool full() const { return samples_ >= i64{1} << 31; }

  void take(interval range) {
    samples_ += range.size();
    if constexpr (of_bytes) {
      detail::run_simd<count_bytes>(active_simd(), reinterpret_cast<const u8*>(first_) + range.begin, range.size(),
                                    &counts_);
    } else {
      const Binner binner = binner_;       // a copy, which no count can alias
      const std::size_t copies = copies_;  // neighbours use different ones, or equal samples would wait for each other
      for (i64 at = range.begin; at < range.end; ++at) {
        ++counts_[binner(detail::element(first_, at)) * copies + (static_cast<std::size_t>(at) & (copies - 1))];
      }
    }
  }

  /// Moves the counts to `counts[base + bin]`.
  template <class Output>
  void flush(const Output& counts, i64 base) {
    if constexpr (of_bytes) {
      for (std::size_t byte = 0; byte < 256; ++byte) {
        const u32 bin = binner_(static_cast<value_t<Iterator>>(byte));
        if (bin < binner_.count) histogram::add_count(counts, base + bin, counts_[byte]);
      }
    } else {
      for (std::size_t bin = 0; bin < binner_.count; ++bin) {
        u64 total = 0;
        for (std::size_t copy = 0; copy < copies_; ++copy) total += counts_[bin * copies_ + copy];
        histogram::add_count(counts, base + static_cast<i64>(bin), total);
      }
    }
    std::fill(counts_.begin(), counts_.end(), 0);
    samples_ = 0;
  }

 private:
  static constexpr bool of_bytes = std::is_pointer_v<Iterator> && sizeof(value_t<Iterator>) == 1;

  Iterator first_;
  Binner binner_;
  std::size_t copies_;
  std::conditional_t<of_bytes, byte_counts, std::vector<u32>> counts_{};
  i64 samples_ = 0;
};

template <class Iterator, class Binner, class Output>
void count_directly(const Iterator first, interval range, const Binner binner, const Output counts, i64 base) {
  const auto add = [&](value_t<Iterator> sample, u64 amount) {
    const u32 bin = binner(sample);
    if (bin < binner.count) histogram::add_count(counts, base + bin, amount);
  };
  if constexpr (std::is_pointer_v<Iterator> && sizeof(value_t<Iterator>) == 1) {
    const i64 lines = range.size() / 64 * 64;
    few_bytes few;
    if (lines >= 256 &&
        detail::run_simd<count_few>(active_simd(), reinterpret_cast<const u8*>(first) + range.begin, lines, &few)) {
      for (std::size_t i = 0; i < few.distinct; ++i) add(static_cast<value_t<Iterator>>(few.bytes[i]), few.counts[i]);
      range.begin += lines;
    }
  }
  WARPSIFT_UNROLL
  for (i64 at = range.begin; at < range.end; ++at) add(detail::element(first, at), 1);
}

template <class Policy, class Output>
void clear_counts(const Policy& policy, const Output& counts, i64 size, counting how) {
  if (how == counting::add) return;
  detail::for_each_piece(policy, size, host_piece, [&](i64 /*piece*/, interval range) {
    std::fill_n(counts + range.begin, range.size(), value_t<Output>{});
  });
}

template <class Policy, class Iterator, class Binner, class Output>
void whole(on_host /*place*/, const Policy& policy, const Iterator& first, i64 size, const Binner& binner,
           const Output& counts, counting how) {
  using counter = tally<Iterator, Binner>;
  constexpr i64 private_bins = i64{64} << 20;  // over all threads
  histogram::clear_counts(policy, counts, binner.count, how);
  const i64 workers = detail::lesser(size / counter::worthwhile(binner), private_bins / binner.count);
  if (workers == 0) {
    histogram::count_directly(first, {0, size}, binner, counts, 0);
    return;
  }
  std::mutex mutex;
  const auto worker = [&](task_queue& queue) {
    counter mine(first, binner);
    while (!queue.empty()) {
      for (i64 piece = 0; !mine.full() && queue.take(piece);) mine.take(interval::piece(piece, host_piece, size));
      const std::lock_guard<std::mutex> lock(mutex);
      mine.flush(counts, 0);
    }
  };
  detail::run_workers(policy, divide_up(size, host_piece), worker, detail::lesser(workers, max_workers));
}

template <class Policy, class Iterator, class Offsets, class Binner, class Output>
void by_record(on_host /*place*/, const Policy& policy, const Iterator& first, i64 size,
               const records<Offsets>& division, const Binner& binner, const Output& counts, counting how) {
  using counter = tally<Iterator, Binner>;
  const auto shares = detail::host_shares(division, size, host_piece);
  histogram::clear_counts(policy, counts, shares.records * binner.count, how);
  std::mutex mutex;
  detail::for_each_part(policy, shares, [&](i64 /*share*/, const record_part& part) {
    const auto alone = [&] { return part.whole() ? std::unique_lock<std::mutex>() : std::unique_lock(mutex); };
    const i64 base = part.record * binner.count;
    if (part.items.size() < counter::worthwhile(binner)) {
      const auto lock = alone();
      histogram::count_directly(first, part.items, binner, counts, base);
      return;
    }
    counter mine(first, binner);
    mine.take(part.items);
    const auto lock = alone();
    mine.flush(counts, base);
  });
}

}  // namespace warpsift::detail::histogram
