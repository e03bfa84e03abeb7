// The scan stage on the host: runs the engines over a task, and says where each query's hits may be anchored.
#pragma once

#include <warpsift/detail/search/core/conditions.hpp>
#include <warpsift/detail/search/host/batch_loops.hpp>
#include <warpsift/detail/search/host/seeds.hpp>
#include <warpsift/detail/search/host/single.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace warpsift::detail::search {

inline back_end_costs host_costs(bool all_cores) {
  const double share = all_cores ? 1.0 / core_count() : 1;
  const double row = 0.2 / vector_bytes(active_simd()) * (active_simd() == simd_level::avx512 ? 1 : 1.3);
  const scan_costs probes{1, 3, 3 / row, share * row};
  // Slicing across the text fills every lane with any number of probes, so a long text never wants them side by side.
  return {probes, probes, {}, ~std::size_t{0}, {share * 2.0, share * 12, share * 35, 30, 3, 0, 4}, 1};
}

/// A compiled search with what the host's engines need besides. Threads share it.
struct host_tables {
  host_tables(compiled_search compiled, i64 text_size)
      : search(std::move(compiled)), single(search), seeds(search.scans.seeds) {
    const scan_plan& scans = search.scans;
    const bool may_be_short = text_size < short_text(scans.probes.size()) || text_size >= text_outlook::unknown_size;
    if (scans.probe_engine == engine::sliced ||
        (search.options.engine == engine::automatic && scans.probes.size() >= 8 && may_be_short)) {
      sliced = sliced_table(scans.probes, scans.probe_rows, search.rule, static_cast<int>(single.lanes()),
                            [](int rows) { return rows; });
    }
    if (scans.probe_engine == engine::diagonals) classes = byte_classes(scans.probe_rows, search.rule);
  }

  /// Below this size a text leaves more lanes idle than so many probes would.
  [[nodiscard]] i64 short_text(std::size_t probes) const {
    return 48 * static_cast<i64>(probes) / divide_up(static_cast<i64>(probes) + 1, single.lanes());
  }

  compiled_search search;
  sliced_probes single;
  sliced_table sliced;
  byte_classes classes;
  seed_index seeds;
};

/// One thread's scanner.
class host_scanner {
 public:
  explicit host_scanner(const host_tables& tables)
      : search_(tables.search), tables_(tables), single_(tables.single), ranges_(search_.query_count()) {}

  /// Calls `candidates(query, anchors)` with disjoint ranges that cover every hit anchored in `task`.
  template <class Text, class Candidates>
  void scan(const Text& text, i64 size, interval task, const Candidates& candidates) {
    constexpr i64 least_step = 128;
    i64 from = task.begin;
    for (i64 at = from, step = detail::greater(least_step, search_.reach()); search_.surveys() && at < task.end;
         at += step) {
      const interval part = task.within({at, at + step});
      const terrain kind = search::survey(text, size, part, search_.reach(), search_.limits_n());
      if (kind == terrain::barren) {
        scan_part(text, size, {from, at}, candidates);
        from = part.end;
      }
      for (u32 query = 0; kind == terrain::ambiguous && !search_.scans.seeds.empty() && query < search_.query_count();
           ++query) {
        if (search_.queries[query].seeded) note(query, part);
      }
    }
    scan_part(text, size, {from, task.end}, candidates);
  }

 private:
  /// Ranges this near are joined: walking on is cheaper than warming up again.
  static constexpr i64 near = 16;
  static constexpr std::size_t worth_joining = 4096;

  template <class Text, class Candidates>
  void scan_part(const Text& text, i64 size, interval part, const Candidates& candidates) {
    if (part.empty()) return;
    const scan_plan& scans = search_.scans;
    const interval ends = tables_.single.ends_for(part, size);
    const auto found = [&](u32 query, interval anchors) { note(query, anchors.within(part)); };
    const auto matched = [&](const probe& piece, interval last_symbols) {
      found(piece.query, piece.anchors(last_symbols));
    };
    if (!scans.seeds.empty()) {
      detail::run_simd<scan_seeds>(tables_.single.level, &text, size, scans.seeds.positions_for(part).within({0, size}),
                                   tables_.seeds.view(), tables_.seeds.in_use(), tables_.single.level, &found);
    }
    const bool side_by_side = !tables_.sliced.groups.empty() && (scans.probe_engine == engine::sliced ||
                                                                 ends.size() < tables_.short_text(scans.probes.size()));
    if (side_by_side) {
      for (const sliced_group& group : tables_.sliced.groups) {
        detail::run_simd<scan_group>(tables_.single.level, &text, ends, &tables_.sliced, group, &matched);
      }
    }
    const bool by_diagonals = scans.probe_engine == engine::diagonals;
    const bool by_tiles =
        !side_by_side && !by_diagonals && !scans.probes.empty() && part.size() >= 2 * tables_.single.lanes();
    if (by_tiles) single_.slice(text, size, ends);
    auto piece = scans.probes.begin();
    for (u32 query = 0; query < search_.query_count(); ++query) {
      if (search_.queries[query].unfiltered) note(query, part);
      for (; !side_by_side && piece != scans.probes.end() && piece->query == query; ++piece) {
        if (by_tiles) {
          single_.scan(*piece, matched);
        } else if (by_diagonals) {
          search::scan_diagonals(text, ends, *piece, scans.probe_rows.data() + piece->first_row, search_.rule,
                                 tables_.classes, matched);
        } else {
          note(query, part);
        }
      }
      if (!ranges_[query].empty()) hand_over(query, candidates);
    }
  }

  void note(u32 query, interval anchors) {
    if (anchors.empty()) return;
    std::vector<interval>& ranges = ranges_[query];
    if (!ranges.empty() && anchors.begin <= ranges.back().end + near && anchors.end >= ranges.back().begin) {
      ranges.back() = {std::min(ranges.back().begin, anchors.begin), std::max(ranges.back().end, anchors.end)};
      return;
    }
    // In a repeat, each of a pattern's many pieces notes the same places again.
    if (ranges.size() >= worth_joining && ranges.size() == ranges.capacity()) {
      join(ranges);
      ranges.reserve(2 * ranges.size());
    }
    ranges.push_back(anchors);
  }

  /// Leaves disjoint ranges in order. There must be at least one.
  static void join(std::vector<interval>& ranges) {
    std::sort(ranges.begin(), ranges.end(), [](interval a, interval b) { return a.begin < b.begin; });
    auto last = ranges.begin();
    for (const interval range : ranges) {
      if (range.begin > last->end + near) *++last = range;
      last->end = std::max(last->end, range.end);
    }
    ranges.erase(last + 1, ranges.end());
  }

  template <class Candidates>
  void hand_over(u32 query, const Candidates& candidates) {
    std::vector<interval> ranges = std::exchange(ranges_[query], {});
    join(ranges);
    for (const interval range : ranges) candidates(query, range);
  }

  const compiled_search& search_;
  const host_tables& tables_;
  single_scanner single_;
  std::vector<std::vector<interval>> ranges_;  ///< for each query
};

}  // namespace warpsift::detail::search
