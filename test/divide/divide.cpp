// warpsift::divide_where_positive and transform_triangle, under every policy.
#include <thrust/memory.h>
#include <warpsift/divide.hpp>

#include <cmath>
#include <cstring>

#include "../support/backends.hpp"
#include "../support/random.hpp"

namespace divide_tests {
namespace {

using namespace test;
using warpsift::triangle;
using size_pair = cuda::std::array<std::size_t, 2>;

struct layout {
  size_pair shape;
  size_pair strides;
  std::size_t skip;

  [[nodiscard]] std::size_t at(std::size_t i, std::size_t j) const { return skip + i * strides[0] + j * strides[1]; }

  template <class Vector>
  [[nodiscard]] auto view(Vector& items) const {
    using extents = cuda::std::dextents<std::size_t, 2>;
    return cuda::std::mdspan(thrust::raw_pointer_cast(items.data()) + skip,
                             cuda::std::layout_stride::mapping<extents>(extents(shape[0], shape[1]), strides));
  }
};

layout random_layout(test::random& dice, size_pair shape, bool column_major) {
  const auto step = dice.pick<std::size_t>({1, 1, 1, 1, 2});
  const std::size_t pitch = step * shape[column_major ? 0 : 1] + dice.pick<std::size_t>({0, 0, 1, 5});
  return {shape, column_major ? size_pair{step, pitch} : size_pair{pitch, step}, dice.below(3)};
}

bool inside(triangle part, std::size_t i, std::size_t j) {
  if (i == j) return part != triangle::strictly_lower && part != triangle::strictly_upper;
  return part == triangle::whole || (j < i) == (part == triangle::lower || part == triangle::strictly_lower);
}

template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

template <class B, class Left, class Right>
void check_shapes() {
  test::random dice(sizeof(Left) + sizeof(Right));
  const std::vector<size_pair> shapes{{1, 1},   {2, 2},    {33, 33},     {1, 70},      {70, 1},   {5, 300},
                                      {300, 5}, {97, 131}, {3, 140'000}, {140'000, 2}, {700, 700}};
  for (const size_pair& shape : shapes) {
    for (const triangle part :
         {triangle::lower, triangle::strictly_lower, triangle::upper, triangle::strictly_upper, triangle::whole}) {
      const bool column_major = dice.one_in(2);
      const layout left = random_layout(dice, shape, column_major);
      const layout right = dice.one_in(2) ? left : random_layout(dice, shape, column_major != dice.one_in(4));
      std::vector<Left> a(left.at(shape[0] - 1, shape[1] - 1) + 9);
      std::vector<Right> b(right.at(shape[0] - 1, shape[1] - 1) + 1);
      for (Left& item : a) item = static_cast<Left>(static_cast<int>(dice.below(60'000)) - 30'000);
      for (Right& item : b) item = static_cast<Right>(static_cast<int>(dice.below(100)) - 10);
      auto placed_a = B::place(a);
      const auto placed_b = B::place(b);
      warpsift::divide_where_positive(B::policy(), left.view(placed_a), right.view(placed_b), part);
      for (std::size_t i = 0; i < shape[0]; ++i) {
        for (std::size_t j = 0; j < shape[1]; ++j) {
          const Right divisor = b[right.at(i, j)];
          Left& item = a[left.at(i, j)];
          if (inside(part, i, j) && divisor > 0) item = static_cast<Left>(item / static_cast<Left>(divisor));
        }
      }
      CHECK_MESSAGE(same_bits(B::fetch(placed_a), a), shape[0], " x ", shape[1], " part ", static_cast<int>(part));
    }
  }
}

template <class B, class Left, class Right>
std::vector<Left> divided(const std::vector<Left>& a, const std::vector<Right>& b,
                          warpsift::division how = warpsift::division::exact) {
  const layout line{{1, a.size()}, {a.size(), 1}, 0};
  auto placed_a = B::place(a);
  const auto placed_b = B::place(b);
  warpsift::divide_where_positive(B::policy(), line.view(placed_a), line.view(placed_b), triangle::whole, how);
  return B::fetch(placed_a);
}

POLICY_TEST("division covers its triangle and nothing else, in any shape and layout") {
  check_shapes<B, float, int>();
  check_shapes<B, double, float>();
  check_shapes<B, std::int16_t, std::int8_t>();
}

POLICY_TEST("division is correctly rounded, and the fast one within two units") {
  test::random dice(1);
  const auto any_floats = [&] {
    std::vector<float> items(200'000);
    std::memcpy(items.data(), dice.integers<std::uint32_t>(items.size()).data(), 4 * items.size());
    return items;
  };
  const auto a = any_floats();
  const auto b = any_floats();
  const auto exact = divided<B>(a, b);
  const auto fast = divided<B>(a, b, warpsift::division::fast);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const float wanted = b[i] > 0 ? a[i] / b[i] : a[i];
    const float low = std::nextafter(std::nextafter(wanted, -HUGE_VALF), -HUGE_VALF);
    const float high = std::nextafter(std::nextafter(wanted, HUGE_VALF), HUGE_VALF);
    if (b[i] > 0 && std::isnan(wanted)) {
      wrong += std::isnan(exact[i]) && std::isnan(fast[i]) ? 0U : 1U;
    } else if (!same_bits<float>({exact[i]}, {wanted}) || fast[i] < low || fast[i] > high) {
      ++wrong;
    }
  }
  CHECK(wrong == 0);
}

POLICY_TEST("division of a negative integer by an unsigned one stays negative") {
  CHECK(divided<B, int, unsigned>({-7, 7, -2'147'483'647 - 1, 5}, {2, 2, 1, 0}) ==
        std::vector<int>{-3, 3, -2'147'483'647 - 1, 5});
}

POLICY_TEST("transform_triangle takes any functor and the standard layouts") {
  auto a = B::place(std::vector<int>{1, 2, 3, 4, 5, 6});
  const auto b = B::place(std::vector<int>{10, 40, 20, 50, 30, 60});
  using extents = cuda::std::extents<int, 2, 3>;
  const cuda::std::mdspan<int, extents> rows(thrust::raw_pointer_cast(a.data()));
  const cuda::std::mdspan<const int, extents, cuda::std::layout_left> columns(thrust::raw_pointer_cast(b.data()));
  warpsift::transform_triangle(B::policy(), rows, columns, triangle::strictly_upper, cuda::std::plus<int>());
  warpsift::transform_triangle(B::policy(), rows, triangle::lower, cuda::std::negate<int>());
  CHECK(B::fetch(a) == std::vector<int>{-1, 22, 33, -4, -5, 66});
}

POLICY_TEST("division takes an empty matrix, and refuses two shapes") {
  auto a = filled<B>(6, 4.0F);
  const auto b = filled<B>(6, 2);
  const layout empty{{0, 3}, {3, 1}, 0};
  warpsift::divide_where_positive(B::policy(), empty.view(a), empty.view(b), triangle::whole);
  CHECK_THROWS_AS(warpsift::divide_where_positive(B::policy(), layout{{2, 3}, {3, 1}, 0}.view(a),
                                                  layout{{3, 2}, {2, 1}, 0}.view(b), triangle::whole),
                  warpsift::invalid_argument);
  CHECK(B::fetch(a) == std::vector<float>(6, 4));
}

HUGE_TEST("a matrix's last index may pass 2^32") {
  constexpr std::size_t side = 65'540;
  auto items = filled<B, std::int8_t>(side * side, 5);
  const cuda::std::mdspan matrix(thrust::raw_pointer_cast(items.data()), side, side);
  warpsift::transform_triangle(B::policy(), matrix, triangle::strictly_lower, cuda::std::negate<std::int8_t>());
  const layout corner{{2, 2}, {side * (side - 1), 1}, side - 2};
  warpsift::divide_where_positive(B::policy(), corner.view(items), corner.view(items), triangle::lower);
  const auto at = [&](std::size_t i, std::size_t j) { return static_cast<std::int8_t>(items[i * side + j]); };
  CHECK(at(side - 1, side - 1) == 1);
  CHECK(at(side - 1, side - 2) == -5);
  CHECK(at(side - 2, side - 1) == 5);
  CHECK(at(1, 0) == -5);
  CHECK(at(0, side - 2) == 1);
}

}  // namespace
}  // namespace divide_tests
