// What every subcommand has to settle: its files, its output, and where it runs.
#pragma once

#include <warpsift/io/output_file.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace cli {

enum class device : std::uint8_t { automatic, cpu, gpu };

/// Seconds for each byte of input, apart from reading it.
struct time_per_byte {
  double one_core;
  double gpu;
};

struct job {
  std::vector<std::string> files;
  std::string output = "-";
  device where = device::automatic;
  int threads = 0;  ///< zero for all cores

  /// Sets up OpenMP and returns the number of threads.
  [[nodiscard]] int start_threads() const;

  /// Throws if the GPU was asked for and there is none.
  [[nodiscard]] bool takes_gpu(time_per_byte cost) const;

  /// Checks the inputs, calls `work` with the output, and commits that. `also_read` is one more input, or empty.
  void run(const std::function<void(warpsift::io::output_file&)>& work, const std::string& also_read = {}) const;
};

}  // namespace cli
