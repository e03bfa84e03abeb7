// Sees a triangle of any layout as lines that run along memory.
#pragma once

#include <warpsift/detail/base/config.hpp>
#include <warpsift/error.hpp>
#include <warpsift/triangle.hpp>

#include <cuda/std/mdspan>

#include <type_traits>

namespace warpsift::detail::triangles {

/// The rows of a row-major matrix, or the columns of a column-major one.
struct line_set {
  i64 count;
  i64 length;
  interval reach;  ///< line l covers the positions `l + reach.begin .. l + reach.end`
  bool transposed;

  [[nodiscard]] WARPSIFT_HOST_DEVICE interval part_of(i64 line) const {
    return interval{line + reach.begin, line + reach.end}.within({0, length});
  }

  /// Longest first, so that the short ones fill the gaps at the end.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 in_turn(i64 turn) const { return reach.end <= 1 ? count - 1 - turn : turn; }
};

template <class Matrix>
line_set lines_of(const Matrix& matrix, triangle part) {
  bool transposed = false;
  if constexpr (Matrix::is_always_strided()) {
    transposed = matrix.extent(0) > 1 && (matrix.extent(1) == 1 || matrix.stride(0) < matrix.stride(1));
  }
  const auto count = static_cast<i64>(matrix.extent(transposed ? 1 : 0));
  const auto length = static_cast<i64>(matrix.extent(transposed ? 0 : 1));
  if (part == triangle::whole) return {count, length, {-count, length}, transposed};
  const i64 diagonal = part == triangle::lower || part == triangle::upper ? 1 : 0;
  const bool before_diagonal = (part == triangle::lower || part == triangle::strictly_lower) != transposed;
  if (before_diagonal) return {count, detail::lesser(length, count), {-count, diagonal}, transposed};
  return {detail::lesser(count, length), length, {1 - diagonal, length}, transposed};
}

/// A matrix whose lines are contiguous.
template <class T>
struct plain_lines {
  T* first;
  i64 pitch;

  [[nodiscard]] WARPSIFT_HOST_DEVICE T& operator()(i64 line, i64 at) const { return first[line * pitch + at]; }
};

/// Any other matrix, through its own mapping and accessor.
template <class Matrix>
struct mapped_lines {
  Matrix matrix;
  bool transposed;

  WARPSIFT_CALLS_USER_CODE
  [[nodiscard]] WARPSIFT_HOST_DEVICE decltype(auto) operator()(i64 line, i64 at) const {
    using index = typename Matrix::index_type;
    const auto offset =
        matrix.mapping()(static_cast<index>(transposed ? at : line), static_cast<index>(transposed ? line : at));
    return matrix.accessor().access(matrix.data_handle(), static_cast<std::size_t>(offset));
  }
};

template <class Matrix>
inline constexpr bool may_be_plain =
    Matrix::is_always_strided() && std::is_arithmetic_v<typename Matrix::value_type> &&
    sizeof(typename Matrix::value_type) <= 8 &&
    std::is_same_v<typename Matrix::accessor_type, ::cuda::std::default_accessor<typename Matrix::element_type>>;

/// Calls `work(lines, a_lines, b_lines)` with the fastest view that both matrices allow.
template <class A, class B, class Work>
void with_lines(const A& a, const B& b, triangle part, const Work& work) {
  static_assert(A::rank() == 2 && B::rank() == 2, "warpsift: a matrix is an mdspan of rank 2");
  for (const std::size_t dimension : {0U, 1U}) {
    if (static_cast<i64>(a.extent(dimension)) == static_cast<i64>(b.extent(dimension))) continue;
    throw invalid_argument("the two matrices differ in shape");
  }
  if (a.extent(0) == 0 || a.extent(1) == 0) return;
  if (!a.is_unique()) throw invalid_argument("elements of the matrix that is written share an address");
  const line_set lines = triangles::lines_of(a, part);
  if constexpr (may_be_plain<A> && may_be_plain<B>) {
    const std::size_t along = lines.transposed ? 0 : 1;
    if (a.stride(along) == 1 && b.stride(along) == 1) {
      work(lines, plain_lines<typename A::value_type>{a.data_handle(), static_cast<i64>(a.stride(1 - along))},
           plain_lines<const typename B::value_type>{b.data_handle(), static_cast<i64>(b.stride(1 - along))});
      return;
    }
  }
  work(lines, mapped_lines<A>{a, lines.transposed}, mapped_lines<B>{b, lines.transposed});
}

/// Lets a functor of one element stand for one of two.
template <class Operation>
struct on_first {
  Operation operation;

  WARPSIFT_CALLS_USER_CODE
  template <class T>
  WARPSIFT_HOST_DEVICE auto operator()(const T& a, const T& /*again*/) const {
    return operation(a);
  }
};

}  // namespace warpsift::detail::triangles
