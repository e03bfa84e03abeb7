// Computes the Fibonacci number F(2^24) by doubling, and checks its lowest word by adding 2^24 times.
#include <thrust/device_vector.h>
#include <warpsift/bigint.hpp>

#include <iostream>

namespace {

using number = thrust::device_vector<std::uint64_t>;

number trimmed(number limbs) {
  while (limbs.size() > 1 && limbs.back() == 0) limbs.pop_back();
  return limbs;
}

number plus(const number& a, const number& b) {
  number sum(std::max(a.size(), b.size()) + 1);
  sum.back() = warpsift::bigint::add(thrust::device, a.begin(), a.end(), b.begin(), b.end(), sum.begin()) ? 1 : 0;
  return trimmed(std::move(sum));
}

number times(const number& a, const number& b) {
  number product(a.size() + b.size());
  warpsift::bigint::multiply(thrust::device, a.begin(), a.end(), b.begin(), b.end(), product.begin());
  return trimmed(std::move(product));
}

}  // namespace

int main() try {
  constexpr int doublings = 24;
  number before(1, 0);  // F(n - 1) and F(n), from n = 1
  number current(1, 1);
  for (int i = 0; i < doublings; ++i) {
    number doubled = times(current, plus(current, plus(before, before)));
    before = plus(times(before, before), times(current, current));
    current = std::move(doubled);
  }

  std::uint64_t low_before = 0;
  std::uint64_t low = 1;
  for (int n = 1; n < 1 << doublings; ++n) low_before = std::exchange(low, low + low_before);
  std::cout << "F(2^24) has " << current.size() << " words, and the lowest is "
            << (current[0] == low ? "right" : "wrong") << '\n';
  return current[0] == low ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
