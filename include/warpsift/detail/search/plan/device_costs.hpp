// What the device's engines cost, as fitted on an H100.
#pragma once

#include <warpsift/detail/search/plan/scan_plan.hpp>

namespace warpsift::detail::search {

inline constexpr int max_sliced_rows = 32;
inline constexpr int max_plane_rows = 48;

inline back_end_costs device_costs() {
  const int threads = detail::lesser(core_count(), 16);
  return {{32, 6, 300, 1.45e-5},
          {4, 3, 450, 0.95e-5, max_sliced_rows},
          {4, 3, 450, 0.97e-5, max_plane_rows},
          12,
          {0.0007, 0.008, 0.02, 1 + 16.0 / threads, 0.01, 150e3, filter_letters},
          threads};
}

}  // namespace warpsift::detail::search
