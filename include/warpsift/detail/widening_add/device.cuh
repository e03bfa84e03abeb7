// widening_add on the device.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/widening_add/core.hpp>

#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <cuda/std/tuple>

namespace warpsift::detail::widening {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Result, class Policy, class A, class B, class Output>
void add_all(on_device /*place*/, const Policy& policy, const A& a, const B& b, const Output& out, i64 size) {
  // CUB stages its inputs with bulk copies only for a functor that says it does not look at their addresses.
  check(cub::DeviceTransform::Transform(::cuda::std::make_tuple(a, b), out, size,
                                        ::cuda::proclaim_copyable_arguments(add<Result>{}), detail::stream_of(policy)),
        "adding");
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::widening
