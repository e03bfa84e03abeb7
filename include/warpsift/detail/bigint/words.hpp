// Sees a range of limbs of any size as 64-bit words, and carries between words.
#pragma once

#include <warpsift/detail/base/floating.hpp>
#include <warpsift/detail/base/iterator.hpp>

#include <type_traits>

namespace warpsift::detail::bigint {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "warpsift: big integers need a little-endian machine");

using aliased_word __attribute__((may_alias)) = u64;

/// Words beyond the limbs read as zero and are not written.
template <class Iterator>
struct word_view {
  using limb = value_t<Iterator>;
  static_assert(std::is_unsigned_v<limb> && sizeof(limb) <= 8 && !std::is_same_v<limb, bool>,
                "warpsift: limbs are unsigned integers of 8 to 64 bits");
  static constexpr int limb_bits = 8 * sizeof(limb);
  static constexpr i64 per_word = 64 / limb_bits;

  Iterator first;
  i64 limbs;

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 words() const { return divide_up(limbs, per_word); }

  /// Number `index` of a batch.
  WARPSIFT_CALLS_USER_CODE
  [[nodiscard]] WARPSIFT_HOST_DEVICE word_view nth(i64 index) const { return {first + index * limbs, limbs}; }

  /// The bits of a word that belong to a limb.
  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 mask(i64 word) const {
    const i64 left = limbs - word * per_word;
    return left >= per_word ? ~u64{0} : (u64{1} << detail::greater<i64>(left, 0) * limb_bits) - 1;
  }

  /// How many words from the first can be reached through `direct()`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 direct_words() const {
    if constexpr (std::is_pointer_v<Iterator>) {
      return per_word == 1 || reinterpret_cast<std::uintptr_t>(first) % sizeof(u64) == 0 ? limbs / per_word : 0;
    } else {
      return 0;
    }
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE aliased_word* direct() const {
    if constexpr (std::is_pointer_v<Iterator>) {
      return reinterpret_cast<aliased_word*>(const_cast<limb*>(first));
    } else {
      return nullptr;
    }
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 operator[](i64 word) const {
    if (word < direct_words()) return direct()[word];
    u64 value = 0;
    for (i64 i = 0; i < per_word && word * per_word + i < limbs; ++i) {
      value |= u64{detail::element(first, word * per_word + i)} << i * limb_bits;
    }
    return value;
  }

  WARPSIFT_HOST_DEVICE void set(i64 word, u64 value) const {
    if (word < direct_words()) {
      direct()[word] = value;
      return;
    }
    for (i64 i = 0; i < per_word && word * per_word + i < limbs; ++i) {
      detail::store(first, word * per_word + i, static_cast<limb>(value >> i * limb_bits));
    }
  }
};

/// The two words that an adder adds at one place.
struct addends {
  u64 a;
  u64 b;

  [[nodiscard]] WARPSIFT_HOST_DEVICE u64 sum() const { return a + b; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool generates() const { return a + b < a; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool propagates() const { return a + b == ~u64{0}; }
};

/// a + b, or a + ~b for a difference. Bits beyond the longer operand propagate, so its carry comes out at the top.
template <class A, class B>
struct operand_words {
  word_view<A> a;
  word_view<B> b;
  u64 flip;  ///< all ones for a difference

  /// How many words from the first `plain` may be asked for. It has no branch, so its loads overlap.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 plain_words() const {
    return detail::lesser(a.direct_words(), b.direct_words());
  }
  [[nodiscard]] WARPSIFT_HOST_DEVICE addends plain(i64 word) const {
    return {a.direct()[word], b.direct()[word] ^ flip};
  }

  WARPSIFT_HOST_DEVICE addends operator()(i64 word) const {
    const u64 used = a.mask(word) | b.mask(word);
    return {a[word] | ~used, (b[word] ^ flip) & used};
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE operand_words nth(i64 index) const { return {a.nth(index), b.nth(index), flip}; }
};

/// The sum of `values(i) * 2^(64 i)`, for values of 128 bits.
template <class Values>
struct overlapping_words {
  Values values;
  i64 count;

  [[nodiscard]] WARPSIFT_HOST_DEVICE static i64 plain_words() { return 0; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE addends plain(i64 word) const { return (*this)(word); }

  WARPSIFT_HOST_DEVICE addends operator()(i64 word) const {
    if (word >= count) return {0, 0};
    return {static_cast<u64>(values(word)), word == 0 ? 0 : static_cast<u64>(values(word - 1) >> 64)};
  }
};

/// Bit i is the carry into place i, and bit `places` the carry out, for up to 32 places. The adder does the scan.
WARPSIFT_HOST_DEVICE inline u64 carries_of(u32 generate, u32 propagate, bool carry_in) {
  return (u64{generate | propagate} + generate + (carry_in ? 1 : 0)) ^ propagate;
}

}  // namespace warpsift::detail::bigint
