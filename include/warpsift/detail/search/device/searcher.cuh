// Search on the device for callers that wait: sizes the scratch, and brings the hits to the host.
#pragma once

#include <warpsift/detail/search/device/fetch.cuh>
#include <warpsift/detail/search/device/finder.cuh>

#include <optional>

namespace warpsift::detail::search {

WARPSIFT_DEVICE_ABI_BEGIN
template <class Unused>
class striped_planes;  // in planes.cuh, which only prepared.hpp includes
WARPSIFT_DEVICE_ABI_END

template <class Policy>
class searcher<Policy, on_device> {
 public:
  searcher(const Policy& policy, const pattern_set& patterns, const search_options& options, text_outlook text,
           lifetime life)
      : searcher(policy, finder_for(policy, patterns, options, text, life)) {}

  searcher(const Policy& policy, const std::shared_ptr<const void>& tables)
      : policy_(policy), finder_(std::static_pointer_cast<const site_finder>(tables)) {}

  [[nodiscard]] static int home() { return current_device(); }
  [[nodiscard]] std::shared_ptr<const void> tables() const { return finder_; }
  [[nodiscard]] const compiled_search& compiled() const { return finder_->compiled(); }

  template <class T>
  [[nodiscard]] static std::shared_ptr<const void> keep(const Policy& policy, const T* first, i64 count) {
    scratch memory = detail::allocate_scratch(policy, count * i64{sizeof(T)}, lifetime::object);
    detail::upload(reinterpret_cast<T*>(memory.get()), first, count, detail::stream_of(policy));
    return memory;
  }

  [[nodiscard]] static std::shared_ptr<const text_planes> planes_of(const Policy& policy, const u8* text, i64 size) {
    if (size == 0) return nullptr;
    using planes = striped_planes<std::conditional_t<true, void, Policy>>;
    return unless_out_of_memory(true, [&] { return std::make_shared<planes>(policy, text, size); });
  }

  template <class Text, class Records>
  [[nodiscard]] hit_list hits(const Text& text, i64 size, const Records& division) const {
    return hits_up_to(text, size, division, no_limit).value_or(hit_list());
  }

  template <class Text, class Records>
  [[nodiscard]] u64 count(const Text& text, i64 size, const Records& division) const {
    return static_cast<u64>(read_count(find(text, size, division, 0).job.state, detail::stream_of(policy_)));
  }

  /// A window for which the device has no room counts as one with too many hits, so that a smaller one is tried.
  template <class Symbol>
  [[nodiscard]] std::optional<hit_list> hits_in_window(const Symbol* text, const text_layout& window, i64 limit) const {
    const bool may_shrink = window.owned.size() > 1024;
    check(cudaSetDevice(device_), "choosing the GPU");  // a stream calls this on a thread of its own
    return unless_out_of_memory(may_shrink, [&] {
      const scratch memory = detail::allocate_scratch(policy_, window.size * i64{sizeof(Symbol)}, lifetime::call);
      auto* on_device = reinterpret_cast<Symbol*>(memory.get());
      detail::copy_async(on_device, text, window.size, detail::stream_of(policy_));
      return hits_up_to(static_cast<const Symbol*>(on_device), window.size, window, limit);
    });
  }

 private:
  /// What `attempt` returns; or an empty one of its kind if it runs out of memory and `may_fail`.
  template <class Attempt>
  static auto unless_out_of_memory(bool may_fail, const Attempt& attempt) -> decltype(attempt()) {
    try {
      return attempt();
    } catch (const cuda_error& cause) {
      if (!may_fail || cause.code() != cudaErrorMemoryAllocation) throw;
    } catch (const std::bad_alloc&) {
      if (!may_fail) throw;
    } catch (const overflow_error&) {  // an arena's
      if (!may_fail) throw;
    }
    return {};
  }

  /// A table of seeds takes megabytes. Where there is no room for it, the other engines do without.
  static std::shared_ptr<site_finder> finder_for(const Policy& policy, const pattern_set& patterns,
                                                 const search_options& options, text_outlook text, lifetime life) {
    back_end_costs costs = device_costs();
    const auto make = [&] { return std::make_shared<site_finder>(policy, patterns, options, text, life, costs); };
    if (auto finder = unless_out_of_memory(true, make)) return finder;
    costs.seeds.build = HUGE_VAL;
    return make();
  }

  struct sites_found {
    scratch memory;
    resolve_job job;
  };

  template <class Text, class Records>
  [[nodiscard]] sites_found find(const Text& text, i64 size, const Records& division, i64 capacity) const {
    cudaStream_t stream = detail::stream_of(policy_);
    find_memory arrays{};
    scratch memory = detail::carve_scratch(policy_, lifetime::call, [&](carver& from) {
      arrays =
          find_memory(compiled(), size, search::record_count(division), capacity, search::planes_in(division), from);
    });
    const text_layout layout = search::begin_search(size, division, arrays, stream);
    return {std::move(memory), finder_->find(text, layout, arrays, capacity, stream)};
  }

  template <class Text, class Records>
  [[nodiscard]] std::optional<hit_list> hits_up_to(const Text& text, i64 size, const Records& division,
                                                   i64 limit) const {
    // More hits than this are found a second time, which costs less than tracing and copying them. Reads often have
    // one each.
    const i64 first_capacity = detail::greater(i64{4} << 20, search::record_count(division) / 4 * 5);
    const i64 capacity =
        detail::lesser(detail::lesser(size, first_capacity) * compiled().query_count(), first_capacity);
    sites_found found = find(text, size, division, capacity);
    first_answer answer = search::await_sites(policy_, text, compiled(), found.job);
    const i64 count = answer.count;
    if (count > limit) return std::nullopt;
    if (answer.hits) return std::move(answer.hits);
    if (count > capacity) {
      found.memory.reset();
      found = find(text, size, division, count);
    }
    order_job job{};
    const scratch memory =
        detail::carve_scratch(policy_, lifetime::call, [&](carver& from) { job = order_job(compiled(), count, from); });
    search::order_hits(text, found.job, job, detail::stream_of(policy_));
    return download_hits(job, count, detail::stream_of(policy_));
  }

  Policy policy_;
  std::shared_ptr<const site_finder> finder_;
  int device_ = current_device();
};

}  // namespace warpsift::detail::search
