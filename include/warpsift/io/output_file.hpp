// Buffered output that reports every failed write, and gives a file its name only once it is whole.
#pragma once

#include <warpsift/io/detail/source.hpp>

#include <sys/ioctl.h>
#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace warpsift::io {

class output_file {
 public:
  /// `-` is standard output. A regular file is written beside its place, where `commit` moves it.
  explicit output_file(const std::string& path) : name_(path == "-" ? "standard output" : path) {
    struct stat status{};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    if (path == "-" || path == "/dev/stdout") {
      descriptor_ = ::dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(status.st_mode)) {
      descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
      target_ = behind_links(path);
      open_temporary();
      if (exists && descriptor_ >= 0) ::fchmod(descriptor_, status.st_mode & 0777);
    }
    if (descriptor_ < 0) detail::throw_system_error(name_, "write");
  }

  /// Without `commit`, what is still buffered is dropped and a regular file is left as it was.
  ~output_file() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;

  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= buffer_bytes) flush();
  }

  void flush() {
    for (std::string_view left = buffer_; !left.empty();) {
      const ssize_t written = ::write(descriptor_, left.data(), left.size());
      if (written < 0 && errno != EINTR) detail::throw_system_error(name_, "write");
      if (written > 0) left.remove_prefix(static_cast<std::size_t>(written));
      flushed_ = flushed_ || written > 0;
    }
    buffer_.clear();
  }

  void commit() {
    flush();
    if (!target_.empty() && ::fdatasync(descriptor_) != 0 && errno != EINVAL)
      detail::throw_system_error(name_, "write");
    if (!target_.empty() && temporary_.empty()) {
      const auto link = [&](const char* path) {
        return ::linkat(AT_FDCWD, own_path().c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW);
      };
      if (claim_temporary_name(link) != 0) detail::throw_system_error(name_, "write");
    }
    if (::close(std::exchange(descriptor_, -1)) != 0) detail::throw_system_error(name_, "write");
    if (temporary_.empty()) return;
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) detail::throw_system_error(name_, "write");
    temporary_.clear();
  }

  [[nodiscard]] bool is_terminal() const { return ::isatty(descriptor_) == 1; }

  /// The terminal's width, or 80 if there is none.
  [[nodiscard]] int columns() const {
    winsize size{};
    return ::ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
  }

  /// Whether a reader may already have seen part of the output.
  [[nodiscard]] bool has_shown_output() const { return flushed_ && target_.empty(); }

 private:
  static constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

  /// A link stays a link, also one whose target is yet to be written.
  static std::string behind_links(std::filesystem::path path) {
    std::error_code failed;
    for (int links = 0; links < 40 && std::filesystem::is_symlink(path, failed); ++links) {
      path = path.parent_path() / std::filesystem::read_symlink(path, failed);
    }
    return path.string();
  }

  [[nodiscard]] std::string own_path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

  /// A file without a name, where the file system has them, leaves nothing behind however the program ends.
  void open_temporary() {
#ifdef O_TMPFILE
    descriptor_ =
        ::open(std::filesystem::path(target_).replace_filename(".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ >= 0 && ::access(own_path().c_str(), F_OK) == 0) return;
    if (descriptor_ >= 0) ::close(descriptor_);
#endif
    descriptor_ = claim_temporary_name(
        [](const char* path) { return ::open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); });
  }

  /// Returns what `create(path)` did for the first name that was free.
  template <class Create>
  int claim_temporary_name(const Create& create) {
    for (int attempt = 0;; ++attempt) {
      const std::string file = ".warpsift-" + std::to_string(::getpid()) + "-" + std::to_string(attempt) + ".part";
      const std::string path = std::filesystem::path(target_).replace_filename(file).string();
      const int result = create(path.c_str());
      if (result >= 0) temporary_ = path;
      if (result >= 0 || errno != EEXIST) return result;
    }
  }

  std::string name_;
  std::string target_;
  std::string temporary_;
  std::string buffer_;
  int descriptor_ = -1;
  bool flushed_ = false;
};

}  // namespace warpsift::io
