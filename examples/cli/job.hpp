// What every subcommand has to settle: its files, its output, and where it runs.
#pragma once

#include <warpsift/io/output_file.hpp>
#include <warpsift/io/sequence_reader.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "progress.hpp"

namespace cli {

enum class device : std::uint8_t { automatic, cpu, gpu };

/// Seconds for each byte of input, apart from reading it. That of the GPU includes the way there.
struct time_per_byte {
  double one_core;
  double gpu;
};

/// Throws unless `path` can be read and is not `output`. It opens nothing, since a pipe can be read only once.
void check_input(const std::string& path, const std::string& output);

/// On a terminal, unless NO_COLOR is set or TERM is dumb.
bool wants_colour(const warpsift::io::output_file& output);

struct job {
  std::vector<std::string> files;
  std::string output = "-";
  device where = device::automatic;
  int threads = 0;  ///< zero for all cores

  /// Sets up OpenMP and returns the number of threads.
  [[nodiscard]] int start_threads() const;

  /// The size of the inputs as they are stored; zero if one of them is no regular file.
  [[nodiscard]] std::uint64_t stored_bytes() const;

  /// A guess at their size once they are decompressed.
  [[nodiscard]] double expected_bytes() const;

  /// Whether the GPU was asked for, or would repay its start. This does not start it.
  [[nodiscard]] bool wants_gpu(time_per_byte cost) const;

  /// Whether to go on with the GPU, given `gpu_problem()`. Throws if it was asked for and cannot be used.
  [[nodiscard]] bool accepts_gpu(const std::string& problem) const;

  template <class Handler>
  void read_sequences(Handler& handler, const warpsift::io::output_file& results) const {
    progress_bar bar(stored_bytes(), results.is_terminal());
    const warpsift::io::read_options options{static_cast<std::size_t>(start_threads()),
                                             [&](std::uint64_t bytes) { bar.advance(bytes); }};
    for (const std::string& path : files) warpsift::io::read_sequences(path, handler, options);
  }

  /// Checks the inputs, calls `work` with the output, and commits that. `also_read` is one more input, or empty.
  void run(const std::function<void(warpsift::io::output_file&)>& work, const std::string& also_read = {}) const;
};

}  // namespace cli
