// warpsift::histogram, under every policy. GMP's rationals say which bin is right.
#include <gmpxx.h>
#include <thrust/iterator/reverse_iterator.h>
#include <warpsift/histogram.hpp>

#include <cmath>
#include <limits>

#include "../support/backends.hpp"
#include "../support/random.hpp"

namespace histogram_tests {
namespace {

using namespace test;
using warpsift::even_bins;
using counts = std::vector<std::uint64_t>;

template <class T>
mpq_class rational(T value) {
  return mpq_class(
      +static_cast<std::conditional_t<std::is_floating_point_v<T>, double,
                                      std::conditional_t<std::is_signed_v<T>, long, unsigned long>>>(value));
}

template <class T, class Level>
counts expected_counts(const std::vector<T>& samples, const even_bins<Level>& bins) {
  counts wanted(bins.count());
  const mpq_class lower = rational(bins.lower());
  const mpq_class width = (rational(bins.upper()) + (bins.whole_range() ? 1 : 0) - lower) / bins.count();
  for (const T sample : samples) {
    if (!std::isfinite(static_cast<double>(sample)) || rational(sample) < lower) continue;
    const mpz_class bin((rational(sample) - lower) / width);
    if (bin < bins.count()) ++wanted[bin.get_ui()];
  }
  return wanted;
}

template <class B, class T, class Level>
counts counted(const std::vector<T>& samples, const even_bins<Level>& bins) {
  const auto placed = B::place(samples);
  auto out = filled<B, std::uint64_t>(bins.count(), 99);
  warpsift::histogram(B::policy(), placed.begin(), placed.end(), bins, out.begin());
  return B::fetch(out);
}

/// Samples on both sides of edges, and anywhere.
template <class B, class T, class Level>
void check_edges(test::random& dice, const even_bins<Level>& bins) {
  std::vector<T> samples{std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max(), 0};
  const auto lower = static_cast<long double>(bins.lower());
  const long double step = (static_cast<long double>(bins.upper()) - lower) / static_cast<long double>(bins.count());
  for (int i = 0; i < 150; ++i) {
    const long double edge = lower + step * static_cast<long double>(dice.below(bins.count() + 1));
    const auto near = static_cast<T>(std::clamp<long double>(edge, samples[0], samples[1]));
    if constexpr (std::is_floating_point_v<T>) {
      samples.insert(samples.end(), {near, std::nextafter(near, samples[0]), std::nextafter(near, samples[1])});
    } else {
      for (std::uint64_t shift = 0; shift < 5; ++shift)
        samples.push_back(static_cast<T>(static_cast<std::uint64_t>(near) + shift - 2));
      samples.push_back(static_cast<T>(dice.bits()));
    }
  }
  CAPTURE(bins.count());
  CAPTURE(bins.lower());
  CAPTURE(bins.upper());
  CHECK((counted<B>(samples, bins) == expected_counts(samples, bins)));
}

template <class B, class T>
void check_integer_edges() {
  test::random dice(sizeof(T));
  for (int round = 0; round < 30; ++round) {
    const auto count = dice.pick<std::uint64_t>({1, 3, 7, 256, 1000, 70'001});
    const auto lower = static_cast<std::int64_t>(dice.bits()) >> (2 + dice.below(62));
    const auto width = static_cast<std::int64_t>(dice.bits() >> (2 + dice.below(62)));
    check_edges<B, T>(dice, even_bins(count, lower, lower + width + 1));
    if (round < 5) check_edges<B, T>(dice, even_bins<T>(count));
  }
}

template <class B, class Counter>
void check_counter() {
  const auto bytes = filled<B>(200'003, '\x7f');
  auto out = filled<B, Counter>(256, 5);
  warpsift::histogram(B::policy(), bytes.begin(), bytes.end(), out.begin(), warpsift::counting::add);
  std::vector<Counter> wanted(256, 5);
  wanted[127] = static_cast<Counter>(200'008);
  CHECK(B::fetch(out) == wanted);
}

POLICY_TEST("histogram gives the answers that others get wrong") {
  CHECK(counted<B, std::int8_t>({-2, -1, 0, 1}, even_bins(4, -2, 2)) == counts{1, 1, 1, 1});
  CHECK(counted<B, std::int16_t>({-30000, 30000}, even_bins<std::int16_t>(2)) == counts{1, 1});
  CHECK(counted<B, std::int16_t>({-30000, 30000}, even_bins(2, -32768, 32768)) == counts{1, 1});
  CHECK(counted<B, int>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, even_bins(3, 0, 10)) == counts{4, 3, 3});
}

POLICY_TEST("histogram counts bytes of any size, alignment and distribution") {
  test::random dice(1);
  for (const std::size_t size : awkward_sizes) {
    for (const std::size_t distinct : {1U, 4U, 10U, 11U, 256U}) {
      const std::size_t skip = dice.below(17);
      std::vector<signed char> bytes(skip + size);
      counts wanted(256);
      for (std::size_t i = skip; i < bytes.size(); ++i) {
        const std::size_t value = (dice.one_in(20'000) ? dice.bits() : 250 + 37 * dice.below(distinct)) % 256;
        bytes[i] = static_cast<signed char>(value);
        ++wanted[value];
      }
      const auto placed = B::place(bytes);
      auto out = filled<B, std::uint64_t>(256, 99);
      warpsift::histogram(B::policy(), placed.begin() + static_cast<std::ptrdiff_t>(skip), placed.end(), out.begin());
      CHECK_MESSAGE((B::fetch(out) == wanted), size, " bytes of ", distinct);
    }
  }
}

POLICY_TEST("histogram adds to counters of any integer type, which wrap") {
  check_counter<B, std::uint8_t>();
  check_counter<B, std::int16_t>();
  check_counter<B, int>();
  check_counter<B, long long>();
}

POLICY_TEST("histogram's edges are exact for integers") {
  check_integer_edges<B, std::int8_t>();
  check_integer_edges<B, std::int16_t>();
  check_integer_edges<B, int>();
  check_integer_edges<B, std::int64_t>();
  check_integer_edges<B, std::uint64_t>();
}

POLICY_TEST("histogram's edges are exact for floats") {
  constexpr double largest = std::numeric_limits<double>::max();
  test::random dice(2);
  const std::vector<std::pair<double, double>> ranges{{0, 1},
                                                      {-0.1, 0.7},
                                                      {-3, 3},
                                                      {1e15, 1e15 + 3},
                                                      {-largest, largest},
                                                      {0, 2e-322},
                                                      {-1e-300, 1.5e300},
                                                      {1e-44, 1e-38},
                                                      {1, std::nextafter(1.0, 2.0)}};
  for (const auto& [lower, upper] : ranges) {
    for (const std::uint64_t count : {1U, 3U, 10U, 4096U, 100'003U}) {
      check_edges<B, double>(dice, even_bins(count, lower, upper));
      check_edges<B, float>(dice, even_bins(count, lower, upper));
    }
  }
  constexpr float infinity = std::numeric_limits<float>::infinity();
  CHECK(counted<B, float>({std::nanf(""), infinity, -infinity, -0.0F, 1, 2, -1e-45F}, even_bins(2, 0, 2)) ==
        counts{1, 1});
}

POLICY_TEST("histogram takes millions of samples in few bins and in very many") {
  test::random dice(3);
  for (const std::uint64_t count : {5U, 3000U, 40'000U, 65'536U, 200'000U, 1'000'000U}) {
    std::vector<int> samples(1'500'001);
    counts wanted(count);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::size_t value = i < 300'000 ? 4 : dice.below(2 * count + 9);
      samples[i] = static_cast<int>(value);
      if (value / 2 < count) ++wanted[value / 2];
    }
    CHECK_MESSAGE((counted<B>(samples, even_bins(count, 0, static_cast<int>(2 * count))) == wanted), count);
  }
}

POLICY_TEST("histogram counts each record apart") {
  test::random dice(4);
  for (const std::size_t size : {0U, 50U, 100'000U, 2'000'000U}) {
    const auto bytes = dice.integers<std::uint8_t>(size);
    const auto offsets = dice.offsets(size);
    const auto placed = B::place(bytes);
    const auto wide = B::place(std::vector<int>(bytes.begin(), bytes.end()));
    const auto bounds = B::place(offsets);
    const warpsift::records division(bounds.begin(), bounds.end());
    for (const std::size_t count : {256U, 100U, 2000U}) {
      counts wanted((offsets.size() - 1) * count);
      for (std::size_t record = 0; record + 1 < offsets.size(); ++record) {
        for (auto at = bytes.begin() + offsets[record]; at != bytes.begin() + offsets[record + 1]; ++at) {
          if (*at < count) wanted[record * count + *at] += 2;
        }
      }
      auto out = filled<B, std::uint64_t>(wanted.size(), 99);
      for (const auto how : {warpsift::counting::replace, warpsift::counting::add}) {
        if (count == 256) {
          warpsift::histogram(B::policy(), placed.begin(), placed.end(), division, out.begin(), how);
        } else {
          warpsift::histogram(B::policy(), wide.begin(), wide.end(), division,
                              even_bins(count, 0, static_cast<int>(count)), out.begin(), how);
        }
      }
      CHECK_MESSAGE((B::fetch(out) == wanted), size, " samples in ", count);
    }
  }
}

POLICY_TEST("histogram takes iterators that are not contiguous") {
  const auto bytes = B::place(std::string(70'000, '\1') + "\2");
  auto out = filled<B, int>(256, 1);
  warpsift::histogram(B::policy(), thrust::make_reverse_iterator(bytes.end()),
                      thrust::make_reverse_iterator(bytes.begin()), thrust::make_reverse_iterator(out.end()),
                      warpsift::counting::add);
  std::vector<int> wanted(256, 1);
  wanted[254] = 70'001;
  wanted[253] = 2;
  CHECK(B::fetch(out) == wanted);
}

POLICY_TEST("histogram refuses bad bins and offsets") {
  CHECK_THROWS_AS(even_bins(0, 0, 1), warpsift::invalid_argument);
  CHECK_THROWS_AS(even_bins(warpsift::max_bin_count + 1, 0, 1), warpsift::invalid_argument);
  CHECK_THROWS_AS(even_bins(2, 1, 1), warpsift::invalid_argument);
  CHECK_THROWS_AS(even_bins(2, 0.0, std::nan("")), warpsift::invalid_argument);
  CHECK_THROWS_AS(even_bins(2, 0.0, std::numeric_limits<double>::infinity()), warpsift::invalid_argument);
  CHECK_THROWS_AS((counted<B, float>({1}, even_bins<std::int64_t>(2, 0, (std::int64_t{1} << 60) + 1))),
                  warpsift::invalid_argument);
  const auto bytes = filled<B, std::uint8_t>(8, 0);
  const auto bounds = B::place(std::vector<std::int64_t>{0, 9, 8});
  auto out = filled<B, std::uint64_t>(512, 0);
  CHECK_THROWS_AS(warpsift::histogram(B::policy(), bytes.begin(), bytes.end(),
                                      warpsift::records(bounds.begin(), bounds.end()), out.begin()),
                  warpsift::invalid_argument);
}

HUGE_TEST("histogram counts past 2^32") {
  const auto bytes = filled<B, std::uint8_t>(past_32_bits, 200);
  auto out = filled<B, std::uint64_t>(512, 0);
  warpsift::histogram(B::policy(), bytes.begin(), bytes.end(), out.begin());
  CHECK(B::fetch(out)[200] == past_32_bits);
  const auto bounds = B::place(std::vector<std::int64_t>{0, past_32_bits - 7, past_32_bits});
  warpsift::histogram(B::policy(), bytes.begin(), bytes.end(), warpsift::records(bounds.begin(), bounds.end()),
                      out.begin());
  CHECK(B::fetch(out)[200] == past_32_bits - 7);
  CHECK(B::fetch(out)[456] == 7);
}

}  // namespace
}  // namespace histogram_tests
