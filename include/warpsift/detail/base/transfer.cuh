// Copies between the device and pageable host memory. CUDA does that on one thread, at a seventh of the bus's speed or
// less, so a large copy is shared among threads that each have a little pinned memory.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/base/threads.hpp>

#include <atomic>
#include <mutex>
#include <new>

namespace warpsift::detail {

/// Host memory that is never freed, since CUDA may be gone by then. If CUDA refuses to pin it, it stays pageable.
inline u8* pin_for_good(i64 bytes) {
  constexpr std::align_val_t whole_pages{64 << 10};
  const auto size = static_cast<std::size_t>(bytes);
  auto* memory = static_cast<u8*>(::operator new(size, whole_pages));
  prefer_huge_pages(memory, size);
  if (cudaHostRegister(memory, size, cudaHostRegisterPortable | cudaHostRegisterMapped) != cudaSuccess)
    static_cast<void>(cudaGetLastError());
  return memory;
}

class pinned_relay {
 public:
  /// Waits for the stream and for the copy.
  static void copy(void* to, const void* from, i64 bytes, bool to_host, cudaStream_t stream) {
    constexpr i64 worth_threads = 8 << 20;
    static std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex, std::defer_lock);
    if (bytes >= worth_threads && is_pageable(to_host ? to : from) && lock.try_lock()) {
      static const pinned_relay relay;
      relay.share(static_cast<u8*>(to), static_cast<const u8*>(from), bytes, to_host, stream);
    } else {
      detail::copy_async(static_cast<u8*>(to), static_cast<const u8*>(from), bytes, stream);
      synchronize(stream);
    }
  }

 private:
  static constexpr i64 piece_bytes = 2 << 20;  // a huge page, so that few threads fault on the same one

  static bool is_pageable(const void* memory) {
    cudaPointerAttributes about{};
    check(cudaPointerGetAttributes(&about, memory), "asking where memory is");
    return about.type == cudaMemoryTypeUnregistered;
  }

  static bool is_busy(cudaStream_t stream) {
    if (cudaStreamQuery(stream) != cudaErrorNotReady) return false;
    static_cast<void>(cudaGetLastError());
    return true;
  }

  /// Waits for the stream, and meanwhile faults in the pages of `to`, which takes longer than filling them.
  void touch_until_done(u8* to, i64 bytes, cudaStream_t stream) const {
    constexpr i64 page = 4 << 10;
    std::atomic<i64> next{0};
    detail::run_threads(threads_, [&](int thread) {
      if (thread == 0) {
        synchronize(stream);
        next = bytes;
      }
      for (i64 first = next.fetch_add(piece_bytes); first < bytes; first = next.fetch_add(piece_bytes)) {
        for (i64 at = first; at < detail::lesser(first + piece_bytes, bytes); at += page) to[at] = 0;
      }
    });
  }

  void share(u8* to, const u8* from, i64 bytes, bool to_host, cudaStream_t stream) const {
    if (to_host && is_busy(stream)) touch_until_done(to, bytes, stream);
    synchronize(stream);
    const int device = current_device();
    const i64 pieces = divide_up(bytes, piece_bytes);
    std::atomic<i64> next{0};
    detail::run_threads(static_cast<int>(detail::lesser<i64>(threads_, pieces)), [&](int thread) {
      check(cudaSetDevice(device), "choosing the GPU");
      u8* buffer = buffers_ + thread * piece_bytes;
      for (i64 piece = next++; piece < pieces; piece = next++) {
        const interval part = interval::piece(piece, piece_bytes, bytes);
        if (!to_host) copy_part(buffer, from + part.begin, {0, part.size()});
        detail::copy_async(to_host ? buffer : to + part.begin, to_host ? from + part.begin : buffer, part.size(),
                           cudaStreamPerThread);
        synchronize(cudaStreamPerThread);
        if (to_host) copy_part(to + part.begin, buffer, {0, part.size()});
      }
    });
  }

  int threads_ = detail::lesser(core_count(), 16);
  u8* buffers_ = pin_for_good(threads_ * piece_bytes);
};

template <class T>
void upload(T* to, const T* from, i64 count, cudaStream_t stream) {
  pinned_relay::copy(to, from, count * i64{sizeof(T)}, false, stream);
}

template <class T>
void download(T* to, const T* from, i64 count, cudaStream_t stream) {
  pinned_relay::copy(to, from, count * i64{sizeof(T)}, true, stream);
}

}  // namespace warpsift::detail
