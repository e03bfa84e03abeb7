#include "job.hpp"

#include <omp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "gpu.hpp"

namespace cli {
namespace {

constexpr double gpu_start_seconds = 0.5;
constexpr double upload_seconds_per_byte = 1 / 7e9;

double expected_bytes(const std::string& path) {
  constexpr double unknown = 100e6;
  constexpr double compression = 3.5;
  std::error_code failed;
  const auto size = static_cast<double>(std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, failed));
  const auto extension = std::filesystem::path(path).extension();
  if (failed) return unknown;
  return extension == ".gz" || extension == ".bgz" || extension == ".zst" ? compression * size : size;
}

/// Finds a mistyped name before hours of work rather than after. It opens nothing, since a pipe can be read only once.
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

}  // namespace

int job::start_threads() const {
  if (threads > 0) omp_set_num_threads(threads);
  return omp_get_max_threads();
}

bool job::takes_gpu(time_per_byte cost) const {
  if (where == device::cpu) return false;
  if (where == device::gpu) {
    const std::string problem = gpu_problem();
    if (!problem.empty()) throw std::runtime_error("--device gpu: " + problem);
    return true;
  }
  double bytes = 0;
  for (const std::string& path : files) bytes += expected_bytes(path);
  const double on_gpu = gpu_start_seconds + bytes * (upload_seconds_per_byte + cost.gpu);
  return on_gpu < bytes * cost.one_core / start_threads() && gpu_problem().empty();
}

void job::run(const std::function<void(warpsift::io::output_file&)>& work, const std::string& also_read) const {
  if (output.empty()) throw std::runtime_error("the output's name is empty");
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
