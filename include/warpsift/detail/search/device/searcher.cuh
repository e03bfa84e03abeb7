// Search on the device for callers that wait: sizes the scratch, and brings the hits to the host.
#pragma once

#include <warpsift/detail/search/device/finder.cuh>
#include <warpsift/detail/search/device/order.cuh>

#include <optional>

namespace warpsift::detail::search {

template <class Policy>
class searcher<Policy, on_device> {
 public:
  searcher(const Policy& policy, const pattern_set& patterns, const search_options& options, bool kept)
      : policy_(policy), finder_(policy, patterns, options, kept ? lifetime::object : lifetime::call) {}

  [[nodiscard]] const compiled_search& compiled() const { return finder_.compiled(); }

  template <class Text, class Records>
  [[nodiscard]] hit_list hits(const Text& text, i64 size, const Records& division) const {
    return hits_up_to(text, size, division, no_limit).value_or(hit_list());
  }

  template <class Text, class Records>
  [[nodiscard]] u64 count(const Text& text, i64 size, const Records& division) const {
    return static_cast<u64>(find(text, size, division, 0).count);
  }

  template <class Symbol>
  [[nodiscard]] std::optional<hit_list> hits_in_window(const Symbol* text, const text_layout& window, i64 limit) const {
    const scratch memory = detail::allocate_scratch(policy_, window.size * i64{sizeof(Symbol)}, lifetime::call);
    auto* on_device = reinterpret_cast<Symbol*>(memory.get());
    detail::copy_async(on_device, text, window.size, detail::stream_of(policy_));
    return hits_up_to(static_cast<const Symbol*>(on_device), window.size, window, limit);
  }

 private:
  struct sites_found {
    scratch memory;
    resolve_job job;
    i64 count;
  };

  template <class Text, class Records>
  sites_found find(const Text& text, i64 size, const Records& division, i64 capacity) const {
    cudaStream_t stream = detail::stream_of(policy_);
    find_memory arrays{};
    scratch memory = detail::carve_scratch(policy_, lifetime::call, [&](carver& from) {
      arrays = find_memory(compiled(), size, search::record_count(division), capacity, from);
    });
    const text_layout layout = search::begin_search(size, division, arrays, stream);
    const resolve_job job = finder_.find(text, layout, arrays, capacity, stream);
    return {std::move(memory), job, read_count(arrays.state, stream)};
  }

  template <class Text, class Records>
  std::optional<hit_list> hits_up_to(const Text& text, i64 size, const Records& division, i64 limit) const {
    // Beyond this many hits, tracing and copying them costs far more than finding them a second time.
    constexpr i64 first_capacity = i64{4} << 20;
    const i64 capacity =
        detail::lesser(detail::lesser(size, first_capacity) * compiled().query_count(), first_capacity);
    sites_found found = find(text, size, division, capacity);
    if (found.count > limit) return std::nullopt;
    if (found.count > capacity) {
      found.memory.reset();
      found = find(text, size, division, found.count);
    }
    order_job job{};
    const scratch memory = detail::carve_scratch(policy_, lifetime::call,
                                                 [&](carver& from) { job = order_job(compiled(), found.count, from); });
    search::order_hits(text, found.job, job, detail::stream_of(policy_));
    return download_hits(job, found.count, detail::stream_of(policy_));
  }

  Policy policy_;
  site_finder finder_;
};

}  // namespace warpsift::detail::search
