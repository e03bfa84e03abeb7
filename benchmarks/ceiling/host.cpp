// What the host's memory can do. Bytes read and bytes written both count.
#include <omp.h>

#include <cstring>

#include "../support/race.hpp"

namespace bench {
namespace {

const bool ceilings_registered = [] {
  for (const bool all_cores : {false, true}) {
    add_race(all_cores ? "ceiling/host_memory" : "ceiling/core_memory", "GB/s", host_seconds, [=](race& timed) {
      const std::string from = random_dna(gib);
      std::string to = random_dna(gib, 1);
      const auto copy = [&] {
#pragma omp parallel if (all_cores)
        {
          const auto threads = static_cast<std::size_t>(omp_get_num_threads());
          const std::size_t first = gib * static_cast<std::size_t>(omp_get_thread_num()) / threads;
          const std::size_t last = gib * static_cast<std::size_t>(omp_get_thread_num() + 1) / threads;
          std::memcpy(to.data() + first, from.data() + first, last - first);
        }
      };
      timed.run({peer("memcpy", 2.0 * gib, copy)}, [&] { require(to == from, "copy"); }, 1);
    });
  }
  return true;
}();

}  // namespace
}  // namespace bench
