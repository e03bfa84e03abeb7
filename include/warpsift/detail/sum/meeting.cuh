// Where the blocks of one launch leave their partial sums for the last of them to add up.
//
// The memory is a static table, so a sum needs no allocation and no second launch to clear one. Launches on different
// streams must not share a room: block 0 takes a free one and puts its launch's key on the door, and the other blocks
// look for that key. A device runs at most 128 grids at a time and starts block 0 first, so nobody waits for ever.
#pragma once

#include <warpsift/detail/base/device.cuh>

#include <cuda/std/array>

#include <atomic>

namespace warpsift::detail::sum {

/// Never zero, which marks a free room.
inline u64 next_meeting_key() {
  static std::atomic<u64> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int meeting_rooms = 128;
inline constexpr i64 room_bytes = 10240;

struct meeting_table {
  ::cuda::std::array<unsigned long long, meeting_rooms> keys;
  struct room {
    alignas(16)::cuda::std::array<u8, room_bytes> partials;
    ::cuda::std::array<u64, 48> tallies;  ///< zero in a free room
    u32 arrived;
  };
  ::cuda::std::array<room, meeting_rooms> rooms;
};

template <class = void>
__device__ meeting_table meetings;

/// Every thread of a block, which has at least `meeting_rooms`, makes each call.
class meeting {
 public:
  __device__ explicit meeting(u64 key) : key_(key) {
    if (blockIdx.x == 0 && threadIdx.x == 0) {
      for (u64 room = key; atomicCAS(&meetings<>.keys[room % meeting_rooms], 0, key) != 0; ++room) {
      }
    }
    __syncwarp();  // or that thread would go through its whole share apart from its warp
  }

  __device__ meeting_table::room& enter() {
    __shared__ unsigned found;
    bool here = false;
    do {
      here = threadIdx.x < meeting_rooms &&
             *static_cast<volatile unsigned long long*>(&meetings<>.keys[threadIdx.x]) == key_;
      if (here) found = threadIdx.x;
    } while (__syncthreads_or(here ? 1 : 0) == 0);
    room_ = found;
    return meetings<>.rooms[room_];
  }

  /// Whether this block is the last, which then sees what all the others wrote.
  [[nodiscard]] __device__ bool arrive() const {
    __syncthreads();
    bool last = false;
    if (threadIdx.x == 0) {
      __threadfence();
      last = atomicInc(&meetings<>.rooms[room_].arrived, gridDim.x - 1) == gridDim.x - 1;  // the last leaves zero
      if (last) __threadfence();
    }
    return __syncthreads_or(last ? 1 : 0) != 0;
  }

  /// For the last block, once it has read the room and fenced what it wrote there.
  __device__ void leave() const {
    __syncthreads();
    if (threadIdx.x == 0) atomicExch(&meetings<>.keys[room_], 0);
  }

 private:
  u64 key_;
  unsigned room_ = 0;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::sum
