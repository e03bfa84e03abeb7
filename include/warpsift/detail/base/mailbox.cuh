// Host memory that kernels write to, so that a small result costs one wait and no copy.
#pragma once

#include <warpsift/detail/base/transfer.cuh>

#include <mutex>

namespace warpsift::detail {

/// The process has one, which this holds for its life if no other thread does.
class mailbox {
 public:
  static constexpr i64 bytes = 512 << 10;

  mailbox() {
    static std::mutex mutex;
    lock_ = std::unique_lock<std::mutex>(mutex, std::try_to_lock);
    if (!lock_) return;
    static u8* const memory = pin_for_good(bytes);
    void* mapped = nullptr;
    if (cudaHostGetDevicePointer(&mapped, memory, 0) != cudaSuccess) static_cast<void>(cudaGetLastError());
    on_host_ = memory;
    on_device_ = static_cast<u8*>(mapped);
  }

  /// Null if the mailbox is taken, or if the GPU cannot reach it.
  [[nodiscard]] u8* on_device() const { return on_device_; }

  /// Where the host reads what a kernel wrote to `place`.
  template <class T>
  [[nodiscard]] const T* on_host(const T* place) const {
    return reinterpret_cast<const T*>(on_host_ + (reinterpret_cast<const u8*>(place) - on_device_));
  }

 private:
  std::unique_lock<std::mutex> lock_;
  u8* on_host_ = nullptr;
  u8* on_device_ = nullptr;
};

}  // namespace warpsift::detail
