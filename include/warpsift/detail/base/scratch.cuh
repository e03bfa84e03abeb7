// Device memory for a call or an object, from the policy's allocator where it has one.
#pragma once

#include <warpsift/detail/base/device.cuh>

#include <thrust/memory.h>

#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>
#include <vector>

namespace warpsift::detail {

inline constexpr i64 scratch_alignment = 256;

/// The current device's pool of scratch, or null where the device has no pools. cudaMalloc and cudaFree cost more
/// than many whole calls and wait for the device, and CUDA's default pool hands its memory back at every wait.
inline cudaMemPool_t scratch_pool() {
  static std::mutex mutex;
  static std::map<int, cudaMemPool_t> pools;
  const int device = current_device();
  const std::lock_guard<std::mutex> lock(mutex);
  if (const auto known = pools.find(device); known != pools.end()) return known->second;
  cudaMemPool_t pool = nullptr;
  if (device_attribute(cudaDevAttrMemoryPoolsSupported) != 0) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device;
    check(cudaMemPoolCreate(&pool, &properties), "creating a memory pool");
    std::size_t free_bytes = 0;
    std::size_t all_bytes = 0;
    check(cudaMemGetInfo(&free_bytes, &all_bytes), "creating a memory pool");
    u64 bytes_kept = detail::greater<u64>(u64{512} << 20, all_bytes / 25);
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes_kept), "creating a memory pool");
  }
  return pools[device] = pool;
}

template <class Policy, class = void>
inline constexpr bool has_allocator = false;
template <class Policy>
inline constexpr bool has_allocator<Policy, std::void_t<decltype(std::declval<Policy&>().get_allocator())>> = true;

/// Owns device memory aligned to `scratch_alignment`.
using scratch = std::shared_ptr<u8>;

template <class Policy>
scratch allocate_scratch(Policy policy, i64 bytes, [[maybe_unused]] lifetime life) {
  if (bytes == 0) return nullptr;
  if constexpr (has_allocator<Policy>) {
    const std::ptrdiff_t size = bytes + scratch_alignment;  // a policy's allocator promises no alignment
    const auto buffer = thrust::get_temporary_buffer<char>(policy, size).first;
    auto* raw = reinterpret_cast<u8*>(thrust::raw_pointer_cast(buffer));
    if (raw == nullptr) check(cudaErrorMemoryAllocation, "allocating scratch memory");
    return {raw + (-reinterpret_cast<std::uintptr_t>(raw) % scratch_alignment),
            [policy, buffer, size](u8*) { thrust::return_temporary_buffer(policy, buffer, size); }};
  } else {
    void* raw = nullptr;
    const auto size = static_cast<std::size_t>(bytes);
    if (cudaMemPool_t pool = life == lifetime::call ? scratch_pool() : nullptr) {
      cudaStream_t stream = detail::stream_of(policy);
      check(cudaMallocFromPoolAsync(&raw, size, pool, stream), "allocating scratch memory");
      return {static_cast<u8*>(raw), [stream](u8* memory) { static_cast<void>(cudaFreeAsync(memory, stream)); }};
    }
    check(cudaMalloc(&raw, size), "allocating scratch memory");
    return {static_cast<u8*>(raw), [](u8* memory) { static_cast<void>(cudaFree(memory)); }};
  }
}

/// Calls `enqueue(Result*)` with a place on the device, and waits for what it leaves there.
template <class Result, class Policy, class Enqueue>
Result fetch_result(const Policy& policy, const Enqueue& enqueue) {
  const scratch memory = detail::allocate_scratch(policy, sizeof(Result), lifetime::call);
  auto* result = reinterpret_cast<Result*>(memory.get());
  enqueue(result);
  return detail::read_back(result, detail::stream_of(policy));
}

/// Cuts aligned arrays from one allocation. Without a base it only adds up their sizes.
class carver {
 public:
  explicit carver(u8* base = nullptr) : base_(base) {}

  template <class T>
  T* take(i64 count) {
    const i64 offset = used_;
    used_ += round_up(count * static_cast<i64>(sizeof(T)), scratch_alignment);
    return base_ == nullptr ? nullptr : reinterpret_cast<T*>(base_ + offset);
  }

  [[nodiscard]] i64 used() const { return used_; }

 private:
  u8* base_;
  i64 used_ = 0;
};

/// Calls `layout(carver&)` once to learn the size, allocates, and calls it again to hand out the arrays.
template <class Policy, class Layout>
scratch carve_scratch(const Policy& policy, lifetime life, const Layout& layout) {
  carver sizes;
  layout(sizes);
  scratch memory = detail::allocate_scratch(policy, sizes.used(), life);
  carver arrays(memory.get());
  layout(arrays);
  return memory;
}

/// Copies host arrays to one allocation. `layout(place)` gets each one's address on the device from `place(array)`.
template <class Policy, class Layout>
scratch upload_tables(const Policy& policy, lifetime life, const Layout& layout) {
  constexpr std::size_t worth_a_copy = 64 << 10;
  cudaStream_t stream = detail::stream_of(policy);
  std::vector<u8> image;  // small neighbours travel together
  u8* image_at = nullptr;
  // A copy from pageable memory has read its source by the time it returns.
  const auto send = [&] {
    detail::copy_async(image_at, image.data(), static_cast<i64>(image.size()), stream);
    image.clear();
  };
  scratch memory = detail::carve_scratch(policy, life, [&](carver& from) {
    layout([&](const auto& table) {
      using item = typename std::decay_t<decltype(table)>::value_type;
      item* to = from.take<item>(static_cast<i64>(table.size()));
      const std::size_t bytes = table.size() * sizeof(item);
      if (to != nullptr && bytes > worth_a_copy) {
        send();
        detail::copy_async(to, table.data(), static_cast<i64>(table.size()), stream);
      } else if (to != nullptr && bytes > 0) {
        if (image.empty()) image_at = reinterpret_cast<u8*>(to);
        image.resize(static_cast<std::size_t>(reinterpret_cast<u8*>(to) - image_at) + bytes);
        std::memcpy(image.data() + (image.size() - bytes), table.data(), bytes);
      }
      return to;
    });
  });
  send();
  if (life == lifetime::object) synchronize(stream);
  return memory;
}

}  // namespace warpsift::detail
