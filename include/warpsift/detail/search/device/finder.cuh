// A search's tables on the device, and the sequence of kernels that finds its sites. Finding neither waits nor
// allocates.
#pragma once

#include <warpsift/detail/base/offsets.cuh>
#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/search/device/resolve.cuh>
#include <warpsift/detail/search/device/scan.cuh>
#include <warpsift/detail/search/plan/device_costs.hpp>
#include <warpsift/detail/search/searcher.hpp>

#include <algorithm>
#include <vector>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// The arrays that finding needs, for texts of up to `anchors` symbols and `records` records.
///
/// The bitmaps serve a round: a few queries over the whole text if each is scanned alone, or else all over a span.
struct find_memory {
  i64 group;  ///< queries in a round
  i64 span;   ///< anchors in a round
  i64 threads;
  i64 capacity;
  search_state* state;
  u32* bitmaps;  ///< after the count of `marked`
  u32* marked;
  u32* terrain;
  i64* offsets;
  int* lowest;
  u64* workspaces;
  site* sites;
  const text_planes* planes;

  find_memory() = default;

  find_memory(const compiled_search& search, i64 anchors, i64 records, i64 site_capacity, const text_planes* kept,
              carver& memory) {
    planes = kept;
    const i64 kinds = search.every_end() ? 1 : 3;
    const cell_grid whole = cell_grid::over({0, anchors}, search.options.max_cost);
    const bool together = device_scanner::scans_together(search, planes);
    const i64 budget_words = (together ? 320 << 20 : 128 << 20) / i64{sizeof(u32)} / (kinds + 1);
    const i64 words =
        detail::clamped<i64>(together ? budget_words / search.query_count() : whole.words(), 1, whole.words());
    group = together ? search.query_count() : detail::clamped<i64>(budget_words / words, 1, search.query_count());
    span = words * 32 << whole.shift;
    threads = threads_for(group * words, search.resolve_words());
    capacity = site_capacity;
    state = memory.take<search_state>(1);
    bitmaps = memory.take<u32>(1 + kinds * group * words);
    marked = memory.take<u32>(group * words);
    terrain = search.surveys() ? memory.take<u32>(2 * words) : nullptr;
    offsets = memory.take<i64>(records + 1);
    lowest = search.options.report == report::best ? memory.take<int>(records) : nullptr;
    workspaces = memory.take<u64>(threads * search.resolve_words());
    sites = memory.take<site>(capacity);
  }

 private:
  static i64 threads_for(i64 words, i64 workspace_words) {
    constexpr i64 budget = i64{128} << 20;
    const i64 most = detail::lesser(resident_threads(), budget / (8 * workspace_words + 1));
    return round_up(detail::clamped<i64>(words * warp_lanes, 1, most), resolve_threads);
  }
};

/// Each of these starts a search: it clears the state and describes the text to the kernels.
inline text_layout begin_search(i64 size, one_record /*division*/, const find_memory& memory, cudaStream_t stream) {
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  return text_layout::whole(size);
}

template <class Offsets>
text_layout begin_search(i64 size, const records<Offsets>& division, const find_memory& memory, cudaStream_t stream) {
  const i64 count = search::record_count(division);
  const auto offsets = detail::unwrap_input(division.first, count + 1);
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  detail::check_offsets_async(offsets, count, size, &memory.state->bad_offsets, memory.offsets, stream);
  return {size, {0, size}, memory.offsets, count};
}

/// A prepared text's offsets were checked when it was made.
inline text_layout begin_search(i64 size, const prepared_records& division, const find_memory& memory,
                                cudaStream_t stream) {
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  return {size, {0, size}, division.first, search::record_count(division)};
}

/// For a stream's window, whose offsets are in host memory.
inline text_layout begin_search(i64 /*size*/, text_layout window, const find_memory& memory, cudaStream_t stream) {
  detail::fill_bytes_async(memory.state, 0, 1, stream);
  detail::copy_async(memory.offsets, window.offsets, window.records + 1, stream);
  window.offsets = memory.offsets;
  return window;
}

inline const text_planes* planes_in(const prepared_records& division) {
  return static_cast<const text_planes*>(division.planes);
}

template <class Records>
const text_planes* planes_in(const Records& /*division*/) {
  return nullptr;
}

class site_finder {
 public:
  template <class Policy>
  site_finder(const Policy& policy, const pattern_set& patterns, const search_options& options, text_outlook text,
              lifetime life, const back_end_costs& costs = device_costs())
      : search_(patterns, options, costs, text), set_(search_.host_view()), scanner_(search_) {
    tables_ = detail::upload_tables(policy, life, [&](const auto& place) {
      set_.queries = place(search_.queries);
      set_.match_words = place(search_.match_words);
      set_.symbols = place(search_.symbols);
      set_.byte_class = place(search_.byte_class);
      set_.pam = place(search_.pam);
      scanner_.place_tables(search_, place);
    });
    scanner_.index_seeds(policy, search_.scans.seeds, life);
  }

  [[nodiscard]] const compiled_search& compiled() const { return search_; }

  /// Lists the first `capacity` sites and counts all. The job that it returns says where they are.
  template <class Text>
  resolve_job find(const Text& text, const text_layout& layout, const find_memory& memory, i64 capacity,
                   cudaStream_t stream) const {
    resolve_job job{};
    job.layout = layout;
    job.set = set_;
    job.candidates = {{}, 0, memory.bitmaps + 1, memory.terrain, memory.marked, memory.bitmaps};
    job.lowest = memory.lowest;
    job.sites = memory.sites;
    job.capacity = capacity;
    job.state = memory.state;
    job.memory = memory.workspaces;
    if (layout.owned.empty()) return job;

    const bool best = search_.options.report == report::best;
    if (best) {
      detail::fill_bytes_async(memory.lowest, 0x7f, layout.records, stream);
      resolve_job first = job;
      first.seeks_lowest = true;
      // The lowest end of all lies in a valley, but that one may be dropped for its Ns.
      first.set.every_end = set_.every_end || !set_.limits_n();
      run_rounds(text, first, memory, false, stream);
    }
    run_rounds(text, job, memory, best && memory.group == search_.query_count() && memory.span >= layout.owned.size(),
               stream);
    return job;
  }

 private:
  /// `scanned`: there is one round, and the bitmaps still hold its candidates.
  template <class Text>
  void run_rounds(const Text& text, resolve_job job, const find_memory& memory, bool scanned,
                  cudaStream_t stream) const {
    const interval owned = job.layout.owned;
    candidate_cells& cells = job.candidates;
    const i64 words =
        cell_grid::over({0, detail::lesser(owned.size(), memory.span)}, set_.max_cost).words() * memory.group;
    const int kinds = set_.every_end ? 1 : 3;
    job.flat = cells.bitmaps + words;
    job.open = job.flat + words;
    if (!scanned) detail::fill_bytes_async(memory.bitmaps, 0, 1 + kinds * words, stream);
    for (i64 at = owned.begin; at < owned.end; at += memory.span) {
      cells.grid = cell_grid::over(owned.within({at, at + memory.span}), set_.max_cost);
      for (cells.first_query = 0; cells.first_query < search_.query_count(); cells.first_query += job.queries) {
        job.queries = static_cast<u32>(detail::lesser<i64>(memory.group, search_.query_count() - cells.first_query));
        if (at > owned.begin || cells.first_query > 0) search::clear_marked(cells, kinds, words, stream);
        if (!scanned) scanner_.scan(text, search_, job, memory.terrain, memory.planes, stream);
        search::resolve_cells(text, job, resolve_pass::hits, memory.threads, stream);
        if (!job.set.every_end) search::resolve_cells(text, job, resolve_pass::open, memory.threads, stream);
      }
    }
  }

  compiled_search search_;
  query_set set_;
  device_scanner scanner_;
  scratch tables_;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
