// Large arrays in host memory.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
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

/// Copies the bytes `part` of one array to the same place in another.
inline void copy_part(void* to, const void* from, interval part) {
  std::memcpy(static_cast<u8*>(to) + part.begin, static_cast<const u8*>(from) + part.begin,
              static_cast<std::size_t>(part.size()));
}

/// Items that their maker fills in and that then never change, so copies share them.
template <class T>
class frozen_array {
 public:
  frozen_array() = default;

  /// Not initialised: whoever fills them is the first to touch their pages.
  explicit frozen_array(std::size_t size) {
    if (size == 0) return;
    items_.reset(new T[size], [](const T* items) { delete[] items; });
    size_ = size;
    prefer_huge_pages(items_.get(), size * sizeof(T));
  }

  explicit frozen_array(std::vector<T> items) : size_(items.size()) {
    const auto owner = std::make_shared<std::vector<T>>(std::move(items));
    items_ = {owner, owner->data()};
  }

  [[nodiscard]] std::size_t size() const noexcept { return items_ ? size_ : 0; }
  [[nodiscard]] T* begin() const noexcept { return items_.get(); }
  [[nodiscard]] T* end() const noexcept { return begin() + size(); }

  friend bool operator==(const frozen_array& a, const frozen_array& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  std::shared_ptr<T> items_;
  std::size_t size_ = 0;
};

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
