// Makes one list of hits from those of the host's tasks.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/search/core/trace.hpp>

#include <algorithm>
#include <vector>

namespace warpsift::detail::search {

struct alignas(64) task_hits {
  std::vector<site> sites;
  std::vector<placed_hit> placed;  ///< in order
  std::vector<cigar_run> runs;
  std::size_t early = 0;  ///< how many come before the last of the previous task, and are written with that one's
  std::size_t first_hit = 0;
  std::size_t first_run = 0;
};

/// A task is longer than any hit, so a hit can come before those of the previous task but no earlier one's.
inline hit_arrays make_room(std::vector<task_hits>& tasks) {
  std::size_t hits = 0;
  std::size_t runs = 0;
  const task_hits* previous = nullptr;
  for (task_hits& task : tasks) {
    task.first_run = runs;
    while (previous != nullptr && previous->early < previous->placed.size() && task.early < task.placed.size() &&
           task.placed[task.early] < previous->placed.back()) {
      task.first_run += task.placed[task.early++].runs;
    }
    task.first_hit = hits + task.early;
    hits += task.placed.size();
    runs += task.runs.size();
    previous = &task;
  }
  return {frozen_array<hit>(hits), frozen_array<cigar_run>(runs)};
}

template <class Policy>
hit_list joined(const Policy& policy, const text_layout& layout, const query_set& set, std::vector<task_hits>& tasks) {
  constexpr std::size_t hits_for_a_thread = 4096;
  hit_arrays all = make_room(tasks);
  const auto write = [&](const task_hits* task) {
    hit* to = all.hits.begin() + task->first_hit;
    cigar_run* runs = all.runs.begin() + task->first_run;
    const auto append = [&](const placed_hit& placed, const task_hits& from) {
      *to++ = finished(placed, layout, set, runs - all.runs.begin());
      runs = std::copy_n(from.runs.begin() + placed.slot, placed.runs, runs);
    };
    const task_hits* next = task + 1;
    const std::size_t early = task == &tasks.back() ? 0 : next->early;
    for (std::size_t own = task->early, taken = 0; own < task->placed.size(); ++own) {
      while (taken < early && next->placed[taken] < task->placed[own]) append(next->placed[taken++], *next);
      append(task->placed[own], *task);
    }
  };
  const auto worker = [&](task_queue& queue) {
    for (i64 task = 0; queue.take(task);) write(tasks.data() + task);
  };
  detail::run_workers(policy, static_cast<i64>(tasks.size()), worker,
                      static_cast<i64>(all.hits.size() / hits_for_a_thread));
  return hit_list(std::move(all));
}

}  // namespace warpsift::detail::search
