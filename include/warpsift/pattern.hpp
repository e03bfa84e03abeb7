// The patterns of a search.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/detail/base/iterator.hpp>
#include <warpsift/error.hpp>

#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace warpsift {

inline constexpr std::size_t max_pattern_length = 16384;
inline constexpr std::size_t max_pattern_count = std::size_t{1} << 24;

namespace detail {

template <class Pattern>
inline constexpr bool is_string = std::is_convertible_v<Pattern, std::string_view>;

template <class Pattern, class = void>
inline constexpr bool is_pattern = is_string<Pattern>;
template <class Pattern>
inline constexpr bool is_pattern<Pattern, std::void_t<decltype(std::begin(std::declval<Pattern>()))>> = true;

/// An array of `char` ends at its first NUL, if it has one.
template <class String>
std::string_view string_in(const String& string) {
  if constexpr (std::is_array_v<String>) {
    const std::string_view all(string, std::size(string));
    return all.substr(0, all.find('\0'));
  } else {
    return string;
  }
}

template <class Symbols>
void check_iupac(const Symbols& symbols, const std::string& whole) {
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const auto letter = static_cast<char>(symbols[i]);
    if (bases_of(letter) != 0) continue;
    const bool printable = letter >= ' ' && letter <= '~';
    std::string message =
        printable ? std::string("'") + letter + "'" : "byte " + std::to_string(static_cast<u8>(letter));
    message += " at position " + std::to_string(i + 1) + " of the " + whole + " is not an IUPAC code";
    throw invalid_argument(message);
  }
}

}  // namespace detail

/// One or more patterns over one alphabet, checked as they are added. A hit names its pattern by index.
///
///     warpsift::pattern_set primers(warpsift::alphabet::dna, {"GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT"});
///     warpsift::pattern_set phrase(warpsift::alphabet::text);
///     phrase.add(token_ids.begin(), token_ids.end());
///
/// All patterns, and the texts they are searched in, must have elements of the same size.
class pattern_set {
 public:
  explicit pattern_set(warpsift::alphabet letters) : alphabet_(letters) {}

  pattern_set(warpsift::alphabet letters, std::string_view pattern) : alphabet_(letters) { add(pattern); }

  pattern_set(warpsift::alphabet letters, std::initializer_list<std::string_view> patterns) : alphabet_(letters) {
    for (const std::string_view pattern : patterns) add(pattern);
  }

  /// From a container of patterns, such as `std::vector<std::string>` or `std::vector<std::u32string>`.
  template <class Patterns,
            // NOLINTNEXTLINE(modernize-avoid-c-arrays): the caller's container may be one
            class = std::enable_if_t<detail::is_pattern<decltype(*std::begin(std::declval<const Patterns&>()))>>>
  pattern_set(warpsift::alphabet letters, const Patterns& patterns) : alphabet_(letters) {
    for (const auto& pattern : patterns) {
      if constexpr (detail::is_string<decltype(pattern)>) {
        add(detail::string_in(pattern));
      } else {
        add(std::begin(pattern), std::end(pattern));
      }
    }
  }

  void add(std::string_view pattern) { add(pattern.begin(), pattern.end()); }

  /// Adds a pattern of integers in host memory. If it throws `invalid_argument`, the set is unchanged.
  template <class Iterator>
  void add(Iterator first, Iterator last) {
    using symbol = detail::value_t<Iterator>;
    static_assert(std::is_integral_v<symbol> || std::is_enum_v<symbol>, "warpsift: patterns are made of integers");
    check_shape(static_cast<std::size_t>(detail::checked_size(first, last)), sizeof(symbol));
    std::vector<std::uint64_t> symbols;
    for (; first != last; ++first) symbols.push_back(detail::as_unsigned<symbol>(*first));
    if (alphabet_ == warpsift::alphabet::dna) detail::check_iupac(symbols, "pattern");
    patterns_.push_back(std::move(symbols));
    symbol_size_ = sizeof(symbol);
  }

  [[nodiscard]] warpsift::alphabet alphabet() const noexcept { return alphabet_; }
  [[nodiscard]] std::size_t size() const noexcept { return patterns_.size(); }
  [[nodiscard]] bool empty() const noexcept { return patterns_.empty(); }

  /// The size in bytes of the patterns' elements; zero while the set is empty.
  [[nodiscard]] std::size_t symbol_size() const noexcept { return symbol_size_; }

  /// The symbols of a pattern, as unsigned numbers.
  [[nodiscard]] const std::vector<std::uint64_t>& operator[](std::size_t index) const { return patterns_[index]; }

 private:
  void check_shape(std::size_t length, std::size_t symbol_size) const {
    if (length == 0) throw invalid_argument("the pattern is empty");
    if (length > max_pattern_length) {
      throw invalid_argument("the pattern has " + std::to_string(length) + " symbols; the limit is " +
                             std::to_string(max_pattern_length));
    }
    if (size() == max_pattern_count) {
      throw invalid_argument("too many patterns; the limit is " + std::to_string(max_pattern_count));
    }
    if (alphabet_ == warpsift::alphabet::dna && symbol_size != 1) {
      throw invalid_argument("the dna alphabet is made of bytes; use alphabet::text for wider elements");
    }
    if (!empty() && symbol_size != symbol_size_) {
      throw invalid_argument("all patterns of a set must have elements of the same size");
    }
  }

  warpsift::alphabet alphabet_;
  std::size_t symbol_size_ = 0;
  std::vector<std::vector<std::uint64_t>> patterns_;
};

}  // namespace warpsift
