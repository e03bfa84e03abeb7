// A product, written once for both back ends. A `Runner` has these members:
//
//     allocate(words)                  scratch that lasts as long as the runner
//     for_each(count, work)            work(i) for each i
//     transform(pass)                  the pass on each of its tiles
//     add(words, source, carry, out)   the sum of what `source` gives
#pragma once

#include <warpsift/detail/bigint/schoolbook.hpp>
#include <warpsift/detail/bigint/transform.hpp>

#include <vector>

namespace warpsift::detail::bigint {

inline constexpr u64 max_operand_bits = u64{1} << 34;

// A coefficient adds at most one product of two digits for each digit of an operand, and must stay below the prime.
static_assert(u128{max_operand_bits / digit_bits} * 0xffff * 0xffff < field::prime);
// The product's digits must fit the longest transform, whose order divides p - 1.
static_assert(2 * max_operand_bits / digit_bits <= u64{1} << 32);

/// Up to this many words in the shorter operand, the schoolbook product is faster.
inline constexpr i64 schoolbook_words = 384;

inline int transform_bits(i64 product_words) {
  int bits = tile_bits;
  while (i64{1} << bits < 4 * product_words) ++bits;
  return bits;
}

inline i64 multiply_scratch_words(i64 a_words, i64 b_words) {
  if (detail::lesser(a_words, b_words) <= schoolbook_words) return 3 * (a_words + b_words);
  return i64{5} << (transform_bits(a_words + b_words) - 1);
}

template <class A, class B>
struct make_column {
  A a;
  B b;
  column* columns;

  WARPSIFT_HOST_DEVICE void operator()(i64 place) const {
    columns[place] = bigint::column_of(a, a.words(), b, b.words(), place);
  }
};

/// The forward passes. All but the last take rows of at least 16 adjacent values.
inline std::vector<transform_pass> passes_for(int length_bits, const u64* roots) {
  constexpr int most_levels = tile_bits - 4;
  const int upper = length_bits - tile_bits;
  std::vector<transform_pass> passes;
  for (int level = 0, left = (upper + most_levels - 1) / most_levels; left > 0; --left) {
    passes.push_back({nullptr, roots, length_bits, level, (upper - level) / left, true, false, nullptr, 0});
    level += passes.back().levels;
  }
  passes.push_back({nullptr, roots, length_bits, upper, tile_bits, true, false, nullptr, 0});
  return passes;
}

template <class A, class B>
bool same_number([[maybe_unused]] const word_view<A>& a, [[maybe_unused]] const word_view<B>& b) {
  if constexpr (std::is_same_v<A, B> && std::is_pointer_v<A>) {
    return a.first == b.first && a.limbs == b.limbs;
  } else {
    return false;
  }
}

template <class Runner, class A, class B, class Output>
void multiply(Runner& runner, const word_view<A>& a, const word_view<B>& b, const word_view<Output>& out) {
  if (detail::lesser(a.words(), b.words()) <= schoolbook_words) {
    auto* columns = reinterpret_cast<column*>(runner.allocate(3 * out.words()));
    runner.for_each(out.words(), make_column<word_view<A>, word_view<B>>{a, b, columns});
    runner.add(out.words(), overlapping_words<column_values>{{columns}, out.words()}, false, out);
    return;
  }
  const int bits = transform_bits(out.words());
  const i64 length = i64{1} << bits;
  const bool square = bigint::same_number(a, b);
  u64* roots = runner.allocate(length / 2 + (square ? 1 : 2) * length);
  u64* values = roots + length / 2;
  u64* factors = square ? nullptr : values + length;
  for (const bool first_round : {true, false}) {
    const make_roots work{roots, length / 2, first_round};
    runner.for_each(work.items(), work);
  }
  std::vector<transform_pass> passes = passes_for(bits, roots);
  const auto run_forward = [&](const auto& number, u64* to) {
    runner.for_each(length, spread_digits<std::decay_t<decltype(number)>>{number, to});
    for (transform_pass& pass : passes) {
      pass.values = to;
      runner.transform(pass);
    }
  };
  if (!square) run_forward(b, factors);
  passes.back().backward = true;
  passes.back().factors = factors;
  passes.back().scale = field::prime - ((field::prime - 1) >> bits);  // 1 / length
  run_forward(a, values);
  for (auto pass = passes.rbegin() + 1; pass != passes.rend(); ++pass) {
    std::swap(pass->forward, pass->backward);
    runner.transform(*pass);
  }
  runner.add(out.words(), overlapping_words<coefficient_values>{{values, length}, out.words()}, false, out);
}

}  // namespace warpsift::detail::bigint
