// How a histogram sorts its samples, and what it does with the counts that are there.
#pragma once

#include <warpsift/error.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

namespace warpsift {

enum class counting : std::uint8_t {
  replace,  ///< overwrite the counters
  add,      ///< add to them
};

inline constexpr std::uint64_t max_bin_count = std::uint64_t{1} << 31;

/// `count` bins of equal width over `[lower, upper)`. A sample x is in bin
/// `floor((x - lower) * count / (upper - lower))`, computed without rounding. NaN and samples outside are not counted.
///
///     const warpsift::even_bins tenths(10, 0.0, 1.0);
///     const warpsift::even_bins signs(2, -32768, 32768);    // the bounds may be of a wider type than the samples
///     const warpsift::even_bins<std::uint64_t> coarse(1024);  // every value of an integer type
template <class Level>
class even_bins {
  static_assert(std::is_arithmetic_v<Level> && sizeof(Level) <= 8, "warpsift: bounds are numbers of up to 64 bits");

 public:
  /// Throws `invalid_argument` unless there are 1 to `max_bin_count` bins and the bounds are finite and ascend.
  even_bins(std::uint64_t count, Level lower, Level upper) : count_(count), lower_(lower), upper_(upper) {
    if (count == 0 || count > max_bin_count) {
      throw invalid_argument("a histogram has 1 to " + std::to_string(max_bin_count) + " bins");
    }
    if (!std::isfinite(static_cast<double>(lower)) || !std::isfinite(static_cast<double>(upper)) || lower >= upper) {
      throw invalid_argument("the bins' bounds must be finite, and the lower one less than the upper");
    }
  }

  explicit even_bins(std::uint64_t count)
      : even_bins(count, std::numeric_limits<Level>::min(), std::numeric_limits<Level>::max()) {
    static_assert(std::is_integral_v<Level>, "warpsift: bins of floats need bounds");
    whole_range_ = true;
  }

  [[nodiscard]] std::uint64_t count() const noexcept { return count_; }
  [[nodiscard]] Level lower() const noexcept { return lower_; }
  [[nodiscard]] Level upper() const noexcept { return upper_; }

  /// Whether `upper()` itself is inside.
  [[nodiscard]] bool whole_range() const noexcept { return whole_range_; }

 private:
  std::uint64_t count_;
  Level lower_;
  Level upper_;
  bool whole_range_ = false;
};

}  // namespace warpsift
