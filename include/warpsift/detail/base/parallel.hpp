// Runs numbered tasks on the cores of a host policy.
#pragma once

#include <warpsift/detail/base/offsets.hpp>
#include <warpsift/detail/base/policy.hpp>

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace warpsift::detail {

/// Hands out each of the task numbers `0..count` once, in ascending order.
class task_queue {
 public:
  explicit task_queue(i64 count) : count_(count) {}

  bool take(i64& task) {
    task = next_.fetch_add(1, std::memory_order_relaxed);
    return task < count_;
  }

  [[nodiscard]] bool empty() const { return next_.load(std::memory_order_relaxed) >= count_; }

  /// Gives up the tasks that nobody has taken.
  void cancel() { next_.store(count_, std::memory_order_relaxed); }

 private:
  i64 count_;
  std::atomic<i64> next_{0};
};

inline constexpr i64 max_workers = 1024;

/// Calls `worker(queue)` on at most `workers` threads at a time; each call takes tasks until the queue is empty.
/// The policy's runtime decides how many threads there are. The first exception is rethrown.
template <class Policy, class Worker>
void run_workers(const Policy& policy, i64 tasks, const Worker& worker, i64 workers = max_workers) {
  task_queue queue(tasks);
  if constexpr (runs_on_all_cores<Policy>) {
    workers = detail::lesser(workers, tasks);
    if (workers > 1) {
      std::mutex mutex;
      std::exception_ptr failure;
      thrust::for_each_n(policy, thrust::counting_iterator<i64>(0), workers, [&](i64) {
        try {
          if (!queue.empty()) worker(queue);
        } catch (...) {  // an exception that leaves an OpenMP region ends the program
          queue.cancel();
          const std::lock_guard<std::mutex> lock(mutex);
          if (!failure) failure = std::current_exception();
        }
      });
      if (failure) std::rethrow_exception(failure);
      return;
    }
  }
  if (tasks > 0) worker(queue);
}

/// Calls `work(piece, range)` for each piece of `0..size`, `piece_size` long but for the last.
template <class Policy, class Work>
void for_each_piece(const Policy& policy, i64 size, i64 piece_size, const Work& work) {
  detail::run_workers(policy, divide_up(size, piece_size), [&](task_queue& queue) {
    for (i64 piece = 0; queue.take(piece);) work(piece, interval::piece(piece, piece_size, size));
  });
}

/// Calls `work(share, part)` for each part of each record.
template <class Policy, class Offsets, class Work>
void for_each_part(const Policy& policy, const record_shares<Offsets>& shares, const Work& work) {
  detail::for_each_piece(policy, shares.shares(), 1, [&](i64 share, interval /*range*/) {
    const interval records = shares.records_in(share);
    for (i64 record = records.begin; record < records.end; ++record) work(share, shares.part(share, record));
  });
}

}  // namespace warpsift::detail
