// Times several ways to do one job in turns, so that all of them meet the same machine.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include "inputs.hpp"

namespace bench {

struct contender {
  std::string name;
  double amount;  ///< bytes, or whatever else the rate counts
  std::function<void()> call;
};

/// Seconds for `calls` calls in a row.
inline double host_seconds(const std::function<void()>& call, int calls) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Registers a row. `setup(race)` prepares the input, calls `race(contenders)`, and checks the answers. The row shows
/// each contender's median as billions a second, and the first one's time.
template <class Seconds, class Setup>
void add_race(const std::string& name, Seconds seconds, const Setup& setup, int turns = 15) {
  add(name,
      [=](benchmark::State& state) {
        setup([&](const std::vector<contender>& field) {
          std::vector<std::vector<double>> times(field.size());
          std::vector<int> calls;  // enough for a turn of 3 ms, which hides the clock and one launch's delay
          for (const contender& each : field) {
            each.call();
            calls.push_back(std::clamp(static_cast<int>(3e-3 / seconds(each.call, 1)), 1, 200));
          }
          for (int turn = 0; turn < turns; ++turn) {
            for (std::size_t i = 0; i < field.size(); ++i)
              times[i].push_back(seconds(field[i].call, calls[i]) / calls[i]);
          }
          for (std::size_t i = 0; i < field.size(); ++i) {
            std::sort(times[i].begin(), times[i].end());
            state.counters[field[i].name] = field[i].amount / times[i][times[i].size() / 2] / 1e9;
          }
          for ([[maybe_unused]] auto round : state) state.SetIterationTime(times[0][times[0].size() / 2]);
        });
      })
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

/// 1 KiB to 1 GiB.
inline std::vector<std::size_t> size_sweep() {
  std::vector<std::size_t> sizes;
  for (std::size_t size = 1024; size <= gib; size *= 4) sizes.push_back(size);
  return sizes;
}

inline std::string size_name(std::size_t bytes) {
  return bytes < (1 << 20) ? std::to_string(bytes >> 10) + "KiB" : std::to_string(bytes >> 20) + "MiB";
}

}  // namespace bench
