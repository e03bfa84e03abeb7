// Scratch for device calls that must not allocate.
#pragma once

#include <warpsift/error.hpp>

#include <cstddef>
#include <string>

namespace warpsift {

/// An allocator over device memory that the caller owns. It serves one stream at a time.
///
///     thrust::device_vector<char> memory(warpsift::bigint::scratch_bytes(a_bytes, b_bytes));
///     warpsift::arena scratch(thrust::raw_pointer_cast(memory.data()), memory.size());
///     const auto policy = thrust::cuda::par_nosync(scratch).on(stream);
///     warpsift::bigint::multiply(policy, a.begin(), a.end(), b.begin(), b.end(), product.begin());
class arena {
 public:
  using value_type = char;

  arena(void* memory, std::size_t bytes) : first_(static_cast<char*>(memory)), size_(bytes) {}
  arena(const arena&) = delete;
  arena& operator=(const arena&) = delete;
  ~arena() = default;

  /// Throws `overflow_error` if there is no room.
  char* allocate(std::size_t bytes) {
    if (bytes > size_ - used_) {
      throw overflow_error("the arena has " + std::to_string(size_) + " bytes, but the call needs at least " +
                           std::to_string(used_ + bytes));
    }
    ++blocks_;
    used_ += bytes;
    return first_ + (used_ - bytes);
  }

  /// The memory is used again once every block is back.
  void deallocate(char* /*block*/, std::size_t /*bytes*/) noexcept {
    if (--blocks_ == 0) used_ = 0;
  }

 private:
  char* first_;
  std::size_t size_;
  std::size_t used_ = 0;
  std::size_t blocks_ = 0;
};

}  // namespace warpsift
