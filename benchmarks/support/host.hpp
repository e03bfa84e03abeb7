// The copy that shows what the host's memory can do.
#pragma once

#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

#include <cstring>

#include "race.hpp"

namespace bench {

/// 1 GiB, in one memcpy a core. Bytes read and bytes written both count.
inline contender parallel_memcpy() {
  return {"memcpy", 2.0 * gib, [] {
            static const auto from = random_dna(gib);
            static auto to = random_dna(gib);
#pragma omp parallel
            {
              const std::size_t share = gib / static_cast<std::size_t>(omp_get_num_threads());
              const std::size_t at = share * static_cast<std::size_t>(omp_get_thread_num());
              std::memcpy(to.data() + at, from.data() + at, share);
            }
          }};
}

}  // namespace bench
