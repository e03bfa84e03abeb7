// Helps a stream's text from host memory to the device.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/base/thread_pool.hpp>
#include <warpsift/detail/base/threads.hpp>
#include <warpsift/detail/search/stream/feeder.hpp>

#include <memory>

namespace warpsift::detail::search {

template <class Policy>
struct feeder<Policy, true> {
  static constexpr bool in_background = true;

  explicit feeder(const Policy& /*policy*/) {}

  /// Several threads share a large copy: one alone is slower than the bus.
  void copy(void* to, const void* from, i64 bytes) const {
    constexpr i64 least_share = 512 << 10;
    const i64 share = detail::greater(least_share, divide_up(bytes, static_cast<i64>(helpers_->size()) + 1));
    const auto copy_share = [=](i64 index) { copy_part(to, from, interval::piece(index, share, bytes)); };
    std::vector<std::future<void>> shares;
    for (i64 index = 1; index * share < bytes; ++index) shares.push_back(helpers_->submit([=] { copy_share(index); }));
    copy_share(0);
    for (const std::future<void>& each : shares) each.wait();
  }

  /// Pins memory while the result lives. If CUDA refuses, copies from it are only slower.
  [[nodiscard]] static std::shared_ptr<void> pin(void* memory, i64 bytes) {
    if (cudaHostRegister(memory, static_cast<std::size_t>(bytes), cudaHostRegisterPortable) == cudaSuccess) {
      return {memory, [](void* pinned) { static_cast<void>(cudaHostUnregister(pinned)); }};
    }
    static_cast<void>(cudaGetLastError());
    return nullptr;
  }

 private:
  std::shared_ptr<thread_pool> helpers_ =
      std::make_shared<thread_pool>(static_cast<unsigned>(detail::clamped(core_count() / 3, 1, 5)));
};

}  // namespace warpsift::detail::search
