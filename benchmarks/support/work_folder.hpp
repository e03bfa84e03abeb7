// Files in TMPDIR for the programs that benchmarks start.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "inputs.hpp"

namespace bench {

class work_folder {
 public:
  work_folder() : path_(std::filesystem::temp_directory_path() / ("warpsift-benchmark-" + std::to_string(::getpid()))) {
    std::filesystem::create_directory(path_);
  }

  ~work_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  work_folder(const work_folder&) = delete;
  work_folder& operator=(const work_folder&) = delete;

  /// Calls `fill(std::ostream&)`.
  template <class Fill>
  void write(const std::string& name, const Fill& fill) const {
    std::ofstream out(path_ / name, std::ios::binary);
    fill(out);
    if (!out.flush()) throw std::runtime_error("cannot write " + (path_ / name).string());
  }

  /// The same unless the file is there. It waits for the disk, which would otherwise be busy during a timing.
  template <class Fill>
  void provide(const std::string& name, const Fill& fill) const {
    if (std::filesystem::exists(path_ / name)) return;
    write(name, fill);
    ::sync();
  }

  [[nodiscard]] double size(const std::string& name) const {
    return static_cast<double>(std::filesystem::file_size(path_ / name));
  }

  [[nodiscard]] std::string content(const std::string& name) const {
    std::ostringstream all;
    all << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return all.str();
  }

  /// Runs a shell command in the folder, and leaves its output in the file `output`.
  void run(const std::string& command, const std::string& output) const {
    const std::string line = "cd '" + path_.string() + "' && " + command + " > '" + output + "'";
    if (std::system(line.c_str()) != 0) throw std::runtime_error(line + " failed");  // NOLINT(concurrency-mt-unsafe)
  }

 private:
  std::filesystem::path path_;
};

inline const work_folder& files() {
  static const work_folder folder;
  return folder;
}

}  // namespace bench
