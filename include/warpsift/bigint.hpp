// Exact arithmetic on unsigned numbers of any size.
//
// A number is a little-endian range of limbs: unsigned integers of 8 to 64 bits, the same for all operands of a call.
// It may be empty or have leading zeros. Under `par_nosync`, the forms that return nothing do not wait; with an `arena`
// as the policy's allocator they allocate nothing either. Each throws `invalid_argument` and `cuda_error`.
#pragma once

#include <warpsift/arena.hpp>
#include <warpsift/detail/bigint/host.hpp>
#if WARPSIFT_HAS_DEVICE
#include <warpsift/detail/bigint/device.cuh>
#endif

#include <string>

namespace warpsift {

namespace detail::bigint {

template <class Iterator>
auto input_view(Iterator first, i64 limbs) {
  auto raw = detail::unwrap_input(first, limbs);
  return word_view<decltype(raw)>{raw, limbs};
}

template <class A, class B, class Output>
auto output_view(Output first, i64 limbs) {
  static_assert(sizeof(value_t<A>) == sizeof(value_t<Output>) && sizeof(value_t<B>) == sizeof(value_t<Output>),
                "warpsift: all numbers of a call have limbs of one size");
  auto raw = detail::unwrap(first, limbs);
  return word_view<decltype(raw)>{raw, limbs};
}

template <class A, class B>
operand_words<A, B> operands(const word_view<A>& a, const word_view<B>& b, bool subtracts) {
  return {a, b, subtracts ? ~u64{0} : 0};
}

template <class Policy, class A, class B, class Output, class Carry>
void add_or_subtract(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out, Carry carry,
                     bool subtracts) {
  const auto a = bigint::input_view(a_first, detail::checked_size(a_first, a_last));
  const auto b = bigint::input_view(b_first, detail::checked_size(b_first, b_last));
  bigint::add_into(checked_place_t<Policy>{}, policy, bigint::operands(a, b, subtracts),
                   bigint::output_view<A, B>(out, detail::greater(a.limbs, b.limbs)), detail::unwrap(carry, 1));
}

inline constexpr u64 max_batch_bits = 32768;

/// How many numbers a batch has.
template <class Iterator>
i64 batch_size(Iterator first, Iterator last, std::size_t limbs) {
  const auto size = static_cast<std::size_t>(detail::checked_size(first, last));
  if (limbs == 0 || limbs > max_batch_bits / 8 / sizeof(value_t<Iterator>)) {
    throw invalid_argument("the numbers of a batch have from one limb to " + std::to_string(max_batch_bits) + " bits");
  }
  if (size % limbs != 0) throw invalid_argument("the batch does not hold a whole count of numbers");
  return static_cast<i64>(size / limbs);
}

}  // namespace detail::bigint

namespace bigint {

/// The most bits that an operand of `multiply` may have.
inline constexpr std::uint64_t max_operand_bits = detail::bigint::max_operand_bits;

/// The most bits that each number of a batch may have.
inline constexpr std::uint64_t max_batch_bits = detail::bigint::max_batch_bits;

/// Writes as many limbs of a + b as the longer operand has, and the carry to `*carry`. `out` may be either operand.
template <class Policy, class A, class B, class Output, class Carry>
void add(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out, Carry carry) {
  detail::bigint::add_or_subtract(policy, a_first, a_last, b_first, b_last, out, carry, false);
}

/// Returns the carry.
///
///     const bool carry = warpsift::bigint::add(policy, a.begin(), a.end(), b.begin(), b.end(), sum.begin());
template <class Policy, class A, class B, class Output>
bool add(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out) {
  return detail::bigint::result_of<bool>(detail::checked_place_t<Policy>{}, policy, [&](bool* carry) {
    bigint::add(policy, a_first, a_last, b_first, b_last, out, carry);
  });
}

/// As `add`, for a - b. If b is greater, there is a borrow and the limbs are the difference in two's complement.
template <class Policy, class A, class B, class Output, class Borrow>
void subtract(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out, Borrow borrow) {
  detail::bigint::add_or_subtract(policy, a_first, a_last, b_first, b_last, out, borrow, true);
}

template <class Policy, class A, class B, class Output>
bool subtract(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out) {
  return detail::bigint::result_of<bool>(detail::checked_place_t<Policy>{}, policy, [&](bool* borrow) {
    bigint::subtract(policy, a_first, a_last, b_first, b_last, out, borrow);
  });
}

/// Writes -1, 0 or 1 to `*sign`, as a is less than, equal to or greater than b.
template <class Policy, class A, class B, class Output>
void compare(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output sign) {
  namespace inner = detail::bigint;
  inner::compare_into(detail::checked_place_t<Policy>{}, policy,
                      inner::input_view(a_first, detail::checked_size(a_first, a_last)),
                      inner::input_view(b_first, detail::checked_size(b_first, b_last)), detail::unwrap(sign, 1));
}

template <class Policy, class A, class B>
[[nodiscard]] int compare(const Policy& policy, A a_first, A a_last, B b_first, B b_last) {
  return detail::bigint::result_of<int>(detail::checked_place_t<Policy>{}, policy, [&](int* sign) {
    bigint::compare(policy, a_first, a_last, b_first, b_last, sign);
  });
}

/// Writes a * b, in as many limbs as both operands have together. `out` must not overlap them. A square, with the same
/// range twice, takes two transforms instead of three.
///
///     warpsift::bigint::multiply(thrust::device, a.begin(), a.end(), b.begin(), b.end(), product.begin());
template <class Policy, class A, class B, class Output>
void multiply(const Policy& policy, A a_first, A a_last, B b_first, B b_last, Output out) {
  namespace inner = detail::bigint;
  const auto a = inner::input_view(a_first, detail::checked_size(a_first, a_last));
  const auto b = inner::input_view(b_first, detail::checked_size(b_first, b_last));
  if (static_cast<std::uint64_t>(detail::greater(a.words(), b.words())) > max_operand_bits / 64) {
    throw invalid_argument("an operand has more than the limit of " + std::to_string(max_operand_bits) + " bits");
  }
  inner::multiply_into(detail::checked_place_t<Policy>{}, policy, a, b,
                       inner::output_view<A, B>(out, a.limbs + b.limbs));
}

/// Adds pairs of numbers of `limbs` limbs each, which lie one after another. Sum i has `limbs` limbs and `carries[i]`.
template <class Policy, class A, class B, class Output, class Carries>
void add_batch(const Policy& policy, A a_first, A a_last, B b_first, std::size_t limbs, Output out, Carries carries) {
  namespace inner = detail::bigint;
  const detail::i64 count = inner::batch_size(a_first, a_last, limbs);
  if (count == 0) return;
  const auto size = static_cast<detail::i64>(limbs);
  inner::add_batch(detail::checked_place_t<Policy>{}, policy, count,
                   inner::operands(inner::input_view(a_first, size), inner::input_view(b_first, size), false),
                   inner::output_view<A, B>(out, size), detail::unwrap(carries, count));
}

/// Multiplies such pairs. Each product has `2 * limbs` limbs. A batch is one launch, and needs no scratch.
template <class Policy, class A, class B, class Output>
void multiply_batch(const Policy& policy, A a_first, A a_last, B b_first, std::size_t limbs, Output out) {
  namespace inner = detail::bigint;
  const detail::i64 count = inner::batch_size(a_first, a_last, limbs);
  if (count == 0) return;
  const auto size = static_cast<detail::i64>(limbs);
  inner::multiply_batch(detail::checked_place_t<Policy>{}, policy, count, inner::input_view(a_first, size),
                        inner::input_view(b_first, size), inner::output_view<A, B>(out, 2 * size));
}

/// An `arena` of this size serves any call here on operands of these sizes.
[[nodiscard]] inline std::size_t scratch_bytes(std::size_t a_bytes, std::size_t b_bytes) {
  const auto words = [](std::size_t bytes) { return detail::divide_up(static_cast<detail::i64>(bytes), 8); };
  return 8 * static_cast<std::size_t>(detail::bigint::multiply_scratch_words(words(a_bytes), words(b_bytes))) +
         (a_bytes + b_bytes) / 256 + 16384;
}

}  // namespace bigint
}  // namespace warpsift
