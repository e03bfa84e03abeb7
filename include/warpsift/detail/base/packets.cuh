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

/// A set of threads that share a piece of work.
struct team {
  i64 rank;
  i64 size;

  __device__ static team thread() { return {0, 1}; }
  __device__ static team warp() { return {threadIdx.x % warp_lanes, warp_lanes}; }
  __device__ static team block() { return {threadIdx.x, blockDim.x}; }
  __device__ static team grid() { return {thread_rank(), thread_count()}; }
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
    for (i64 at = crew.rank; at < count; at += InFlight * crew.size) {
      ::cuda::std::array<uint4, InFlight> loaded;
#pragma unroll
      for (int i = 0; i < InFlight; ++i) {
        loaded[i] = at + i * crew.size < count ? __ldg(packets + at + i * crew.size) : uint4{};
      }
#pragma unroll
      for (int i = 0; i < InFlight; ++i) {
        if (at + i * crew.size < count) on_packet(loaded[i]);
      }
    }
    const i64 body = count * packet_items<item>;
#pragma unroll 1
    for (i64 at = crew.rank; at < range.size() - body; at += crew.size) {
      on_item(first[range.begin + (at < head ? at : at + body)]);
    }
  } else {
#pragma unroll InFlight
    for (i64 at = range.begin + crew.rank; at < range.end; at += crew.size) on_item(detail::element(first, at));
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
