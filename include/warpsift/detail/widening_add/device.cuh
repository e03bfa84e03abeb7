// widening_add on the device.
#pragma once

#include <warpsift/detail/base/packets.cuh>
#include <warpsift/detail/widening_add/core.hpp>

#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <cuda/std/tuple>

namespace warpsift::detail::widening {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Result>
struct add_groups {
  template <class A, class B, int Count>
  __device__ group<Result, Count> operator()(group<A, Count> a, group<B, Count> b) const {
    group<Result, Count> sums;
#pragma unroll
    for (int i = 0; i < Count; ++i) sums.items[i] = add<Result>{}(a.items[i], b.items[i]);
    return sums;
  }
};

/// CUB may stage its inputs with bulk copies only for a functor that does not look at their addresses.
template <class A, class B, class Output, class Operation>
void transform(A a, B b, Output out, i64 size, Operation operation, cudaStream_t stream) {
  if (size == 0) return;
  check(cub::DeviceTransform::Transform(::cuda::std::make_tuple(a, b), out, size,
                                        ::cuda::proclaim_copyable_arguments(operation), stream),
        "adding");
}

/// Adds as many items as it can a vector at a time, and says how many. Narrow items one by one take so many
/// instructions that a GPU at a lowered clock falls behind its memory.
template <class Result, class A, class B>
i64 add_in_groups(const A* a, const B* b, Result* out, i64 size, cudaStream_t stream) {
  constexpr int count = detail::lesser(packet_items<Result>, detail::lesser(packet_items<A>, packet_items<B>));
  if constexpr (count > 1 && std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
    const auto aligned = [](const auto* first) {
      return detail::items_before_border(first, count * sizeof(*first)) == 0;
    };
    if (size >= 1 << 20 && aligned(a) && aligned(b) && aligned(out)) {
      widening::transform(reinterpret_cast<const group<A, count>*>(a), reinterpret_cast<const group<B, count>*>(b),
                          reinterpret_cast<group<Result, count>*>(out), size / count, add_groups<Result>{}, stream);
      return size / count * count;
    }
  }
  return 0;
}

template <class Result, class Policy, class A, class B, class Output>
void add_all(on_device /*place*/, const Policy& policy, const A& a, const B& b, const Output& out, i64 size) {
  cudaStream_t stream = detail::stream_of(policy);
  i64 done = 0;
  if constexpr (std::is_pointer_v<A> && std::is_pointer_v<B> && std::is_same_v<Output, Result*>) {
    done = widening::add_in_groups(a, b, out, size, stream);
  }
  widening::transform(a + done, b + done, out + done, size - done, add<Result>{}, stream);
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::widening
