// warpsift::bigint against GMP, under every policy.
#include <gmpxx.h>
#include <thrust/iterator/reverse_iterator.h>
#include <warpsift/bigint.hpp>

#include "../support/backends.hpp"
#include "../support/random.hpp"

namespace bigint_tests {
namespace {

using namespace test;
namespace big = warpsift::bigint;

template <class Limb>
mpz_class value_of(const Limb* first, std::size_t size) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), size, -1, sizeof(Limb), 0, 0, first);
  return value;
}

enum class filling : std::uint8_t { random, ones, zero, one, runs };

template <class Limb>
std::vector<Limb> number(test::random& dice, std::size_t size, filling kind) {
  if (kind == filling::random) return dice.integers<Limb>(size);
  std::vector<Limb> limbs(size, kind == filling::ones || kind == filling::runs ? static_cast<Limb>(~Limb{0}) : 0);
  if (kind == filling::one && size > 0) limbs[0] = 1;
  for (int gaps = 0; kind == filling::runs && gaps < 4 && size > 0; ++gaps) limbs[dice.below(size)] = 0;
  return limbs;
}

/// Limbs where the back end can read them, after `skip` others and before one that must not change.
template <class B, class Limb>
struct placed_number {
  placed_number(std::vector<Limb> limbs, std::size_t skipped) : skip(static_cast<std::ptrdiff_t>(skipped)) {
    limbs.insert(limbs.begin(), skipped, 77);
    limbs.push_back(77);
    all = B::place(limbs);
  }

  auto begin() { return all.begin() + skip; }
  auto end() { return all.end() - 1; }

  [[nodiscard]] mpz_class value() const {
    const std::vector<Limb> limbs = B::fetch(all);
    CHECK(limbs.back() == 77);
    return value_of(limbs.data() + skip, limbs.size() - 1 - static_cast<std::size_t>(skip));
  }

  std::ptrdiff_t skip;
  decltype(B::place(std::vector<Limb>())) all;
};

template <class B, class Limb>
void check_pair(test::random& dice, std::size_t a_size, std::size_t b_size, filling a_kind, filling b_kind,
                bool with_product) {
  INFO(a_size, " and ", b_size, " limbs of ", sizeof(Limb), ", kinds ", static_cast<int>(a_kind),
       static_cast<int>(b_kind));
  const std::size_t skip = dice.one_in(3) ? 1 : 0;
  placed_number<B, Limb> a(number<Limb>(dice, a_size, a_kind), skip);
  placed_number<B, Limb> b(number<Limb>(dice, b_size, b_kind), skip);
  const mpz_class left = a.value();
  const mpz_class right = b.value();
  const mpz_class modulus = mpz_class(1) << 8 * sizeof(Limb) * std::max(a_size, b_size);
  placed_number<B, Limb> out(std::vector<Limb>(std::max(a_size, b_size), 5), skip);
  const bool carry = big::add(B::policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin());
  CHECK((out.value() + (carry ? modulus : 0) == left + right));
  const bool borrow = big::subtract(B::policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin());
  CHECK((out.value() - (borrow ? modulus : 0) == left - right));
  CHECK(big::compare(B::policy(), a.begin(), a.end(), b.begin(), b.end()) == sgn(mpz_class(left - right)));
  if (!with_product) return;
  placed_number<B, Limb> product(std::vector<Limb>(a_size + b_size, 5), skip);
  big::multiply(B::policy(), a.begin(), a.end(), b.begin(), b.end(), product.begin());
  CHECK((product.value() == left * right));
}

template <class B, class Limb>
void check_small_sizes() {
  constexpr std::size_t per_word = 8 / sizeof(Limb);
  test::random dice(sizeof(Limb));
  const auto size = [&] {
    const std::size_t limbs = per_word * dice.pick<std::size_t>({0, 1, 2, 32, 384, 385, 512, 513, 1024});
    return dice.one_in(2) ? limbs : limbs + dice.below(per_word + 1);
  };
  const auto kind = [&] { return static_cast<filling>(dice.below(5)); };
  for (int round = 0; round < 120; ++round) {
    const std::size_t first = size();
    const std::size_t second = dice.one_in(2) ? first : size();
    const filling first_kind = kind();
    check_pair<B, Limb>(dice, first, second, first_kind, kind(), true);
  }
}

template <class B, class Limb>
void check_batch(std::size_t limbs, std::size_t count) {
  test::random dice(limbs);
  auto a = dice.integers<Limb>(limbs * count);
  auto b = dice.integers<Limb>(limbs * count);
  std::fill_n(a.begin(), limbs, static_cast<Limb>(~Limb{0}));
  std::fill_n(b.begin(), limbs, static_cast<Limb>(~Limb{0}));
  const auto left = B::place(a);
  const auto right = B::place(b);
  auto sums = filled<B, Limb>(a.size(), 5);
  auto carries = filled<B, std::uint8_t>(count, 5);
  auto products = filled<B, Limb>(2 * a.size(), 5);
  big::add_batch(B::policy(), left.begin(), left.end(), right.begin(), limbs, sums.begin(), carries.begin());
  big::multiply_batch(B::policy(), left.begin(), left.end(), right.begin(), limbs, products.begin());
  const auto got_sums = B::fetch(sums);
  const auto got_carries = B::fetch(carries);
  const auto got_products = B::fetch(products);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const mpz_class x = value_of(&a[i * limbs], limbs);
    const mpz_class y = value_of(&b[i * limbs], limbs);
    if (value_of(&got_sums[i * limbs], limbs) + (mpz_class(got_carries[i]) << 8 * sizeof(Limb) * limbs) != x + y)
      ++wrong;
    if (value_of(&got_products[2 * i * limbs], 2 * limbs) != x * y) ++wrong;
  }
  CHECK_MESSAGE(wrong == 0, limbs, " limbs of ", sizeof(Limb));
}

/// (2^n - 1)^2 = 2^2n - 2^(n + 1) + 1 has the largest coefficients of its size.
template <class B>
void check_square_of_ones(std::size_t words) {
  const auto ones = filled<B>(words, ~std::uint64_t{0});
  auto square = filled<B, std::uint64_t>(2 * words, 5);
  big::multiply(B::policy(), ones.begin(), ones.end(), ones.begin(), ones.end(), square.begin());
  std::vector<std::uint64_t> wanted(2 * words, ~std::uint64_t{0});
  std::fill_n(wanted.begin(), words, 0);
  wanted[0] = 1;
  wanted[words] -= 1;
  CHECK_MESSAGE((B::fetch(square) == wanted), words);
}

POLICY_TEST("big integers agree with GMP around every switch of algorithm") {
  check_small_sizes<B, std::uint8_t>();
  check_small_sizes<B, std::uint32_t>();
  check_small_sizes<B, std::uint64_t>();
}

POLICY_TEST("a carry runs through any number of tiles") {
  test::random dice(1);
  for (const std::size_t size : {32'768U, 32'769U, 400'001U}) {
    for (const filling kind : {filling::ones, filling::runs, filling::random, filling::zero}) {
      check_pair<B, std::uint64_t>(dice, size, size, kind, filling::one, false);
      check_pair<B, std::uint64_t>(dice, size, size / 2, kind, kind, false);
    }
  }
  auto counter = filled<B, std::uint8_t>(900'001, 255);
  const auto one = filled<B, std::uint8_t>(1, 1);
  CHECK(big::add(B::policy(), counter.begin(), counter.end(), one.begin(), one.end(), counter.begin()));
  CHECK((B::fetch(counter) == std::vector<std::uint8_t>(900'001, 0)));
}

POLICY_TEST("products are exact on both sides of each transform length") {
  test::random dice(2);
  for (std::size_t words = 1024; words <= 16'384; words *= 2) {
    check_pair<B, std::uint64_t>(dice, words, words, filling::random, filling::random, true);
    check_pair<B, std::uint64_t>(dice, 2 * words - 399, 400, filling::random, filling::ones, true);
    check_square_of_ones<B>(words);
  }
  check_pair<B, std::uint64_t>(dice, 3, 100'000, filling::random, filling::random, true);
}

POLICY_TEST("batches agree with GMP") {
  for (const std::size_t limbs : {1U, 4U, 5U, 8U, 16U, 17U, 33U}) check_batch<B, std::uint64_t>(limbs, 1001);
  for (const std::size_t limbs : {300U, 512U}) check_batch<B, std::uint64_t>(limbs, 21);
  for (const std::size_t limbs : {32U, 35U, 128U, 131U}) check_batch<B, std::uint8_t>(limbs, 70);
}

POLICY_TEST("big integers take iterators that are not contiguous, and refuse what is too large") {
  const auto big_endian = B::place(std::vector<std::uint16_t>{1, 2});
  const auto first = thrust::make_reverse_iterator(big_endian.end());
  auto out = filled<B, std::uint16_t>(4, 5);
  big::multiply(B::policy(), first, first + 2, first, first + 2, out.begin());
  CHECK(B::fetch(out) == std::vector<std::uint16_t>{4, 4, 1, 0});

  auto limbs = filled<B, std::uint64_t>(513, 1);
  const auto* const start = thrust::raw_pointer_cast(limbs.data());
  const auto endless = test::repeating<std::uint64_t>(1);
  CHECK_THROWS_AS(
      big::multiply(B::policy(), endless, endless + (big::max_operand_bits / 64 + 1), start, start, limbs.begin()),
      warpsift::invalid_argument);
  for (const std::size_t size : {0U, 2U, 513U}) {
    CHECK_THROWS_AS(big::multiply_batch(B::policy(), limbs.begin(), limbs.end(), limbs.begin(), size, limbs.begin()),
                    warpsift::invalid_argument);
  }
}

HUGE_TEST("products of millions of words are exact") {
  test::random dice(3);
  for (std::size_t words = 32'768; words <= 1 << 20; words *= 2) {
    check_pair<B, std::uint64_t>(dice, words / 2 + 1, words / 2, filling::random, filling::random, true);
    check_square_of_ones<B>(words);
  }
}

}  // namespace
}  // namespace bigint_tests
