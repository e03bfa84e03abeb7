// Adds two ranges in a wider type.
#pragma once

#include <warpsift/detail/widening_add/host.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/widening_add/device.cuh>
#endif

namespace warpsift {

/// `out[i] = a[i] + b[i]`, with both terms converted to the value type of `out` first. Returns the end of the output.
///
///     warpsift::widening_add(thrust::device, a.begin(), a.end(), b.begin(), ints.begin());  // 100 + 100 is 200
///
/// An integer result wraps if it is too small. `out` may be one of the inputs, but must not overlap them otherwise.
/// It allocates nothing, and under `par_nosync` does not wait.
template <class Policy, class A, class B, class Output>
Output widening_add(const Policy& policy, A a_first, A a_last, B b_first, Output out) {
  using result = detail::output_t<Output, decltype(detail::value_t<A>{} + detail::value_t<B>{})>;
  const detail::i64 size = detail::checked_size(a_first, a_last);
  if (size == 0) return out;
  detail::widening::add_all<result>(detail::checked_place_t<Policy>{}, policy, detail::unwrap_input(a_first, size),
                                    detail::unwrap_input(b_first, size), detail::unwrap(out, size), size);
  return out + size;
}

}  // namespace warpsift
