// Sources of bytes: a file, and the buffering that decoders build on.
#pragma once

#include <warpsift/error.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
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

class file_source : public source {
 public:
  /// `-` is standard input.
  explicit file_source(const std::string& path)
      : source(path == "-" ? "standard input" : path),
        descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw_system_error(name(), "open");
  }

  ~file_source() override { ::close(descriptor_); }

  std::size_t read(char* to, std::size_t size) override {
    while (!ended_) {
      const ssize_t got = ::read(descriptor_, to, size);
      if (got > 0) return static_cast<std::size_t>(got);
      if (got < 0 && errno != EINTR) throw_system_error(name(), "read");
      ended_ = got == 0;  // a terminal would go on after Ctrl-D
    }
    return 0;
  }

  /// Reads `size` bytes, or all that are left.
  std::size_t fill(char* to, std::size_t size) {
    std::size_t filled = 0;
    while (filled < size && !ended_) filled += read(to + filled, size - filled);
    return filled;
  }

 private:
  int descriptor_;
  bool ended_ = false;
};

/// Lets a reader look at bytes before it takes them.
class buffered_source : public source {
 public:
  static constexpr std::size_t capacity = std::size_t{128} << 10;
  static constexpr std::size_t padding = 32;  ///< readable bytes after the pending ones; the first is zero

  explicit buffered_source(std::unique_ptr<source> from)
      : source(from->name()), from_(std::move(from)), buffer_(capacity + padding) {}

  /// The bytes not yet taken: at least `least` (a few hundred at most) unless the input ends first.
  std::string_view pending(std::size_t least = 1) {
    if (end_ - begin_ < least) refill(least);
    return {buffer_.data() + begin_, end_ - begin_};
  }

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
