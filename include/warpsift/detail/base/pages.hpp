// Large arrays in host memory.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

namespace warpsift::detail {

/// Asks for huge pages under memory that has not been touched. Faulting in small ones costs more than filling them.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes < 2 * huge_page) return;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
  static_cast<void>(
      ::madvise(static_cast<char*>(memory) + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE));
#endif
}

/// An empty vector with room for `capacity` items.
template <class T>
std::vector<T> large_room(std::size_t capacity) {
  std::vector<T> items;
  items.reserve(capacity);
  prefer_huge_pages(items.data(), capacity * sizeof(T));
  return items;
}

template <class T>
std::vector<T> large_vector(std::size_t size) {
  std::vector<T> items = large_room<T>(size);
  items.resize(size);
  return items;
}

/// Uninitialised words, aligned for any vector.
class word_buffer {
 public:
  u64* reserve(i64 words) {
    if (words > capacity_) {
      words_.reset(static_cast<u64*>(::operator new(static_cast<std::size_t>(words) * sizeof(u64), alignment)));
      capacity_ = words;
      prefer_huge_pages(words_.get(), static_cast<std::size_t>(words) * sizeof(u64));
    }
    return words_.get();
  }

 private:
  static constexpr std::align_val_t alignment{64};
  struct release {
    void operator()(u64* words) const { ::operator delete(words, alignment); }
  };

  std::unique_ptr<u64, release> words_;
  i64 capacity_ = 0;
};

}  // namespace warpsift::detail
