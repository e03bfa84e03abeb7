// transform_triangle on the device. A team of threads takes a line, or a span of a very long one.
#pragma once

#include <warpsift/detail/base/packets.cuh>
#include <warpsift/detail/triangle/core.hpp>

namespace warpsift::detail::triangles {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int triangle_threads = 256;
inline constexpr i64 span_items = 16384;

template <class A, class B, class Operation>
__device__ void transform_part(const A& a, const B& b, i64 line, interval part, const Operation& operation) {
  for (i64 at = part.begin + threadIdx.x; at < part.end; at += blockDim.x)
    a(line, at) = operation(a(line, at), b(line, at));
}

/// Vectors of `a` from a sector's border on, with vectors of `b` if its line is aligned alike.
template <class A, class B, class Operation>
__device__ void transform_part(const plain_lines<A>& a, const plain_lines<B>& b, i64 line, interval part,
                               const Operation& operation) {
  constexpr int count = packet_bytes / static_cast<int>(sizeof(A) > sizeof(B) ? sizeof(A) : sizeof(B));
  constexpr int in_flight = 2;
  A* to = &a(line, part.begin);
  B* from = &b(line, part.begin);
  const auto size = static_cast<int>(part.size());
  const int head = detail::lesser(size, static_cast<int>(detail::items_before_border(to, 128)));
  const int groups = (size - head) / count;
  const bool alike = detail::items_before_border(from + head, sizeof(group<B, count>)) == 0;
  const auto threads = static_cast<int>(blockDim.x);
  for (auto first = static_cast<int>(threadIdx.x); first < groups; first += in_flight * threads) {
    ::cuda::std::array<group<A, count>, in_flight> left;
    ::cuda::std::array<group<B, count>, in_flight> right;
#pragma unroll
    for (int i = 0; i < in_flight; ++i) {
      const int at = head + (first + i * threads) * count;
      if (first + i * threads >= groups) break;
      left[i] = *reinterpret_cast<const group<A, count>*>(to + at);
      if (alike) {
        right[i] = *reinterpret_cast<const group<B, count>*>(from + at);
      } else {
#pragma unroll
        for (int j = 0; j < count; ++j) right[i].items[j] = from[at + j];
      }
    }
#pragma unroll
    for (int i = 0; i < in_flight; ++i) {
      if (first + i * threads >= groups) break;
#pragma unroll
      for (int j = 0; j < count; ++j) left[i].items[j] = operation(left[i].items[j], right[i].items[j]);
      *reinterpret_cast<group<A, count>*>(to + head + (first + i * threads) * count) = left[i];
    }
  }
  // The last threads have the fewest groups, so the ragged ends are theirs.
  for (int rest = threads - 1 - static_cast<int>(threadIdx.x); rest < size - groups * count; rest += threads) {
    const int at = rest < head ? rest : rest + groups * count;
    to[at] = operation(to[at], from[at]);
  }
}

template <class A, class B, class Operation>
__global__ void __launch_bounds__(triangle_threads) triangle_kernel(line_set lines, A a, B b, Operation operation) {
  for (i64 turn = i64{blockIdx.x} * blockDim.y + threadIdx.y; turn < lines.count; turn += i64{gridDim.x} * blockDim.y) {
    const i64 line = lines.in_turn(turn);
    const interval whole = lines.part_of(line);
    for (i64 at = whole.begin + blockIdx.y * span_items; at < whole.end; at += gridDim.y * span_items) {
      triangles::transform_part(a, b, line, whole.within({at, at + span_items}), operation);
    }
  }
}

template <class Policy, class A, class B, class Operation>
void transform(on_device /*place*/, const Policy& policy, const line_set& lines, const A& a, const B& b,
               const Operation& operation) {
  unsigned team_size = 1;
  while (team_size < triangle_threads && team_size * i64{team_size < warp_lanes ? 1 : 8} < lines.length) team_size *= 2;
  const dim3 block(team_size, triangle_threads / team_size);
  const dim3 grid(static_cast<unsigned>(detail::lesser(divide_up(lines.count, block.y), i64{1} << 30)),
                  static_cast<unsigned>(detail::lesser<i64>(divide_up(lines.length, span_items), 65535)));
  detail::launch(triangle_kernel<A, B, Operation>, grid, block, detail::stream_of(policy), lines, a, b, operation);
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::triangles
