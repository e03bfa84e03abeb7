// Gathers work that only a few lanes at a time have, until there is some for the whole warp.
#pragma once

#include <warpsift/detail/base/device.cuh>

#include <cuda/std/array>

namespace warpsift::detail {

/// All lanes make each call, and take before they offer to a queue that is full.
template <class Item>
class warp_queue {
 public:
  using storage = ::cuda::std::array<Item, std::size_t{2} * warp_lanes>;  ///< in shared memory, one for each warp

  __device__ explicit warp_queue(storage& items) : items_(items) {}

  [[nodiscard]] __device__ bool full() const { return size_ >= warp_lanes; }
  [[nodiscard]] __device__ bool empty() const { return size_ == 0; }

  __device__ void offer(bool wanted, const Item& item) {
    const u32 lanes = lanes_where(wanted);
    if (wanted) items_[size_ + __popc(lanes & ((1U << lane()) - 1))] = item;
    size_ += __popc(lanes);
  }

  /// Whether there was an item for this lane.
  __device__ bool take(Item& item) {
    const int taken = detail::lesser(size_, warp_lanes);
    size_ -= taken;
    __syncwarp();
    if (lane() < taken) item = items_[size_ + lane()];
    __syncwarp();
    return lane() < taken;
  }

 private:
  __device__ static int lane() { return static_cast<int>(threadIdx.x % warp_lanes); }

  storage& items_;
  int size_ = 0;
};

}  // namespace warpsift::detail
