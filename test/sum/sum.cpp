// warpsift::sum and reproducible_sum, under every policy. GMP's rationals give the exact sums.
#include <gmpxx.h>
#include <thrust/iterator/counting_iterator.h>
#include <warpsift/sum.hpp>

#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "../support/backends.hpp"
#include "../support/random.hpp"

namespace sum_tests {
namespace {

using namespace test;

template <class B, class T>
void check_integers() {
  test::random dice(sizeof(T));
  for (const std::size_t size : awkward_sizes) {
    const auto skip = static_cast<std::ptrdiff_t>(dice.below(17));
    auto items = dice.integers<T>(size + static_cast<std::size_t>(skip));
    std::fill_n(items.begin(), size / 2,
                dice.one_in(2) ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max());
    const auto placed = B::place(items);
    const auto total = warpsift::sum(B::policy(), placed.begin() + skip, placed.end());
    CHECK(static_cast<std::uint64_t>(total) ==
          std::accumulate(items.begin() + skip, items.end(), std::uint64_t{0},
                          [](std::uint64_t a, T b) { return a + static_cast<std::uint64_t>(b); }));
  }
}

template <class Real>
std::uint64_t bits_of(Real value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

/// Whether no other `Real` is nearer to the exact sum, and a tie went to the even one.
template <class Real>
bool is_nearest(Real got, const mpq_class& exact) {
  const mpq_class error = abs(mpq_class(static_cast<double>(got)) - exact);
  const auto beats = [&](Real towards) {
    const mpq_class other = abs(mpq_class(static_cast<double>(std::nextafter(got, towards))) - exact);
    return error < other || (error == other && bits_of(got) % 2 == 0);
  };
  return beats(std::numeric_limits<Real>::lowest()) && beats(std::numeric_limits<Real>::max());
}

template <class B, class Real>
void check_exact() {
  constexpr int lowest = std::numeric_limits<Real>::min_exponent - 60;
  constexpr int range = std::numeric_limits<Real>::max_exponent - 25 - lowest;
  test::random dice(sizeof(Real));
  for (int round = 0; round < 60; ++round) {
    const int spread = dice.pick({1, 12, 24, 27, range});
    const int base = lowest + static_cast<int>(dice.below(static_cast<std::size_t>(range - spread) + 1));
    std::vector<Real> terms(round < 2 ? 400'000 : dice.pick<std::size_t>({2, 3, 600, 5000}));
    mpq_class exact;
    for (Real& term : terms) {
      const auto fraction = static_cast<double>(dice.bits() >> 11 | std::uint64_t{1} << 52) * 0x1p-53;
      term = static_cast<Real>(std::ldexp(round % 2 == 0 && dice.one_in(2) ? -fraction : fraction,
                                          base + static_cast<int>(dice.below(static_cast<std::size_t>(spread)))));
      if (dice.one_in(9)) term = 0;
      exact += static_cast<double>(term);
    }
    const auto placed = B::place(terms);
    const double total = warpsift::reproducible_sum(B::policy(), placed.begin(), placed.end());
    CHECK_MESSAGE(is_nearest(total, exact), "round ", round);
    const auto narrow = warpsift::reproducible_sum<float>(B::policy(), placed.begin(), placed.end());
    CHECK_MESSAGE((std::abs(total) > 3e38 || is_nearest(narrow, exact)), "round ", round);

    std::reverse(terms.begin(), terms.end());
    terms.insert(terms.begin(), 1);
    const auto moved = B::place(terms);
    auto out = filled<B>(1, 9.0);
    warpsift::reproducible_sum(B::policy(), moved.begin() + 1, moved.end(), out.begin());
    CHECK(bits_of(B::fetch(out)[0]) == bits_of(total));
  }
}

template <class B, class Real>
Real exact_sum_of(const std::vector<Real>& terms) {
  const auto placed = B::place(terms);
  return warpsift::reproducible_sum<Real>(B::policy(), placed.begin(), placed.end());
}

POLICY_TEST("sum widens integers of any size and alignment") {
  const auto bytes = B::place(std::vector<std::uint8_t>{200, 100});
  CHECK(warpsift::sum(B::policy(), bytes.begin(), bytes.end()) == 300);
  CHECK(warpsift::reproducible_sum(B::policy(), bytes.begin(), bytes.end()) == 300);
  CHECK(warpsift::sum<std::uint8_t>(B::policy(), bytes.begin(), bytes.end()) == 44);
  check_integers<B, std::uint8_t>();
  check_integers<B, std::int8_t>();
  check_integers<B, std::uint16_t>();
  check_integers<B, std::int16_t>();
  check_integers<B, int>();
  check_integers<B, std::int64_t>();
}

POLICY_TEST("sum does not stall on floats") {
  const auto ones = filled<B>((1U << 25) + 4, 1.0F);
  CHECK(warpsift::sum(B::policy(), ones.begin() + 1, ones.end()) == 33'554'435.0);
  auto out = filled<B>(1, 9.0F);
  warpsift::sum(B::policy(), ones.begin(), ones.end(), out.begin());
  CHECK(B::fetch(out)[0] == 33'554'436.0F);
  const auto halves = filled<B>(70'001, 0.5);
  CHECK(warpsift::sum(B::policy(), halves.begin(), halves.end()) == 35'000.5);
}

POLICY_TEST("sum takes iterators that are not contiguous") {
  const thrust::counting_iterator<int> first(1);
  CHECK(warpsift::sum(B::policy(), first, first + 1'000'000) == 500'000'500'000);
  const auto tenth = test::repeating<float>(0.1F);
  CHECK(warpsift::reproducible_sum(B::policy(), tenth, tenth + 1'000'000) == 1e6 * static_cast<double>(0.1F));
  CHECK_THROWS_AS((void)warpsift::sum(B::policy(), first + 1, first), warpsift::invalid_argument);
}

POLICY_TEST("sum adds up each record") {
  test::random dice(5);
  for (const std::size_t size : {0U, 50U, 4096U, 100'000U, 5'000'000U, 5'000'001U}) {
    const auto items = dice.integers<std::int16_t>(size);
    const auto offsets =
        size == 5'000'001 ? std::vector<std::int64_t>{0, 1 << 19, 1 << 19, 5'000'001} : dice.offsets(size);
    std::vector<std::int64_t> wanted;
    for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
      wanted.push_back(std::accumulate(items.begin() + offsets[i], items.begin() + offsets[i + 1], std::int64_t{0}));
    }
    const auto placed = B::place(items);
    const auto bounds = B::place(offsets);
    const warpsift::records division(bounds.begin(), bounds.end());
    auto out = filled<B, std::int64_t>(wanted.size(), 99);
    warpsift::sum(B::policy(), placed.begin(), placed.end(), division, out.begin());
    CHECK_MESSAGE((B::fetch(out) == wanted), size);
    auto reals = filled<B>(wanted.size(), 99.0);
    warpsift::sum(B::policy(), placed.begin(), placed.end(), division, reals.begin());
    CHECK_MESSAGE((B::fetch(reals) == std::vector<double>(wanted.begin(), wanted.end())), size);
    if (size == 0) continue;
    CHECK_THROWS_AS(warpsift::sum(B::policy(), placed.begin() + 1, placed.end(), division, out.begin()),
                    warpsift::invalid_argument);
  }
}

POLICY_TEST("reproducible_sum is the exact sum, rounded once, in any order") {
  check_exact<B, float>();
  check_exact<B, double>();
}

POLICY_TEST("reproducible_sum handles ties, cancellation, overflow and special values") {
  constexpr double largest = std::numeric_limits<double>::max();
  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK(exact_sum_of<B, float>({0x1p24F, 1}) == 0x1p24F);
  CHECK(exact_sum_of<B, float>({0x1p24F, 1, 1e-45F}) == 0x1p24F + 2);
  CHECK(exact_sum_of<B, float>({-0x1p24F, -3}) == -0x1p24F - 4);
  CHECK(exact_sum_of<B, double>({largest, largest, 5e-324, -largest, -largest}) == 5e-324);
  CHECK(exact_sum_of<B>(std::vector<double>(2000, -largest)) == -infinity);
  CHECK(exact_sum_of<B>(std::vector<float>(2000, 3e38F)) == static_cast<float>(infinity));
  CHECK(exact_sum_of<B, double>({largest, 0x1p970}) == infinity);
  CHECK(exact_sum_of<B, double>({1, -infinity}) == -infinity);
  CHECK(bits_of(exact_sum_of<B, double>({infinity, -infinity})) == 0x7ff8000000000000);
  CHECK(bits_of(exact_sum_of<B>(std::vector<float>(600, -std::nanf("7")))) == 0x7fc00000);
  CHECK(bits_of(exact_sum_of<B, double>({})) == 0);
  CHECK(bits_of(exact_sum_of<B, double>({-0.0, 1, -1})) == 0);
}

HUGE_TEST("sum takes more than 2^32 items") {
  const auto bytes = filled<B, std::uint8_t>(past_32_bits, 255);
  CHECK(warpsift::sum(B::policy(), bytes.begin(), bytes.end()) == 255 * past_32_bits);
  const auto term = test::repeating<double>(0x1.fffffp0);
  CHECK(warpsift::reproducible_sum(B::policy(), term, term + past_32_bits) == 0x1.fffffp0 * past_32_bits);
}

}  // namespace
}  // namespace sum_tests
