// Search on the GPU that neither waits nor allocates, and leaves its result in device memory. It declares nothing
// unless a CUDA compiler reads it.
#pragma once

#include <warpsift/search.hpp>

#if WARPSIFT_HAS_DEVICE

#include <cuda/std/limits>

namespace warpsift {

namespace detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Counter>
__global__ void store_count_kernel(const search_state* state, Counter* out) {
  constexpr auto most = static_cast<u64>(::cuda::std::numeric_limits<Counter>::max());
  *out = static_cast<Counter>(detail::lesser(state->found, most));
}

WARPSIFT_DEVICE_ABI_END
}  // namespace detail::search

/// The most that one run of a plan may be given, and may return.
struct search_capacity {
  std::uint64_t text_size = 0;
  std::uint64_t hits = 0;  ///< each run sorts this many slots, so ask for what is needed and no more
  std::uint64_t records = 1;
};

/// Where a plan's results are in device memory. Pass it to a kernel by value.
struct device_hits {
  /// How many hits there are. If that is more than `capacity`, the list holds only some of them.
  const std::uint64_t* count;
  const hit* hits;
  const cigar_run* runs;  ///< a hit's CIGAR is `cigar_size` runs from `runs + cigar_offset`
  std::uint64_t capacity;
};

WARPSIFT_DEVICE_ABI_BEGIN

/// Patterns and all the memory that searching for them needs. `search` and `count` only enqueue work on the policy's
/// stream, so they can be captured in a CUDA graph. A plan serves one run at a time.
///
///     warpsift::search_plan plan(thrust::device, patterns, {3}, {text.size(), 10000});
///     plan.search(thrust::cuda::par_nosync.on(stream), text.begin(), text.end());
///     use_hits<<<blocks, threads, 0, stream>>>(plan.results());
class search_plan {
 public:
  /// Allocates from the policy's allocator, and waits until the patterns are on the device.
  template <class Policy>
  search_plan(const Policy& policy, const pattern_set& patterns, const search_options& options,
              const search_capacity& capacity)
      : capacity_(checked(capacity)),
        finder_(on_gpu(policy), patterns, options, {static_cast<detail::i64>(capacity.text_size)},
                detail::lifetime::object) {
    memory_ = detail::carve_scratch(policy, detail::lifetime::object, [&](detail::carver& from) {
      const auto hits = static_cast<detail::i64>(capacity.hits);
      arrays_ = {finder_.compiled(),
                 static_cast<detail::i64>(capacity.text_size),
                 static_cast<detail::i64>(capacity.records),
                 hits,
                 nullptr,
                 from};
      order_ = {finder_.compiled(), hits, from};
    });
    detail::fill_bytes_async(arrays_.state, 0, 1, detail::stream_of(policy));
    detail::synchronize(detail::stream_of(policy));
  }

  search_plan(const search_plan&) = delete;
  search_plan& operator=(const search_plan&) = delete;
  search_plan(search_plan&&) = default;
  search_plan& operator=(search_plan&&) = default;
  ~search_plan() = default;

  /// Enqueues a search whose hits go to `results()`. With invalid record offsets it finds none, and `fetch` throws.
  template <class Policy, class Iterator, class Records = detail::search::one_record>
  void search(const Policy& policy, Iterator first, Iterator last, const Records& division = {}) {
    const auto job = find(policy, first, last, division, arrays_.capacity);
    detail::search::order_hits(detail::unwrap_symbols(first, job.layout.size), job, order_, detail::stream_of(policy));
    listed_ = true;
  }

  /// Enqueues a count into the device integer `*out`, which stops at the largest value of its type.
  template <class Policy, class Iterator, class Records, class Output>
  void count(const Policy& policy, Iterator first, Iterator last, const Records& division, Output out) {
    using counter = detail::value_t<Output>;
    static_assert(std::is_integral_v<counter>, "warpsift: the counter must be an integer type");
    find(policy, first, last, division, 0);
    detail::launch(detail::search::store_count_kernel<counter>, 1, 1, detail::stream_of(policy), arrays_.state,
                   detail::unwrap(out, 1));
    listed_ = false;
  }

  template <class Policy, class Iterator, class Output>
  void count(const Policy& policy, Iterator first, Iterator last, Output out) {
    count(policy, first, last, detail::search::one_record{}, out);
  }

  /// The same addresses for the plan's whole life. Their content is that of the last `search`, until the next run.
  [[nodiscard]] device_hits results() const {
    return {&arrays_.state->found, order_.hits, order_.runs, capacity_.hits};
  }

  /// Waits for the policy's stream and copies the hits of the last `search` to the host.
  /// Throws `overflow_error` if there were more than the plan has room for.
  template <class Policy>
  [[nodiscard]] hit_list fetch(const Policy& policy) const {
    if (!listed_) throw invalid_argument("there are no hits to fetch: the plan's last run was not a search");
    const detail::i64 found = detail::search::read_count(arrays_.state, detail::stream_of(on_gpu(policy)));
    if (found > arrays_.capacity) {
      throw overflow_error("the search has " + std::to_string(found) + " hits, but the plan has room for " +
                           std::to_string(capacity_.hits));
    }
    return detail::search::download_hits(order_, found, detail::stream_of(policy));
  }

 private:
  template <class Policy>
  static Policy on_gpu(const Policy& policy) {
    static_assert(detail::runs_on_device<Policy>, "warpsift: a search_plan needs a CUDA policy");
    return policy;
  }

  static search_capacity checked(const search_capacity& capacity) {
    constexpr std::uint64_t most = std::uint64_t{1} << 44;  // more than any device has; sizes in bytes cannot overflow
    if (capacity.text_size > most || capacity.hits > most || capacity.records > most) {
      throw invalid_argument("the plan's capacity is more than any device can hold");
    }
    return capacity;
  }

  template <class Policy, class Iterator, class Records>
  detail::search::resolve_job find(const Policy& policy, Iterator first, Iterator last, const Records& division,
                                   detail::i64 sites) {
    finder_.compiled().check_symbol<detail::value_t<Iterator>>();
    const detail::i64 size = detail::checked_size(first, last);
    if (static_cast<std::uint64_t>(size) > capacity_.text_size ||
        static_cast<std::uint64_t>(detail::search::record_count(division)) > capacity_.records) {
      throw invalid_argument("the text has more symbols or records than the plan's capacity");
    }
    cudaStream_t stream = detail::stream_of(on_gpu(policy));
    const auto layout = detail::search::begin_search(size, division, arrays_, stream);
    return finder_.find(detail::unwrap_symbols(first, size), layout, arrays_, sites, stream);
  }

  search_capacity capacity_;
  detail::search::site_finder finder_;
  detail::search::find_memory arrays_{};
  detail::search::order_job order_{};
  detail::scratch memory_;
  bool listed_ = false;
};

WARPSIFT_DEVICE_ABI_END

}  // namespace warpsift

#endif
