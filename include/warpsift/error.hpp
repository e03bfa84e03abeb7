// The exceptions that warpsift throws. Nothing in the library prints or exits.
#pragma once

#include <stdexcept>
#include <string>

namespace warpsift {

/// The base of every exception below.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument that the call cannot work with.
class invalid_argument : public error {
 public:
  using error::error;
};

/// A result that does not fit the counter or the capacity that the caller chose.
class overflow_error : public error {
 public:
  using error::error;
};

/// A file that cannot be opened, read or written.
class io_error : public error {
 public:
  using error::error;
};

/// A file whose content is damaged or in another format.
class format_error : public error {
 public:
  using error::error;
};

/// A failed CUDA call.
class cuda_error : public error {
 public:
  cuda_error(int code, const std::string& message) : error(message), code_(code) {}

  /// The `cudaError_t` value, as an `int` so that this header needs no CUDA.
  [[nodiscard]] int code() const noexcept { return code_; }

 private:
  int code_;
};

}  // namespace warpsift
