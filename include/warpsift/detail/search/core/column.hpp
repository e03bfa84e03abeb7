// Columns of the edit-distance matrix as bit vectors (Myers 1999), for whole patterns.
#pragma once

#include <warpsift/detail/search/core/query.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {

/// What one step tells about a word's cells.
template <class Word>
struct word_step {
  Word level;        ///< cells that cost the same as their upper left neighbour
  Word across_plus;  ///< cells that cost one more than their left neighbour
  int carry;         ///< the bottom cell minus its left neighbour
};

/// Moves one word to the next column. `plus` and `minus` mark the cells that cost one more and one less than the
/// cell above; `carry` comes from the word above.
template <class Word>
WARPSIFT_HOST_DEVICE word_step<Word> advance_word(Word& plus, Word& minus, Word matches, int carry) {
  constexpr int top = 8 * sizeof(Word) - 1;
  const Word falls_above = carry < 0 ? 1 : 0;
  const Word rises_above = carry > 0 ? 1 : 0;
  const Word seeds = matches | falls_above;
  const Word level = (((seeds & plus) + plus) ^ plus) | seeds | minus;
  const Word across_plus = minus | ~(level | plus);
  const Word across_minus = plus & level;
  const Word above_plus = across_plus << 1 | rises_above;
  plus = across_minus << 1 | falls_above | ~(level | above_plus);
  minus = level & above_plus;
  return {level, across_plus, static_cast<int>(across_plus >> top) - static_cast<int>(across_minus >> top)};
}

/// The `plus` bits of a word before any text: row i costs i.
WARPSIFT_HOST_DEVICE inline u64 first_column(const query& pattern, int word) {
  return word == 0 ? ~u64{0} << pattern.spare_bits() : ~u64{0};
}

/// The column of a pattern that fits in a `Word`, in registers.
template <class Word>
class short_column {
 public:
  static constexpr bool is_short = true;

  WARPSIFT_HOST_DEVICE explicit short_column(const query& pattern)
      : plus_(last_rows(first_column(pattern, 0))), cost_(pattern.length) {}

  WARPSIFT_HOST_DEVICE void advance(const u64* matches) {
    cost_ += search::advance_word(plus_, minus_, last_rows(*matches), 0).carry;
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE int cost() const { return cost_; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE static bool hopeless() { return false; }

 private:
  WARPSIFT_HOST_DEVICE static Word last_rows(u64 rows) {
    return static_cast<Word>(rows >> (word_bits - 8 * sizeof(Word)));
  }

  Word plus_;
  Word minus_ = 0;
  int cost_;
};

/// The column of a longer pattern. Only the words `first_..last_` are computed: those below cost more than k
/// (Ukkonen's cut-off), and those above cannot reach the last row in the columns that are left.
class long_column {
 public:
  static constexpr bool is_short = false;

  [[nodiscard]] WARPSIFT_HOST_DEVICE static i64 workspace_words(int pattern_words) { return 2 * i64{pattern_words}; }

  /// `columns` is the most that `advance` will be called.
  WARPSIFT_HOST_DEVICE long_column(const query& pattern, int max_cost, i64 columns, workspace memory)
      : plus_(memory),
        minus_(memory.from(pattern.words)),
        top_bit_(i64{pattern.words} * word_bits - 1 - columns - max_cost),
        words_(pattern.words),
        max_cost_(max_cost),
        bottom_cost_(word_bits - pattern.spare_bits()) {
    plus_[0] = first_column(pattern, 0);
    minus_[0] = 0;
  }

  WARPSIFT_HOST_DEVICE void advance(const u64* matches) {
    while (bottom_cost_ <= max_cost_ && last_ + 1 < words_ && !hopeless()) {
      ++last_;
      plus_[last_] = ~u64{0};
      minus_[last_] = 0;
      bottom_cost_ += word_bits;
    }
    if (++top_bit_ >= i64{first_ + 1} * word_bits) ++first_;
    if (hopeless()) return;
    int carry = first_ == 0 ? 0 : 1;  // a dropped word counts as rising, which can only overestimate
    for (int word = first_; word <= last_; ++word) {
      carry = advance_word(plus_[word], minus_[word], matches[word], carry).carry;
    }
    bottom_cost_ += carry;
    while (last_ > first_ && bottom_cost_ - ::cuda::std::popcount(plus_[last_]) > max_cost_) {
      bottom_cost_ += ::cuda::std::popcount(minus_[last_]) - ::cuda::std::popcount(plus_[last_]);
      --last_;
    }
  }

  /// Exact up to k, and more than k otherwise.
  [[nodiscard]] WARPSIFT_HOST_DEVICE int cost() const {
    return last_ + 1 == words_ && !hopeless() ? bottom_cost_ : max_cost_ + 1;
  }

  /// Whether every cost that is still to come exceeds k.
  [[nodiscard]] WARPSIFT_HOST_DEVICE bool hopeless() const { return first_ > last_; }

 private:
  workspace plus_;
  workspace minus_;
  i64 top_bit_;  ///< the highest row that can still reach the last one
  int words_;
  int max_cost_;
  int bottom_cost_;  ///< of the bottom cell of word `last_`
  int first_ = 0;
  int last_ = 0;
};

}  // namespace warpsift::detail::search
