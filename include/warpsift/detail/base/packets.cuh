// Reads a range on the device 16 bytes at a time, whatever its alignment.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/base/iterator.hpp>

#include <cuda/std/array>
#include <cuda/std/bit>

namespace warpsift::detail {

inline constexpr int packet_bytes = 16;

template <class T>
inline constexpr int packet_items = sizeof(T) < packet_bytes ? packet_bytes / static_cast<int>(sizeof(T)) : 1;

/// Items that are loaded and stored as one vector.
template <class T, int Count>
struct alignas(sizeof(T) * Count) group {
  ::cuda::std::array<std::remove_const_t<T>, Count> items;
};

/// The threads that share a piece of work: one of `groups` groups of `size`.
struct team {
  int rank;
  int size;
  i64 group = 0;
  i64 groups = 1;

  __device__ static team thread() { return {0, 1}; }
  __device__ static team warp() { return {static_cast<int>(threadIdx.x % warp_lanes), warp_lanes}; }
  __device__ static team block(int threads) { return {static_cast<int>(threadIdx.x), threads}; }
  __device__ static team grid(int threads) { return {static_cast<int>(threadIdx.x), threads, blockIdx.x, gridDim.x}; }

  [[nodiscard]] __device__ i64 first() const { return group * size + rank; }
  [[nodiscard]] __device__ i64 step() const { return groups * size; }
};

/// How many items lie before the first address that is a multiple of `bytes`.
template <class T>
__host__ __device__ i64 items_before_border(const T* first, int bytes) {
  return static_cast<i64>(-reinterpret_cast<std::uintptr_t>(first) % static_cast<unsigned>(bytes) / sizeof(T));
}

/// Shares a range out in a team. Contiguous numbers go to `on_packet(uint4)`, and their ragged ends and all other
/// ranges to `on_item(value)`. Each thread has `InFlight` loads under way at a time.
template <int InFlight, class Iterator, class OnItem, class OnPacket>
__device__ __forceinline__ void visit(const Iterator& first, interval range, team crew, const OnItem& on_item,
                                      const OnPacket& on_packet) {
  using item = value_t<Iterator>;
  if constexpr (std::is_pointer_v<Iterator> && std::is_arithmetic_v<item> && sizeof(item) < packet_bytes) {
    const i64 head = detail::lesser(range.size(), detail::items_before_border(first + range.begin, packet_bytes));
    const auto* packets = reinterpret_cast<const uint4*>(first + range.begin + head);
    const i64 count = (range.size() - head) / packet_items<item>;
    const i64 tile = i64{InFlight} * crew.size;
    i64 at = crew.group * tile + crew.rank;
#pragma unroll 1
    for (; at + (tile - crew.size) < count; at += crew.groups * tile) {
      ::cuda::std::array<uint4, InFlight> loaded;
#pragma unroll
      for (int i = 0; i < InFlight; ++i) loaded[i] = __ldg(packets + at + i64{i} * crew.size);
#pragma unroll
      for (int i = 0; i < InFlight; ++i) on_packet(loaded[i]);
    }
#pragma unroll 1
    for (; at < count; at += crew.size) on_packet(__ldg(packets + at));
    const i64 body = count * packet_items<item>;
#pragma unroll 1
    for (at = crew.first(); at < range.size() - body; at += crew.step()) {
      on_item(first[range.begin + (at < head ? at : at + body)]);
    }
  } else {
#pragma unroll InFlight
    for (i64 at = range.begin + crew.first(); at < range.end; at += crew.step()) on_item(detail::element(first, at));
  }
}

template <class T, class OnItem>
__device__ __forceinline__ void for_each_in_packet(const uint4& packet, const OnItem& on_item) {
  const auto items = ::cuda::std::bit_cast<::cuda::std::array<T, packet_items<T>>>(packet);
#pragma unroll
  for (int i = 0; i < packet_items<T>; ++i) on_item(items[i]);
}

/// The same, with every item going to `on_item`.
template <int InFlight, class Iterator, class OnItem>
__device__ __forceinline__ void visit(const Iterator& first, interval range, team crew, const OnItem& on_item) {
  detail::visit<InFlight>(first, range, crew, on_item,
                          [&](const auto& packet) { detail::for_each_in_packet<value_t<Iterator>>(packet, on_item); });
}

}  // namespace warpsift::detail
