// Byte histograms of host memory, on whichever processor a job takes.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "job.hpp"

namespace cli {

/// Fills `counts`, which has 256 for each record that `offsets` marks in `bytes`.
using byte_counter = std::function<void(std::string_view bytes, const std::vector<std::int64_t>& offsets,
                                        std::vector<std::uint32_t>& counts)>;

struct counter_choice {
  byte_counter count;
  std::size_t batch_bytes;  ///< how much to give it at a time
};

counter_choice choose_counter(const job& settings);

}  // namespace cli
