// Sources of bytes: a file, and the buffering that decoders build on.
#pragma once

#include <warpsift/error.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace warpsift::io::detail {

/// The error of the system call that just failed.
[[noreturn]] inline void throw_system_error(const std::string& name, const char* doing) {
  const int cause = errno;
  throw io_error(name + ": cannot " + doing + ": " + std::generic_category().message(cause));
}

inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

class source {
 public:
  explicit source(std::string name) : name_(std::move(name)) {}
  virtual ~source() = default;
  source(const source&) = delete;
  source& operator=(const source&) = delete;

  /// Reads up to `size` bytes, which must be at least 16. Returns zero only at the end.
  virtual std::size_t read(char* to, std::size_t size) = 0;

  /// What messages call the input.
  [[nodiscard]] const std::string& name() const { return name_; }

  [[noreturn]] void refuse(const std::string& cause) const { throw format_error(name_ + ": " + cause); }

 private:
  std::string name_;
};

/// Is told how many more bytes of a file have been read.
using progress_sink = std::function<void(std::uint64_t)>;

class file_source : public source {
 public:
  /// `-` is standard input.
  explicit file_source(const std::string& path, progress_sink on_progress = {})
      : source(path == "-" ? "standard input" : path),
        on_progress_(std::move(on_progress)),
        descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw_system_error(name(), "open");
    struct stat status{};
    if (::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
  }

  ~file_source() override { ::close(descriptor_); }

  std::size_t read(char* to, std::size_t size) override {
    while (!ended_) {
      pollfd waiting{descriptor_, POLLIN, 0};
      if (size_ < 0 && ::poll(&waiting, 1, 100) == 0) continue;
      const ssize_t got = ::read(descriptor_, to, size);
      if (got > 0) {
        report(got);
        return static_cast<std::size_t>(got);
      }
      if (got < 0 && errno != EINTR && errno != EAGAIN) throw_system_error(name(), "read");
      if (got == 0) ended_ = true;  // a terminal would go on after Ctrl-D
    }
    return 0;
  }

  /// Lets a `read` that waits on another thread return.
  void cancel() { ended_ = true; }

  /// Negative unless it is a regular file.
  [[nodiscard]] off_t size() const { return size_; }
  [[nodiscard]] off_t position() const { return ::lseek(descriptor_, 0, SEEK_CUR); }

  /// Reads bytes that lie within `size()`. Any number of threads may.
  void read_at(off_t offset, char* to, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
      const ssize_t got = ::pread(descriptor_, to + done, size - done, offset + static_cast<off_t>(done));
      if (got == 0) throw io_error(name() + ": the file became shorter while it was read");
      if (got < 0 && errno != EINTR) throw_system_error(name(), "read");
      if (got > 0) done += static_cast<std::size_t>(got);
    }
  }

  void report(off_t bytes) const {
    if (on_progress_) on_progress_(static_cast<std::uint64_t>(bytes));
  }

  /// Reads `size` bytes, or all that are left.
  std::size_t fill(char* to, std::size_t size) {
    std::size_t filled = 0;
    while (filled < size && !ended_) filled += read(to + filled, size - filled);
    return filled;
  }

 private:
  progress_sink on_progress_;
  int descriptor_;
  off_t size_ = -1;
  std::atomic<bool> ended_{false};
};

/// Any function with the signature of `read`.
template <class Read>
std::unique_ptr<source> source_of(std::string name, Read read) {
  struct adapter : source {
    adapter(std::string its_name, Read its_read) : source(std::move(its_name)), call(std::move(its_read)) {}
    std::size_t read(char* to, std::size_t size) override { return call(to, size); }
    Read call;
  };
  return std::make_unique<adapter>(std::move(name), std::move(read));
}

inline std::unique_ptr<source> memory_source(std::string name, std::string_view bytes) {
  return source_of(std::move(name), [bytes](char* to, std::size_t size) mutable {
    const std::size_t count = bytes.copy(to, size);
    bytes.remove_prefix(count);
    return count;
  });
}

/// Lets a reader look at bytes before it takes them.
class buffered_source : public source {
 public:
  static constexpr std::size_t capacity = std::size_t{128} << 10;
  static constexpr std::size_t padding = 32;  ///< readable bytes after the pending ones; the first is zero

  explicit buffered_source(std::unique_ptr<source> from)
      : source(from->name()), from_(std::move(from)), buffer_(capacity + padding) {}

  /// The bytes not yet taken: at least `least` (half the capacity at most) unless the input ends first.
  std::string_view pending(std::size_t least = 1) {
    if (end_ - begin_ < least) refill(least);
    return {buffer_.data() + begin_, end_ - begin_};
  }

  [[nodiscard]] const source* origin() const { return from_.get(); }

  void take(std::size_t count) { begin_ += count; }

  std::size_t read(char* to, std::size_t size) override {
    if (begin_ == end_) return from_->read(to, size);
    const std::size_t count = pending().copy(to, size);
    take(count);
    return count;
  }

 private:
  void refill(std::size_t least) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    for (std::size_t got = 1; got != 0 && end_ < least; end_ += got) {
      got = from_->read(buffer_.data() + end_, capacity - end_);
    }
    buffer_[end_] = '\0';
  }

  std::unique_ptr<source> from_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace warpsift::io::detail
