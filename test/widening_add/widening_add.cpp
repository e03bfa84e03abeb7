// warpsift::widening_add, under every policy.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <warpsift/widening_add.hpp>

#include "../support/backends.hpp"
#include "../support/random.hpp"

namespace widening_add_tests {
namespace {

using namespace test;

/// `Wide` holds every sum. The output has a guard on each side.
template <class B, class Left, class Right, class Wide>
void check_pairing(const std::vector<std::size_t>& sizes) {
  test::random dice(1);
  for (const std::size_t size : sizes) {
    const auto a = dice.integers<Left>(size + 20);
    const auto b = dice.integers<Right>(size + 20);
    const auto a_at = static_cast<std::ptrdiff_t>(dice.below(20));
    const auto b_at = static_cast<std::ptrdiff_t>(dice.below(20));
    const auto count = static_cast<std::ptrdiff_t>(size);
    std::vector<Wide> wanted(size + 2, 7);
    std::transform(a.begin() + a_at, a.begin() + a_at + count, b.begin() + b_at, wanted.begin() + 1,
                   [](Wide x, Wide y) { return static_cast<Wide>(x + y); });
    const auto left = B::place(a);
    const auto right = B::place(b);
    auto out = filled<B, Wide>(size + 2, 7);
    const auto end = warpsift::widening_add(B::policy(), left.begin() + a_at, left.begin() + a_at + count,
                                            right.begin() + b_at, out.begin() + 1);
    CHECK(end - out.begin() == count + 1);
    CHECK_MESSAGE((B::fetch(out) == wanted), size);
  }
}

POLICY_TEST("widening_add converts before it adds, at any size and alignment") {
  check_pairing<B, signed char, signed char, int>(awkward_sizes);
  check_pairing<B, signed char, signed char, int>({9'000'001});
  check_pairing<B, std::uint8_t, std::int8_t, std::int16_t>({1000});
  check_pairing<B, unsigned, int, std::int64_t>({1000});
  check_pairing<B, std::int16_t, int, double>({1000});
}

POLICY_TEST("widening_add works in place, and wraps in a result that is too small") {
  auto a = filled<B>(1'100'003, 2'000'000'000);
  warpsift::widening_add(B::policy(), a.begin(), a.end(), a.begin(), a.begin());
  CHECK((B::fetch(a) == std::vector<int>(a.size(), -294'967'296)));
  const auto bytes = filled<B, signed char>(a.size(), -100);
  warpsift::widening_add(B::policy(), bytes.begin(), bytes.end(), bytes.begin(), a.begin());
  CHECK((B::fetch(a) == std::vector<int>(a.size(), -200)));
}

POLICY_TEST("widening_add takes iterators that are not contiguous") {
  const auto a = B::place(std::vector<char>{100, 101, 102});
  auto out = filled<B>(3, 0);
  warpsift::widening_add(B::policy(), a.begin(), a.end(), thrust::counting_iterator<int>(100),
                         thrust::make_reverse_iterator(out.end()));
  CHECK(B::fetch(out) == std::vector<int>{204, 202, 200});
}

HUGE_TEST("widening_add takes more than 2^32 items") {
  auto bytes = filled<B, std::uint8_t>(past_32_bits, 3);
  bytes.back() = 50;
  warpsift::widening_add(B::policy(), bytes.begin(), bytes.end(), bytes.begin(), bytes.begin());
  CHECK(static_cast<std::uint8_t>(bytes[0]) == 6);
  CHECK(static_cast<std::uint8_t>(bytes[past_32_bits - 2]) == 6);
  CHECK(static_cast<std::uint8_t>(bytes.back()) == 100);
}

}  // namespace
}  // namespace widening_add_tests
