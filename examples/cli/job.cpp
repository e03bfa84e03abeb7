#include "job.hpp"

#include <omp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace cli {
namespace {

constexpr double gpu_start_seconds = 0.5;

bool is_archive_name(const std::string& path) {
  const auto extension = std::filesystem::path(path).extension();
  return extension == ".gz" || extension == ".bgz" || extension == ".zst";
}

double expected_size(const std::string& path) {
  constexpr double unknown = 100e6;
  constexpr double compression = 3.5;
  std::error_code failed;
  const auto size = static_cast<double>(std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, failed));
  if (failed) return unknown;
  return is_archive_name(path) ? compression * size : size;
}

}  // namespace

void check_input(const std::string& path, const std::string& output) {
  struct stat input{};
  if (path == "-") {
    if (::fstat(STDIN_FILENO, &input) != 0) throw std::system_error(errno, std::generic_category(), "standard input");
  } else if (::stat(path.c_str(), &input) != 0 || ::access(path.c_str(), R_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), path + ": cannot open");
  }
  if (S_ISDIR(input.st_mode)) throw std::runtime_error(path + ": this is a directory, not a file");
  struct stat written{};
  const bool exists = (output == "-" ? ::fstat(STDOUT_FILENO, &written) : ::stat(output.c_str(), &written)) == 0;
  if (exists && S_ISREG(written.st_mode) && written.st_dev == input.st_dev && written.st_ino == input.st_ino) {
    throw std::runtime_error(path + ": this input is also the output");
  }
}

bool wants_colour(const warpsift::io::output_file& output) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
    return std::string(value == nullptr ? "" : value);
  };
  return output.is_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

int job::start_threads() const {
  if (threads > 0) omp_set_num_threads(threads);
  return omp_get_max_threads();
}

std::uint64_t job::stored_bytes() const {
  std::uint64_t total = 0;
  for (const std::string& path : files) {
    std::error_code failed;
    total += std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, failed);
    if (failed) return 0;
  }
  return total;
}

double job::expected_bytes() const {
  double bytes = 0;
  for (const std::string& path : files) bytes += expected_size(path);
  return bytes;
}

bool job::wants_gpu(time_per_byte cost) const {
  if (where != device::automatic) return where == device::gpu;
  return gpu_start_seconds + expected_bytes() * cost.gpu < expected_bytes() * cost.one_core / start_threads();
}

bool job::accepts_gpu(const std::string& problem) const {
  if (where == device::gpu && !problem.empty()) throw std::runtime_error("--device gpu: " + problem);
  return problem.empty();
}

void job::run(const std::function<void(warpsift::io::output_file&)>& work, const std::string& also_read) const {
  if (output.empty()) throw std::runtime_error("the output's name is empty");
  if (is_archive_name(output))
    throw std::runtime_error(output + ": the output is not compressed; pipe it into gzip or zstd");
  for (const std::string& path : files) check_input(path, output);
  if (!also_read.empty()) check_input(also_read, output);
  if (std::count(files.begin(), files.end(), "-") + (also_read == "-" ? 1 : 0) > 1) {
    throw std::runtime_error("standard input (-) can be read only once");
  }
  warpsift::io::output_file to(output);
  try {
    work(to);
    to.commit();
  } catch (const warpsift::error& cause) {
    if (!to.has_shown_output()) throw;
    throw std::runtime_error(std::string(cause.what()) + "\nwarpsift: the output is incomplete");
  }
}

}  // namespace cli
