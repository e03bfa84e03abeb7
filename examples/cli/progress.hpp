// A progress bar on standard error, for a job that turns out long, and only on a terminal.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>

namespace cli {

class progress_bar {
 public:
  /// `total` is in bytes, or zero if it is not known. Results that go to the terminal would tear the bar.
  progress_bar(std::uint64_t total, bool results_on_terminal)
      : total_(total), wanted_(::isatty(STDERR_FILENO) == 1 && !results_on_terminal) {}

  ~progress_bar() {
    if (drawn_) std::cerr << "\r\x1b[K";
  }

  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;

  void advance(std::uint64_t bytes) {
    constexpr std::uint64_t width = 30;
    done_ += bytes;
    if (!wanted_ || clock::now() < due_) return;
    due_ = clock::now() + std::chrono::milliseconds(200);
    std::string line = "\r";
    if (total_ != 0) {
      const std::uint64_t percent = std::min<std::uint64_t>(100, 100 * done_ / total_);
      const std::uint64_t filled = percent * width / 100;
      line +=
          "[" + std::string(filled, '#') + std::string(width - filled, '.') + "] " + std::to_string(percent) + "%  ";
    }
    std::cerr << line + std::to_string(done_ / 1'000'000) + " MB read\x1b[K";
    drawn_ = true;
  }

 private:
  using clock = std::chrono::steady_clock;

  std::uint64_t total_;
  bool wanted_;
  bool drawn_ = false;
  std::uint64_t done_ = 0;
  clock::time_point due_ = clock::now() + std::chrono::seconds(1);
};

}  // namespace cli
