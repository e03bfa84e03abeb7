// Times several ways to do one job in turns, so that all of them meet the same machine. The counters of a row are
// what benchmarks/report reads.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <vector>

#include "inputs.hpp"

namespace bench {

/// How much of each resource a call cannot do without. The names are those of the rows `ceiling/NAME`.
using needs = std::map<std::string, double>;

struct contender {
  std::string name;
  double amount;  ///< of work in a call: bytes, or whatever else the row's unit counts in billions
  std::function<void()> call;
  needs uses;
  bool is_peer;
};

inline contender ours(const std::string& name, double amount, const needs& uses, const std::function<void()>& call) {
  return {name, amount, call, uses, false};
}

/// One that has to move `bytes` through the host's memory on all cores, and counts them.
inline contender on_all_cores(const std::string& name, double bytes, const std::function<void()>& call) {
  return ours(name, bytes, {{"host_memory", bytes}}, call);
}

inline contender peer(const std::string& name, double amount, const std::function<void()>& call) {
  return {name, amount, call, {}, true};
}

/// Seconds for `calls` calls in a row.
using stopwatch = std::function<double(const std::function<void()>& call, int calls)>;

inline double host_seconds(const std::function<void()>& call, int calls) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class race {
 public:
  race(benchmark::State& state, stopwatch seconds) : state_(state), seconds_(std::move(seconds)) {}

  /// Calls each contender once, then `check`, which throws if an answer is wrong, and only then times them. Each gets
  /// the median of 15 turns, or of as many as begin within `patience` seconds.
  void run(const std::vector<contender>& field, const std::function<void()>& check, double patience = 0.3) {
    for (const contender& each : field) each.call();
    check();
    std::vector<timing> timings;
    for (const contender& each : field) {
      const double once = seconds_(each.call, 1);
      // A turn of 3 ms hides the clock and one launch's delay.
      timings.push_back({std::clamp(static_cast<int>(3e-3 / once), 1, 200), once, {once}});
    }
    for (int turn = 1; turn < 15; ++turn) {
      for (std::size_t i = 0; i < field.size(); ++i) {
        timing& its = timings[i];
        if (its.spent > patience) continue;
        its.turns.push_back(seconds_(field[i].call, its.calls) / its.calls);
        its.spent += its.turns.back() * its.calls;
      }
    }
    for (std::size_t i = 0; i < field.size(); ++i) record(field[i], timings[i].median());
    for ([[maybe_unused]] auto round : state_) state_.SetIterationTime(timings[0].median());
  }

  /// For a contender that was checked and timed elsewhere.
  void record(const contender& each, double seconds) {
    note((each.is_peer ? "peer:" : "ours:") + each.name, each.amount / seconds / 1e9);
    if (!each.is_peer) note("seconds:" + each.name, seconds);
    for (const auto& [resource, amount] : each.uses) note("uses:" + each.name + ":" + resource, amount / seconds / 1e9);
  }

  void note(const std::string& name, double value) { state_.counters[name] = value; }

 private:
  struct timing {
    int calls;
    double spent;
    std::vector<double> turns;

    double median() {
      std::sort(turns.begin(), turns.end());
      return (turns[(turns.size() - 1) / 2] + turns[turns.size() / 2]) / 2;
    }
  };

  benchmark::State& state_;
  stopwatch seconds_;
};

/// Registers a row. `setup` prepares the input and runs the race.
inline void add_race(const std::string& name, const std::string& unit, const stopwatch& seconds,
                     const std::function<void(race&)>& setup) {
  const auto body = [=](benchmark::State& state) {
    race timed(state, seconds);
    state.SetLabel(unit);
    setup(timed);
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps it
  benchmark::RegisterBenchmark(name.c_str(), body)->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond);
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
