// A search's tables on the device, and the sequence of kernels that finds its sites. Finding neither waits nor
// allocates.
#pragma once

#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/search/device/resolve.cuh>
#include <warpsift/detail/search/device/scan.cuh>
#include <warpsift/detail/search/searcher.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// The arrays that finding needs, for texts of up to `anchors` symbols and `records` records.
struct find_memory {
  i64 group;  ///< how many queries have bitmaps at a time
  i64 threads;
  i64 capacity;
  search_state* state;
  u32* bitmaps;
  i64* offsets;
  int* lowest;
  u64* workspaces;
  site* sites;

  find_memory() = default;

  find_memory(const compiled_search& search, i64 anchors, i64 records, i64 site_capacity, carver& memory)
      : group(detail::clamped<i64>(bitmap_budget / (12 * bitmap_words(search, anchors) + 1), 1, search.query_count())),
        threads(threads_for(group * bitmap_words(search, anchors), search.resolve_words())),
        capacity(site_capacity),
        state(memory.take<search_state>(1)),
        bitmaps(memory.take<u32>(3 * group * bitmap_words(search, anchors))),
        offsets(memory.take<i64>(records + 1)),
        lowest(search.options.report == report::best ? memory.take<int>(records) : nullptr),
        workspaces(memory.take<u64>(threads * search.resolve_words())),
        sites(memory.take<site>(capacity)) {}

 private:
  static constexpr i64 bitmap_budget = i64{128} << 20;
  static constexpr i64 workspace_budget = i64{128} << 20;

  static i64 bitmap_words(const compiled_search& search, i64 anchors) {
    return cell_grid::over({0, anchors}, search.options.max_cost).words();
  }

  static i64 threads_for(i64 words, i64 workspace_words) {
    const i64 most = detail::lesser(resident_threads(), workspace_budget / (8 * workspace_words + 1));
    return round_up(detail::clamped<i64>(words * warp_lanes, 1, most), resolve_threads);
  }
};

template <class Offsets>
__global__ void copy_offsets_kernel(Offsets from, i64 records, i64 size, i64* to, search_state* state) {
  for (i64 i = thread_rank(); i <= records; i += thread_count()) {
    to[i] = static_cast<i64>(detail::element(from, i));
    if (!detail::offset_is_valid(from, i, records, size)) atomicOr(&state->bad_offsets, 1U);
  }
}

/// Each of these starts a search: it clears the state and describes the text to the kernels.
inline text_layout begin_search(i64 size, one_record /*division*/, const find_memory& memory, cudaStream_t stream) {
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  return text_layout::whole(size);
}

template <class Offsets>
text_layout begin_search(i64 size, const records<Offsets>& division, const find_memory& memory, cudaStream_t stream) {
  constexpr int threads = 256;
  const i64 count = search::record_count(division);
  const auto offsets = detail::unwrap_input(division.first, count + 1);
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  detail::launch(copy_offsets_kernel<std::remove_const_t<decltype(offsets)>>, grid_for(count + 1, threads), threads,
                 stream, offsets, count, size, memory.offsets, memory.state);
  return {size, {0, size}, memory.offsets, count};
}

/// For a stream's window, whose offsets are in host memory.
inline text_layout begin_search(i64 /*size*/, text_layout window, const find_memory& memory, cudaStream_t stream) {
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  detail::copy_async(memory.offsets, window.offsets, window.records + 1, stream);
  window.offsets = memory.offsets;
  return window;
}

/// Waits for the stream and returns the number of hits.
inline i64 read_count(const search_state* state, cudaStream_t stream) {
  const search_state result = detail::read_back(state, stream);
  if (result.bad_offsets != 0) throw invalid_argument(bad_offsets_message);
  return static_cast<i64>(result.found);
}

class site_finder {
 public:
  template <class Policy>
  site_finder(const Policy& policy, const pattern_set& patterns, const search_options& options, lifetime life)
      : search_(patterns, options, device_scan_costs), set_(search_.host_view()) {
    for (const probe& each : search_.probes) (each.rows <= 32 ? narrow_ : wide_).host.push_back(each);
    std::vector<u8> image;  // all tables travel in one copy
    tables_ = detail::carve_scratch(policy, life, [&](carver& memory) {
      const auto place = [&](const auto& table) {
        using item = typename std::decay_t<decltype(table)>::value_type;
        const auto offset = static_cast<std::size_t>(memory.used());
        const item* on_device = memory.take<item>(static_cast<i64>(table.size()));
        if (on_device != nullptr && !table.empty()) {
          image.resize(static_cast<std::size_t>(memory.used()));
          std::memcpy(image.data() + offset, table.data(), table.size() * sizeof(item));
        }
        return on_device;
      };
      set_.queries = place(search_.queries);
      set_.match_words = place(search_.match_words);
      set_.symbols = place(search_.symbols);
      set_.byte_class = place(search_.byte_class);
      narrow_.device = place(narrow_.host);
      wide_.device = place(wide_.host);
      probe_rows_ = place(search_.probe_rows);
    });
    // A copy from pageable memory has read its source by the time it returns.
    detail::copy_async(tables_.get(), image.data(), static_cast<i64>(image.size()), detail::stream_of(policy));
    if (life == lifetime::object) synchronize(detail::stream_of(policy));
  }

  [[nodiscard]] const compiled_search& compiled() const { return search_; }

  /// Lists the first `capacity` sites and counts all. The job that it returns says where they are.
  template <class Text>
  resolve_job find(const Text& text, const text_layout& layout, const find_memory& memory, i64 capacity,
                   cudaStream_t stream) const {
    resolve_job job{};
    job.layout = layout;
    job.set = set_;
    job.grid = cell_grid::over(layout.owned, set_.max_cost);
    job.candidates = memory.bitmaps;
    job.lowest = memory.lowest;
    job.sites = memory.sites;
    job.capacity = capacity;
    job.state = memory.state;
    job.memory = memory.workspaces;
    if (layout.owned.empty()) return job;

    const bool best = search_.options.report == report::best;
    if (best) {
      detail::fill_bytes_async(memory.lowest, 0x7f, layout.records, stream);
      for (u32 first = 0; first < search_.query_count(); first += job.queries) {
        scan_group(text, job, first, memory.group, stream);
        search::resolve_cells(text, job, resolve_pass::lowest, memory.threads, stream);
      }
    }
    const bool scanned = best && memory.group == search_.query_count();
    for (u32 first = 0; first < search_.query_count(); first += job.queries) {
      if (!scanned) scan_group(text, job, first, memory.group, stream);
      search::resolve_cells(text, job, resolve_pass::hits, memory.threads, stream);
      if (!set_.every_end) search::resolve_cells(text, job, resolve_pass::open, memory.threads, stream);
    }
    return job;
  }

 private:
  /// The probes that fit one width of word, in the order of their queries.
  struct probe_list {
    std::vector<probe> host;
    const probe* device = nullptr;

    [[nodiscard]] i64 first_of(u32 query) const {
      return std::partition_point(host.begin(), host.end(), [&](const probe& each) { return each.query < query; }) -
             host.begin();
    }
  };

  /// Points the job at up to `group` queries from `first`, and fills their bitmaps of candidates.
  template <class Text>
  void scan_group(const Text& text, resolve_job& job, u32 first, i64 group, cudaStream_t stream) const {
    job.first_query = first;
    job.queries = static_cast<u32>(detail::lesser<i64>(group, search_.query_count() - first));
    const i64 words = job.grid.words() * job.queries;
    job.flat = job.candidates + words;
    job.open = job.flat + words;
    detail::fill_bytes_async(job.candidates, 0, set_.every_end ? words : 3 * words, stream);
    const auto queries = search_.queries.begin() + first;
    if (std::any_of(queries, queries + job.queries, [](const query& each) { return each.unfiltered; })) {
      detail::launch(mark_unfiltered_kernel<>, grid_for(words, resolve_threads), resolve_threads, stream, job);
    }
    scan_list<u32>(text, job, narrow_, stream);
    scan_list<u64>(text, job, wide_, stream);
  }

  template <class Word, class Text>
  void scan_list(const Text& text, const resolve_job& job, const probe_list& probes, cudaStream_t stream) const {
    const i64 first = probes.first_of(job.first_query);
    const scan_job work{probes.device + first, probe_rows_,    search_.letters, job.layout.size, {}, job.grid,
                        job.candidates,        job.first_query};
    search::scan<Word>(text, work, probes.first_of(job.first_query + job.queries) - first, stream);
  }

  compiled_search search_;
  query_set set_;
  probe_list narrow_;
  probe_list wide_;
  const u8* probe_rows_ = nullptr;
  scratch tables_;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
