// Element-wise work on a triangle of a matrix, and the division that is built on it.
#pragma once

#include <warpsift/detail/triangle/host.hpp>
#include <warpsift/detail/triangle/quotient.hpp>
#include <warpsift/triangle.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/triangle/device.cuh>
#endif

#include <cuda/std/mdspan>

namespace warpsift {

/// `a(i, j) = operation(a(i, j), b(i, j))` for each element of `part`, in no set order. Nothing else is read or
/// written.
///
///     const cuda::std::mdspan a(sums, n, n);
///     const cuda::std::mdspan b(weights, n, n);
///     warpsift::transform_triangle(policy, a, b, warpsift::triangle::upper, cuda::std::plus<float>());
///
/// `a` and `b` are `cuda::std::mdspan`s of one shape and any layout; it is fastest when both are row-major or both
/// column-major, padded or not. `b` may be `a`, but must not otherwise overlap the part that is written. It allocates
/// nothing, and under `par_nosync` does not wait. Throws `invalid_argument` and `cuda_error`.
template <class Policy, class A, class B, class Operation>
void transform_triangle(const Policy& policy, const A& a, const B& b, triangle part, const Operation& operation) {
  detail::triangles::with_lines(a, b, part, [&](const auto& lines, const auto& a_lines, const auto& b_lines) {
    detail::triangles::transform(detail::checked_place_t<Policy>{}, policy, lines, a_lines, b_lines, operation);
  });
}

/// `a(i, j) = operation(a(i, j))` likewise.
template <class Policy, class A, class Operation>
void transform_triangle(const Policy& policy, const A& a, triangle part, const Operation& operation) {
  warpsift::transform_triangle(policy, a, a, part, detail::triangles::on_first<Operation>{operation});
}

enum class division : std::uint8_t {
  exact,  ///< correctly rounded, as IEEE 754 demands
  fast,   ///< within 2 units in the last place for `float` on the device; exact everywhere else
};

/// `a(i, j) /= b(i, j)` for each element of `part` where `b(i, j) > 0`. The others keep their bits.
///
///     const cuda::std::mdspan a(sums, n, n);
///     const cuda::std::mdspan b(weights, n, n);
///     warpsift::divide_where_positive(thrust::device, a, b, warpsift::triangle::lower);
template <class Policy, class A, class B>
void divide_where_positive(const Policy& policy, const A& a, const B& b, triangle part,
                           division how = division::exact) {
  using quotient = decltype(typename A::value_type{} / typename B::value_type{1});
  if constexpr (detail::runs_on_device<Policy> && std::is_same_v<quotient, float>) {
    if (how == division::fast) {
      warpsift::transform_triangle(policy, a, b, part, detail::triangles::quotient_where_positive<true>{});
      return;
    }
  }
  static_cast<void>(how);
  warpsift::transform_triangle(policy, a, b, part, detail::triangles::quotient_where_positive<false>{});
}

}  // namespace warpsift
