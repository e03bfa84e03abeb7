// Search on the host: divides the text into tasks, and scans, resolves and orders each on one core.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/search/core/resolve.hpp>
#include <warpsift/detail/search/host/join.hpp>
#include <warpsift/detail/search/host/lowest_costs.hpp>
#include <warpsift/detail/search/host/scan.hpp>
#include <warpsift/detail/search/searcher.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <vector>

namespace warpsift::detail::search {

template <class Policy>
class host_searcher {
 public:
  host_searcher(const Policy& policy, const pattern_set& patterns, const search_options& options, text_outlook text,
                lifetime /*life*/)
      : host_searcher(
            policy, std::make_shared<host_tables>(
                        compiled_search(patterns, options, host_costs(runs_on_all_cores<Policy>), text), text.size)) {}

  host_searcher(const Policy& policy, const std::shared_ptr<const void>& tables)
      : policy_(policy), tables_(std::static_pointer_cast<const host_tables>(tables)), search_(tables_->search) {}

  [[nodiscard]] static int home() { return -1; }
  [[nodiscard]] std::shared_ptr<const void> tables() const { return tables_; }

  template <class T>
  [[nodiscard]] static std::shared_ptr<const void> keep(const Policy& /*policy*/, const T* first, i64 count) {
    const auto copy = std::make_shared<std::vector<T>>(detail::large_room<T>(static_cast<std::size_t>(count)));
    copy->assign(first, first + count);
    return {copy, copy->data()};
  }

  [[nodiscard]] static std::shared_ptr<const void> planes_of(const Policy& /*policy*/, const u8* /*text*/,
                                                             i64 /*size*/) {
    return nullptr;
  }

  [[nodiscard]] const compiled_search& compiled() const { return search_; }

  template <class Text, class Records>
  [[nodiscard]] hit_list hits(const Text& text, i64 size, const Records& division) const {
    std::vector<i64> offsets;
    return hits_in_window(text, layout_of(size, division, offsets), no_limit).value_or(hit_list());
  }

  template <class Text, class Records>
  [[nodiscard]] u64 count(const Text& text, i64 size, const Records& division) const {
    struct tally {
      i64 record;
      int cost;
      u64 hits;
    };
    std::vector<i64> offsets;
    const text_layout layout = layout_of(size, division, offsets);
    lowest_costs lowest = lowest_for(layout);
    const bool best = search_.options.report == report::best;
    std::vector<std::vector<tally>> tasks(task_count(layout));
    find(text, layout, lowest, no_limit, [&](std::size_t task, i64 record, const site& found) {
      std::vector<tally>& tallies = tasks[task];
      if (tallies.empty() || (best && (tallies.back().record != record || tallies.back().cost != found.cost))) {
        tallies.push_back({record, found.cost, 0});
      }
      ++tallies.back().hits;
    });
    u64 total = 0;
    for (const std::vector<tally>& tallies : tasks) {
      for (const tally& each : tallies) total += lowest.offer(each.record, each.cost) ? each.hits : 0;
    }
    return total;
  }

  template <class Text>
  [[nodiscard]] std::optional<hit_list> hits_in_window(const Text& text, const text_layout& layout, i64 limit) const {
    lowest_costs lowest = lowest_for(layout);
    std::vector<task_hits> tasks(task_count(layout));
    const auto keep = [&](std::size_t task, i64 /*record*/, const site& found) { tasks[task].sites.push_back(found); };
    if (!find(text, layout, lowest, limit, keep)) return std::nullopt;

    constexpr i64 trace_memory_words = (i64{256} << 20) / 8;
    const auto worker = [&](task_queue& queue) {
      word_buffer memory;
      for (i64 task = 0; queue.take(task);) place(text, layout, lowest, memory, tasks[static_cast<std::size_t>(task)]);
    };
    detail::run_workers(policy_, static_cast<i64>(tasks.size()), worker,
                        trace_memory_words / (search_.trace_words() + 1));
    return search::joined(policy_, layout, search_.host_view(), tasks);
  }

 private:
  static text_layout layout_of(i64 size, one_record /*division*/, std::vector<i64>& /*offsets*/) {
    return text_layout::whole(size);
  }

  template <class Offsets>
  static text_layout layout_of(i64 size, const records<Offsets>& division, std::vector<i64>& offsets) {
    offsets = detail::copy_of_offsets(division, size);
    return {size, {0, size}, offsets.data(), search::record_count(division)};
  }

  [[nodiscard]] lowest_costs lowest_for(const text_layout& layout) const {
    return {search_.options.report == report::best ? layout.records : 0, search_.options.max_cost};
  }

  [[nodiscard]] std::size_t task_count(const text_layout& layout) const {
    return static_cast<std::size_t>(divide_up(layout.owned.size(), tables_->single.task_anchors()));
  }

  /// Calls `found(task, record, site)` for each hit that may be reported. Gives up once there are more than `limit`.
  template <class Text, class Found>
  bool find(const Text& text, const text_layout& layout, lowest_costs& lowest, i64 limit, const Found& found) const {
    const query_set set = search_.host_view();
    std::atomic<i64> total{0};
    detail::run_workers(policy_, static_cast<i64>(task_count(layout)), [&](task_queue& queue) {
      host_scanner scanner(*tables_);
      word_buffer buffer;
      const workspace memory{buffer.reserve(search_.resolve_words()), 1};
      for (i64 task = 0; total <= limit && queue.take(task);) {
        const i64 begin = layout.owned.begin + task * tables_->single.task_anchors();
        const interval owned = layout.owned.within({begin, begin + tables_->single.task_anchors()});
        scanner.scan(text, layout.size, owned, [&](u32 query, interval anchors) {
          if (total > limit) return;
          i64 hits = 0;
          const auto offer = [&](i64 record, const site& place) {
            ++hits;
            if (lowest.offer(record, place.cost)) found(static_cast<std::size_t>(task), record, place);
          };
          const open_site open = search::resolve(text, layout, set, query, anchors, memory, offer).open;
          if (open.exists() &&
              search::entered_downwards(text, layout, set, open, {open.place.anchor, open.place.anchor + 1}, memory)) {
            offer(open.record, open.place);
          }
          if (hits > 0) total += hits;
        });
      }
    });
    return total <= limit;
  }

  /// Traces one task's hits and puts them in order.
  template <class Text>
  void place(const Text& text, const text_layout& layout, lowest_costs& lowest, word_buffer& memory,
             task_hits& task) const {
    const query_set set = search_.host_view();
    const bool best = search_.options.report == report::best;
    std::size_t used = 0;
    task.placed.reserve(task.sites.size());
    for (const site& found : task.sites) {
      if (best && !lowest.offer(layout.record_at(found.anchor), found.cost)) continue;
      if (!search_.options.traceback) {
        task.placed.push_back(placed_at(found, set, 1));
        continue;
      }
      const std::size_t room = used + static_cast<std::size_t>(max_cigar_runs(found.cost));
      if (task.runs.size() < room) task.runs.resize(2 * room);
      const workspace band{memory.reserve(search_.trace_words()), 1};
      task.placed.push_back(search::trace(text, layout, set, found, band, task.runs.data(), static_cast<i64>(used)));
      used += task.placed.back().runs;
    }
    task.runs.resize(used);
    task.sites = std::vector<site>();
    if (!std::is_sorted(task.placed.begin(), task.placed.end())) std::sort(task.placed.begin(), task.placed.end());
  }

  Policy policy_;
  std::shared_ptr<const host_tables> tables_;
  const compiled_search& search_;
};

template <class Policy>
class searcher<Policy, on_one_core> : public host_searcher<Policy> {
 public:
  using host_searcher<Policy>::host_searcher;
};

template <class Policy>
class searcher<Policy, on_all_cores> : public host_searcher<Policy> {
 public:
  using host_searcher<Policy>::host_searcher;
};

}  // namespace warpsift::detail::search
