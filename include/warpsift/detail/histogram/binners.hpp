// From a sample to its bin, exactly. A binner returns `count` for a sample that is in no bin.
#pragma once

#include <warpsift/bins.hpp>
#include <warpsift/detail/base/floating.hpp>
#include <warpsift/detail/base/iterator.hpp>

#include <cmath>

namespace warpsift::detail::histogram {

struct byte_binner {
  static constexpr u32 count = 256;

  template <class Byte>
  WARPSIFT_HOST_DEVICE u32 operator()(Byte sample) const {
    return static_cast<u8>(sample);
  }
};

/// Multiplies by `count / width` in fixed point, rounded up. The error is below `offset / 2^fraction bits`, and a
/// product is at least `1 / width` short of the next integer, so twice the width's bits in the fraction are exact.
template <class Sample, bool Wide>
struct integer_binner {
  using word = std::conditional_t<Wide, u64, u32>;

  u32 count;
  Sample first;  ///< the samples that are inside
  Sample last;
  word lower;
  u32 whole;
  u64 fraction_high;
  u64 fraction_low;

  WARPSIFT_HOST_DEVICE u32 operator()(Sample sample) const {
    const word offset = static_cast<word>(sample) - lower;  // NOLINT(bugprone-signed-char-misuse)
    u32 bin = static_cast<u32>(offset) * whole;
    if constexpr (Wide) {
      bin += static_cast<u32>((u128{offset} * fraction_high + (u128{offset} * fraction_low >> 64)) >> 64);
    } else {
      bin += static_cast<u32>((offset * (fraction_high >> 32) + (offset * (fraction_high & ~u32{0}) >> 32)) >> 32);
    }
    return sample >= first && sample <= last ? bin : count;
  }
};

template <class Level>
u128 width_of(const even_bins<Level>& bins) {
  return static_cast<u128>(i128{bins.upper()} - bins.lower() + (bins.whole_range() ? 1 : 0));
}

template <class Sample, bool Wide, class Level>
integer_binner<Sample, Wide> integer_binner_for(const even_bins<Level>& bins) {
  using limits = std::numeric_limits<Sample>;
  const u128 width = histogram::width_of(bins);
  const auto first = detail::greater<i128>(bins.lower(), limits::min());
  const auto last = detail::lesser<i128>(bins.lower() + static_cast<i128>(width) - 1, limits::max());
  const u128 rest = bins.count() % width << 64;
  const u128 below = rest % width << 64;
  const u128 fraction = (rest / width << 64) + below / width + (Wide ? 1 : u128{1} << 64);
  return {static_cast<u32>(bins.count()),
          first <= last ? static_cast<Sample>(first) : limits::max(),
          first <= last ? static_cast<Sample>(last) : limits::min(),
          static_cast<typename integer_binner<Sample, Wide>::word>(bins.lower()),
          static_cast<u32>(bins.count() / width),
          static_cast<u64>(fraction >> 64),
          static_cast<u64>(fraction)};
}

/// Estimates the bin in doubles, and settles a sample that lies near an edge in integers.
struct float_binner {
  u32 count;
  double lower;
  double upper;
  double shrink;  ///< a power of two that keeps the estimate clear of overflow and underflow
  double scale;
  double doubt;  ///< more than the estimate's error

  float_binner(u64 bins, double from, double to)
      : count(static_cast<u32>(bins)),
        lower(from),
        upper(to),
        shrink(std::ldexp(1.0, detail::clamped(-std::ilogb(detail::greater(-from, to)), -1000, 1000))),
        scale(count / (to * shrink - from * shrink)),
        doubt(std::ldexp(count, -49)) {}

  WARPSIFT_HOST_DEVICE u32 operator()(double sample) const {
    if (!(sample >= lower && sample < upper)) return count;  // NOLINT(readability-simplify-boolean-expr): NaN
    const double estimate = (sample * shrink - lower * shrink) * scale;
    const auto bin = static_cast<u32>(estimate + doubt);
    return bin == 0 || estimate - doubt >= bin || reaches_edge(sample, bin) ? bin : bin - 1;
  }

 private:
  struct term {
    i128 value;
    int position;

    WARPSIFT_HOST_DEVICE term(double real, i64 times)
        : value(i128{float_parts<double>(real).mantissa()} * times),
          position(static_cast<int>(float_parts<double>(real).position())) {}

    /// The sum on the coarser term's scale, rounded down, which keeps it on its side of zero.
    [[nodiscard]] WARPSIFT_HOST_DEVICE term plus(term coarser) const {
      coarser.value += value >> detail::lesser(coarser.position - position, 127);
      return coarser;
    }
  };

  /// Whether `sample * count >= lower * (count - edge) + upper * edge`.
  [[nodiscard]] WARPSIFT_HOST_DEVICE __attribute__((noinline)) bool reaches_edge(double sample, u32 edge) const {
    term a(sample, count);
    term b(lower, i64{edge} - count);
    term c(upper, -i64{edge});
    order(a, b);
    order(b, c);
    order(a, b);
    return a.plus(b).plus(c).value >= 0;
  }

  WARPSIFT_HOST_DEVICE static void order(term& finer, term& coarser) {
    if (finer.position <= coarser.position) return;
    const term held = finer;
    finer = coarser;
    coarser = held;
  }
};

/// Calls `work(binner)` with the cheapest binner that is exact.
template <class Sample, class Level, class Work>
void with_binner(const even_bins<Level>& bins, const Work& work) {
  static_assert(std::is_arithmetic_v<Sample> && sizeof(Sample) <= 8, "warpsift: samples are numbers of up to 64 bits");
  if constexpr (std::is_floating_point_v<Sample>) {
    const auto lower = static_cast<double>(bins.lower());
    const double upper = static_cast<double>(bins.upper()) + (bins.whole_range() ? 1 : 0);
    if constexpr (std::is_integral_v<Level>) {
      if (static_cast<i128>(lower) != bins.lower() ||
          static_cast<u128>(static_cast<i128>(upper) - bins.lower()) != histogram::width_of(bins)) {
        throw invalid_argument("the bins' bounds have more digits than a double; give them as doubles");
      }
    }
    work(float_binner(bins.count(), lower, upper));
  } else {
    static_assert(std::is_integral_v<Level>, "warpsift: integer samples need integer bounds");
    if constexpr (sizeof(Sample) > 1) {  // bytes are counted first and sorted into bins after
      if (histogram::width_of(bins) <= u128{1} << 32) {
        work(histogram::integer_binner_for<Sample, false>(bins));
        return;
      }
    }
    work(histogram::integer_binner_for<Sample, true>(bins));
  }
}

}  // namespace warpsift::detail::histogram
