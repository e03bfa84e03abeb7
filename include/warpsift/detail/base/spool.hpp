// Bytes that are written now and read back later, in memory up to a limit and in a temporary file beyond it.
#pragma once

#include <warpsift/detail/base/config.hpp>
#include <warpsift/error.hpp>

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace warpsift::detail {

class spool {
 public:
  explicit spool(std::size_t memory_limit) : memory_limit_(memory_limit) {}

  template <class T>
  void write(const T* items, std::size_t count) {
    const auto* bytes = reinterpret_cast<const char*>(items);
    memory_.insert(memory_.end(), bytes, bytes + count * sizeof(T));
    if (memory_.size() > memory_limit_) spill();
  }

  /// Ends the writing, and reads from the start. `clear` begins it again.
  void rewind() {
    read_ = 0;
    if (!file_) return;
    if (!memory_.empty()) spill();
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail("write");
  }

  template <class T>
  void read(T* items, std::size_t count) {
    if (count == 0) return;
    if (file_) {
      if (std::fread(items, sizeof(T), count, file_.get()) != count) fail("read");
    } else {
      std::memcpy(items, memory_.data() + read_, count * sizeof(T));
      read_ += count * sizeof(T);
    }
  }

  void clear() {
    file_.reset();
    memory_.clear();
    read_ = 0;
  }

 private:
  struct closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  static std::string folder() {
    const char* chosen = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): the library never sets variables
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  }

  [[noreturn]] static void fail(const char* verb) {
    const std::string cause = std::generic_category().message(errno);
    throw io_error(std::string("cannot ") + verb + " a temporary file for waiting hits in " + folder() + ": " + cause);
  }

  void spill() {
    if (!file_) {
      std::string path = folder() + "/warpsift-XXXXXX";
      const int descriptor = ::mkstemp(path.data());
      if (descriptor < 0) fail("create");
      ::unlink(path.c_str());
      file_.reset(::fdopen(descriptor, "w+b"));
      if (!file_) {
        ::close(descriptor);
        fail("create");
      }
    }
    if (std::fwrite(memory_.data(), 1, memory_.size(), file_.get()) != memory_.size()) fail("write");
    memory_.clear();
  }

  std::size_t memory_limit_;
  std::vector<char> memory_;
  std::size_t read_ = 0;
  std::unique_ptr<std::FILE, closer> file_;
};

}  // namespace warpsift::detail
