// A few threads for one step that no host policy covers, such as preparing or fetching a GPU's work.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <exception>
#include <thread>
#include <vector>

namespace warpsift::detail {

inline int core_count() {
  static const auto cores = static_cast<int>(detail::greater(1U, std::thread::hardware_concurrency()));
  return cores;
}

/// Calls `work(index)` for each index below `count`, each on a thread of its own if one can be had. The first
/// exception is rethrown.
template <class Work>
void run_threads(int count, const Work& work) {
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(count));
  const auto guarded = [&](int index) {
    try {
      work(index);
    } catch (...) {
      failures[static_cast<std::size_t>(index)] = std::current_exception();
    }
  };
  std::vector<std::thread> threads;
  threads.reserve(failures.size());
  for (int index = 1; index < count; ++index) {
    try {
      threads.emplace_back(guarded, index);
    } catch (const std::exception&) {
      guarded(index);
    }
  }
  if (count > 0) guarded(0);
  for (std::thread& each : threads) each.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace warpsift::detail
