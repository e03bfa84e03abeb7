// Patterns prepared once for many texts, and a text prepared once for many searches.
#pragma once

#include <warpsift/record_batch.hpp>
#include <warpsift/search.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/search/device/planes.cuh>
#endif

#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace warpsift {

namespace detail::search {

/// Where an object's memory is: -1 for the host, or the number of a GPU.
template <class Policy>
void check_home(int home, const char* what) {
  if (home == searcher<Policy>::home()) return;
  throw invalid_argument(std::string(what) + " was prepared for " +
                         (home < 0 ? "the host" : "GPU " + std::to_string(home)) + ", but the policy runs elsewhere");
}

struct prepared_access {
  template <class Policy, class Text>
  static auto range(const Text& text) {
    if (!text.offsets_) throw invalid_argument("the text was moved away");
    search::check_home<Policy>(text.home_, "the text");
    const auto* first = static_cast<const typename Text::value_type*>(text.symbols_.get());
    const auto* offsets = static_cast<const i64*>(text.offsets_.get());
    return std::make_tuple(first, first + text.size(),
                           prepared_records{{offsets, offsets + text.record_count() + 1}, text.planes_.get()});
  }

  template <class Policy, class Text>
  static searcher<Policy> for_one_call(const Policy& policy, const Text& text, const pattern_set& patterns,
                                       const search_options& options) {
    const text_outlook outlook{static_cast<i64>(text.size()),
                               text.planes_ ? text_outlook::prepared : text_outlook::plain};
    return {policy, patterns, options, outlook, lifetime::call};
  }
};

}  // namespace detail::search

/// A copy of a text, kept where the policy runs. Copies of it share that memory. A GPU that has the room
/// keeps a text of bytes a second time at two bits a letter, which makes a search for a few DNA patterns faster.
///
///     const warpsift::prepared_text<> genome(thrust::device, file);  // a record_batch
///     for (const auto& guides : orders) use(warpsift::search(thrust::device, genome, guides, {3}));
template <class Symbol = char>
class prepared_text {
 public:
  using value_type = Symbol;

  /// One record. The range must be contiguous. Under a GPU's policy it may be in that GPU's memory.
  template <class Policy, class Iterator>
  prepared_text(const Policy& policy, Iterator first, Iterator last) {
    keep(policy, first, {0, detail::checked_size(first, last)});
  }

  /// The offsets are in host memory.
  template <class Policy, class Iterator, class Offsets>
  prepared_text(const Policy& policy, Iterator first, Iterator last, const records<Offsets>& division) {
    keep(policy, first, detail::copy_of_offsets(division, detail::checked_size(first, last)));
  }

  /// A hit's `record` is an index into the batch. A batch in which no record begins is one record.
  template <class Policy>
  prepared_text(const Policy& policy, const record_batch<Symbol>& batch) {
    if (batch.size() > 0 && batch.start(0) > 0) throw invalid_argument("the batch has symbols before its first record");
    std::vector<detail::i64> offsets(batch.start(0) > 0 ? 1 : 0);
    for (std::size_t i = 0; i <= batch.size(); ++i) offsets.push_back(static_cast<detail::i64>(batch.start(i)));
    keep(policy, batch.text().data(), offsets);
  }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t record_count() const noexcept { return record_count_; }

 private:
  friend detail::search::prepared_access;

  template <class Policy, class Iterator>
  void keep(const Policy& policy, Iterator first, const std::vector<detail::i64>& offsets) {
    const auto symbols = detail::unwrap_input(first, offsets.back());
    static_assert(std::is_same_v<decltype(symbols), const Symbol* const>,
                  "warpsift: a prepared_text<Symbol> is made from a contiguous range of Symbol");
    using back_end = detail::search::searcher<Policy>;
    home_ = back_end::home();
    size_ = static_cast<std::size_t>(offsets.back());
    record_count_ = offsets.size() - 1;
    symbols_ = back_end::keep(policy, symbols, offsets.back());
    offsets_ = back_end::keep(policy, offsets.data(), static_cast<detail::i64>(offsets.size()));
    if constexpr (sizeof(Symbol) == 1) {
      planes_ = back_end::planes_of(policy, static_cast<const detail::u8*>(symbols_.get()), offsets.back());
    }
  }

  int home_ = -1;
  std::size_t size_ = 0;
  std::size_t record_count_ = 0;
  std::shared_ptr<const void> symbols_;
  std::shared_ptr<const void> offsets_;
  std::shared_ptr<const void> planes_;
};

template <class Policy, class Iterator, class... Records>
prepared_text(const Policy&, Iterator, Iterator, const Records&...) -> prepared_text<detail::value_t<Iterator>>;

template <class Policy, class Symbol>
[[nodiscard]] hit_list search(const Policy& policy, const prepared_text<Symbol>& text, const pattern_set& patterns,
                              const search_options& options = {}) {
  const auto [first, last, division] = detail::search::prepared_access::range<Policy>(text);
  return detail::search::find_hits(detail::search::prepared_access::for_one_call(policy, text, patterns, options),
                                   first, last, division);
}

template <class Counter = std::uint64_t, class Policy, class Symbol>
[[nodiscard]] Counter search_count(const Policy& policy, const prepared_text<Symbol>& text, const pattern_set& patterns,
                                   const search_options& options = {}) {
  const auto [first, last, division] = detail::search::prepared_access::range<Policy>(text);
  return detail::search::count_hits<Counter>(
      detail::search::prepared_access::for_one_call(policy, text, patterns, options), first, last, division);
}

/// Patterns with their options and all their tables, kept where the policy runs. Any number of threads may search
/// with them at once, under any policy that runs in the same place.
///
///     const warpsift::prepared_patterns barcodes(thrust::device, patterns, {2});
///     for (const auto& reads : samples) use(barcodes.search(thrust::device, reads.begin(), reads.end()));
class prepared_patterns {
 public:
  template <class Policy>
  prepared_patterns(const Policy& policy, const pattern_set& patterns, const search_options& options = {})
      : home_(detail::search::searcher<Policy>::home()),
        tables_(detail::search::searcher<Policy>(
                    policy, patterns, options,
                    {detail::search::text_outlook::unknown_size, detail::search::text_outlook::either},
                    detail::lifetime::object)
                    .tables()) {}

  template <class Policy, class Iterator, class Records = detail::search::one_record>
  [[nodiscard]] hit_list search(const Policy& policy, Iterator first, Iterator last,
                                const Records& division = {}) const {
    return detail::search::find_hits(under(policy), first, last, division);
  }

  template <class Policy, class Symbol>
  [[nodiscard]] hit_list search(const Policy& policy, const prepared_text<Symbol>& text) const {
    const auto [first, last, division] = detail::search::prepared_access::range<Policy>(text);
    return search(policy, first, last, division);
  }

  template <class Counter = std::uint64_t, class Policy, class Iterator, class Records = detail::search::one_record>
  [[nodiscard]] Counter count(const Policy& policy, Iterator first, Iterator last, const Records& division = {}) const {
    return detail::search::count_hits<Counter>(under(policy), first, last, division);
  }

  template <class Counter = std::uint64_t, class Policy, class Symbol>
  [[nodiscard]] Counter count(const Policy& policy, const prepared_text<Symbol>& text) const {
    const auto [first, last, division] = detail::search::prepared_access::range<Policy>(text);
    return count<Counter>(policy, first, last, division);
  }

 private:
  template <class Policy>
  [[nodiscard]] detail::search::searcher<Policy> under(const Policy& policy) const {
    if (!tables_) throw invalid_argument("the patterns were moved away");
    detail::search::check_home<Policy>(home_, "the set of patterns");
    return {policy, tables_};
  }

  int home_;
  std::shared_ptr<const void> tables_;
};

}  // namespace warpsift
