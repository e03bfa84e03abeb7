// Checks record offsets on the device.
#pragma once

#include <warpsift/detail/base/device.cuh>
#include <warpsift/detail/base/offsets.hpp>

namespace warpsift::detail {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Offsets>
__global__ void check_offsets_kernel(Offsets offsets, i64 records, i64 size, u32* bad, i64* copy) {
  for (i64 i = thread_rank(); i <= records; i += thread_count()) {
    if (copy != nullptr) copy[i] = static_cast<i64>(detail::element(offsets, i));
    if (!detail::offset_is_valid(offsets, i, records, size)) atomicOr(bad, 1U);
  }
}

/// Sets `*bad` unless the offsets ascend from 0 to `size`, and writes them to `copy` unless that is null.
template <class Offsets>
void check_offsets_async(Offsets offsets, i64 records, i64 size, u32* bad, i64* copy, cudaStream_t stream) {
  constexpr int threads = 256;
  detail::launch(check_offsets_kernel<Offsets>, grid_for(records + 1, threads), threads, stream, offsets, records, size,
                 bad, copy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail
