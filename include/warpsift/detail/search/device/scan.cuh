// The scan stage on the device: runs the engines, which set the bits of the cells where hits may be anchored.
#pragma once

#include <warpsift/detail/search/compile.hpp>
#include <warpsift/detail/search/device/diagonals.cuh>
#include <warpsift/detail/search/device/resolve.cuh>
#include <warpsift/detail/search/device/seed_index.cuh>
#include <warpsift/detail/search/device/seeds.cuh>
#include <warpsift/detail/search/device/single.cuh>
#include <warpsift/detail/search/device/sliced.cuh>
#include <warpsift/detail/search/plan/sliced_table.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// Fills a bitmap of the barren cells, and after it one of the ambiguous ones.
template <class Text>
__global__ void survey_kernel(Text text, const resolve_job job, i64 reach, u32* bitmaps) {
  const i64 words = job.candidates.grid.words();
  for (i64 cell = thread_rank(); cell < words * warp_lanes; cell += thread_count()) {
    const terrain kind = cell >= job.candidates.grid.cells()
                             ? terrain::plain
                             : search::survey(text, job.layout.size, job.candidates.grid.anchors({cell, cell + 1}),
                                              reach, job.set.limits_n());
    const u32 barren = lanes_where(kind == terrain::barren);
    const u32 ambiguous = lanes_where(kind == terrain::ambiguous);
    if (cell % warp_lanes != 0) continue;
    bitmaps[cell / warp_lanes] = barren;
    bitmaps[words + cell / warp_lanes] = ambiguous;
  }
}

/// Makes a candidate of each cell that a query's engine cannot speak for.
template <class = void>
__global__ void mark_unscanned_kernel(const resolve_job job, const u32* terrains) {
  const i64 words = job.candidates.grid.words();
  for (i64 at = thread_rank(); at < words * job.queries; at += thread_count()) {
    const query& each = job.set.queries[job.candidates.first_query + at / words];
    const i64 word = at % words;
    const i64 cells_left = job.candidates.grid.cells() - word * 32;
    if (each.unfiltered) job.candidates.mark_word(at, word, cells_left >= 32 ? ~0U : (1U << cells_left) - 1);
    if (each.seeded && terrains != nullptr) job.candidates.mark_word(at, word, terrains[words + word]);
  }
}

class device_scanner {
 public:
  static bool uses(const text_planes* planes, const compiled_search& search) {
    return planes != nullptr && !search.scans.plane_probes.empty();
  }

  /// Whether an engine takes many queries in one pass over the text.
  static bool scans_together(const compiled_search& search, const text_planes* planes) {
    if (uses(planes, search)) return false;
    return !search.scans.seeds.empty() || (search.scans.probe_engine == engine::sliced && search.symbol_size == 1);
  }

  explicit device_scanner(const compiled_search& search)
      : shifts_(shifts_of(search.scans.probes)),
        has_unfiltered_(std::any_of(search.queries.begin(), search.queries.end(),
                                    [](const query& each) { return each.unfiltered; })) {
    const engine chosen = search.symbol_size == 1 ? search.scans.probe_engine : engine::single;
    std::vector<probe> side_by_side;
    for (const probe& each : search.scans.probes) {
      if (chosen == engine::diagonals) {
        diagonal_.host.push_back(each);
        diagonal_words_ = std::max(diagonal_words_, diagonal_layout(each).words);
      } else if (chosen == engine::sliced && each.rows <= max_sliced_rows) {
        side_by_side.push_back(each);
      } else {
        (each.rows <= 32 ? narrow_ : wide_).host.push_back(each);
      }
    }
    for (const probe& each : search.scans.plane_probes) {
      const auto heights = text_planes::heights;
      by_height_
          .at(static_cast<std::size_t>(std::lower_bound(heights.begin(), heights.end(), each.rows) - heights.begin()))
          .host.push_back(each);
    }
    if (side_by_side.empty()) return;
    sliced_ = sliced_table(std::move(side_by_side), search.scans.probe_rows, search.rule, warp_lanes, padded_rows);
  }

  template <class Place>
  void place_tables(const compiled_search& search, const Place& place) {
    for (probe_list* list : {&narrow_, &wide_, &diagonal_}) list->device = place(list->host);
    for (probe_list& list : by_height_) list.device = place(list.host);
    probe_rows_ = place(search.scans.probe_rows);
    sliced_probes_ = place(sliced_.probes);
    sliced_view_ = {place(sliced_.groups), place(sliced_.table), place(sliced_.classes.of_byte),
                    sliced_.classes.count()};
  }

  template <class Policy>
  void index_seeds(const Policy& policy, seed_table& seeds, lifetime life) {
    if (!seeds.empty()) seeds_ = device_seed_index(policy, seeds, life);
  }

  /// Fills the job's bitmaps of candidates, which are clear.
  template <class Text>
  void scan(const Text& text, const compiled_search& search, const resolve_job& round, u32* terrains,
            const text_planes* planes, cudaStream_t stream) const {
    constexpr bool of_bytes = sizeof(value_t<Text>) == 1;  // wider elements have the single engine only
    const interval all{0, round.layout.size};
    const interval anchors = round.candidates.grid.owned;
    scan_job job{nullptr,
                 probe_rows_,
                 search.rule,
                 all.end,
                 all.within({anchors.begin - shifts_.end, anchors.end - shifts_.begin}),
                 {},
                 round.candidates};
    if (uses(planes, search)) {
      for (std::size_t height = 0; height < by_height_.size(); ++height) {
        if (const i64 count = by_height_[height].select(round, job)) planes->scan(job, height, count, stream);
      }
      return;
    }
    const bool seeded = !search.scans.seeds.empty();
    if constexpr (of_bytes) {
      if (terrains != nullptr && round.candidates.first_query == 0) {
        detail::launch(survey_kernel<Text>, grid_for(round.candidates.grid.cells(), scan_threads), scan_threads, stream,
                       text, round, search.reach(), terrains);
      }
    }
    if (has_unfiltered_ || (terrains != nullptr && seeded)) {
      detail::launch(mark_unscanned_kernel<>, grid_for(round.candidates.grid.words() * round.queries, scan_threads),
                     scan_threads, stream, round, terrains);
    }
    if (const i64 count = narrow_.select(round, job)) search::scan_singly<u32>(text, job, count, stream);
    if (const i64 count = wide_.select(round, job)) search::scan_singly<u64>(text, job, count, stream);
    if constexpr (of_bytes) {
      if (const i64 count = diagonal_.select(round, job))
        search::scan_diagonals(text, job, count, diagonal_words_, stream);
      scan_groups(text, job, stream);
      job.ends = all.within(search.scans.seeds.positions_for(anchors));
      if (seeded) search::scan_for_seeds(text, job, seeds_.view, seeds_.filter, stream);
    }
  }

 private:
  /// The probes of one kernel, in the order of their queries.
  struct probe_list {
    std::vector<probe> host;
    const probe* device = nullptr;

    /// Points the job at the round's probes, and returns their number.
    i64 select(const resolve_job& round, scan_job& job) const {
      const auto first_of = [&](u32 query) {
        return std::partition_point(host.begin(), host.end(), [&](const probe& each) { return each.query < query; }) -
               host.begin();
      };
      job.probes = device + first_of(round.candidates.first_query);
      return first_of(round.candidates.first_query + round.queries) - first_of(round.candidates.first_query);
    }
  };

  template <class Text>
  void scan_groups(const Text& text, scan_job job, cudaStream_t stream) const {
    job.probes = sliced_probes_;
    sliced_view view = sliced_view_;
    for (auto first = sliced_.groups.begin(); first != sliced_.groups.end();) {
      const auto last = std::partition_point(first, sliced_.groups.end(),
                                             [&](const sliced_group& each) { return each.rows == first->rows; });
      search::scan_sliced(text, job, view, first->rows, last - first, stream);
      view.groups += last - first;
      first = last;
    }
  }

  interval shifts_;
  device_seed_index seeds_;
  bool has_unfiltered_;
  probe_list narrow_;
  probe_list wide_;
  probe_list diagonal_;
  std::array<probe_list, text_planes::heights.size()> by_height_;
  int diagonal_words_ = 1;
  sliced_table sliced_;
  sliced_view sliced_view_{};
  const probe* sliced_probes_ = nullptr;
  const u8* probe_rows_ = nullptr;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
