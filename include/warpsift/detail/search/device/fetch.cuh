// Brings a search's count and hits from the device to the host.
#pragma once

#include <warpsift/detail/base/mailbox.cuh>
#include <warpsift/detail/base/offsets.hpp>
#include <warpsift/detail/search/device/order.cuh>

#include <algorithm>
#include <cstring>
#include <optional>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline i64 count_in(const search_state& state) {
  if (state.bad_offsets != 0) throw invalid_argument(bad_offsets_message);
  return static_cast<i64>(state.found);
}

/// Waits for the stream and returns the number of hits.
inline i64 read_count(const search_state* state, cudaStream_t stream) {
  return count_in(detail::read_back(state, stream));
}

/// The job's first `count` hits. `copy(to, from, size)` brings items of one of its arrays to the host.
template <class Copy>
hit_list collect_hits(const order_job& job, i64 count, const Copy& copy) {
  if (count == 0) return {};
  const auto fetch = [&](const auto* from, u64 size) {
    frozen_array<value_t<decltype(from)>> items(size);
    if (size != 0) copy(items.begin(), from, static_cast<i64>(size));
    return items;
  };
  hit_arrays arrays{fetch(job.hits, static_cast<u64>(count)), {}};
  const hit& last = arrays.hits.end()[-1];
  arrays.runs = fetch(job.runs, last.cigar_offset + last.cigar_size);
  return hit_list(std::move(arrays));
}

/// Waits for the stream and copies the first `count` hits to the host.
inline hit_list download_hits(const order_job& job, i64 count, cudaStream_t stream) {
  // While they are small, one copy of both arrays whole takes less time than waiting twice.
  const auto* first = reinterpret_cast<const u8*>(job.hits);
  const i64 bytes = reinterpret_cast<const u8*>(job.runs + job.slots * job.runs_per_hit) - first;
  if (count == 0 || bytes > 128 << 10) {
    return collect_hits(job, count, [&](auto* to, const auto* from, i64 size) { download(to, from, size, stream); });
  }
  const frozen_array<u8> both(static_cast<std::size_t>(bytes));
  detail::download(both.begin(), first, bytes, stream);
  return collect_hits(job, count, [&](auto* to, const auto* from, i64 size) {
    std::memcpy(to, both.begin() + (reinterpret_cast<const u8*>(from) - first), size * sizeof(*from));
  });
}

struct first_answer {
  i64 count;
  std::optional<hit_list> hits;
};

/// Waits for the count. Most searches have few hits, so those are ordered before the host knows, and arrive with it.
template <class Policy, class Text>
first_answer await_sites(const Policy& policy, const Text& text, const compiled_search& search,
                         const resolve_job& found) {
  constexpr i64 most_trace_words = 1024;  // a longer trace dwarfs the wait, and its memory would be taken on a guess
  cudaStream_t stream = detail::stream_of(policy);
  const mailbox box;
  order_job job{};
  carver results;
  const auto lay_out = [&](carver& from) {
    results = carver(box.on_device());
    job = order_job(search, detail::lesser(found.capacity, few_hits), from, results);
    job.posted = results.take<search_state>(1);
  };
  carver sizes;
  lay_out(sizes);
  if (job.posted == nullptr || job.slots == 0 || results.used() > mailbox::bytes ||
      search.trace_words() > most_trace_words) {
    return {read_count(found.state, stream), std::nullopt};
  }
  const scratch memory = detail::carve_scratch(policy, lifetime::call, lay_out);
  search::order_hits(text, found, job, stream);
  synchronize(stream);
  const i64 count = count_in(*box.on_host(job.posted));
  if (count > job.slots) return {count, std::nullopt};
  return {count, collect_hits(job, count,
                              [&](auto* to, const auto* from, i64 size) { std::copy_n(box.on_host(from), size, to); })};
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
