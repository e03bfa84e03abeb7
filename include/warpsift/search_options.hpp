// What a search looks for and how much it says about each hit.
#pragma once

#include <warpsift/records.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace warpsift {

/// Which end positions within `max_cost` are hits.
enum class report : std::uint8_t {
  minima,  ///< the last position of each valley's bottom: one hit a match
  all,     ///< every one
  best,    ///< of a record's minima over all patterns and strands, those of the lowest cost
};

/// Which strands of DNA are searched. Other alphabets have only the forward one.
enum class strands : std::uint8_t { both, forward };

enum class metric : std::uint8_t {
  edit,     ///< substitutions, insertions and deletions
  hamming,  ///< substitutions only; every end within `max_cost` is a hit
};

/// Which side of the pattern a PAM is on.
enum class pam_side : std::uint8_t { three_prime, five_prime };

inline constexpr std::size_t max_pam_length = 32;

/// What an ambiguous letter in a DNA text, such as N, matches.
enum class text_ambiguity : std::uint8_t {
  mismatch,  ///< only a pattern letter that allows all of its bases
  match,     ///< any pattern letter that shares a base with it
};

/// How the text is scanned. Every engine gives the same hits. One that cannot serve a pattern leaves it to another.
enum class engine : std::uint8_t {
  automatic,  ///< whichever should be fastest for the patterns, k and the size of the text
  single,     ///< bit-parallel, a pattern at a time
  sliced,     ///< bit-sliced, a pattern in each bit of a word or vector
  seeds,      ///< looks short words of the text up in a table of all patterns' pieces and their neighbours
  diagonals,  ///< Baeza-Yates and Navarro's automaton: slow, and a cross-check
};

/// Later releases add members at the end, with defaults that keep today's results.
struct search_options {
  /// k: the most edits that a hit may have. It must be less than the length of every pattern.
  int max_cost = 0;
  warpsift::report report = warpsift::report::minima;
  warpsift::strands strands = warpsift::strands::both;
  /// Without traceback a hit has no CIGAR and covers only the last text symbol of its alignment, and its PAM. So `end`
  /// is exact on the plus strand and `start` on the minus strand; with a 5' PAM it is the other way round.
  bool traceback = true;
  warpsift::metric metric = warpsift::metric::edit;
  /// IUPAC letters that must stand next to the pattern, with no edit. Every end within `max_cost` that has them is
  /// then a hit, which covers the PAM too.
  std::string pam = {};  // NOLINT(readability-redundant-member-init): spares users a warning about missing members
  warpsift::pam_side pam_side = warpsift::pam_side::three_prime;
  warpsift::text_ambiguity text_ambiguity = warpsift::text_ambiguity::mismatch;
  /// With `text_ambiguity::match`, a hit is dropped if more than this share of its text letters are N.
  double max_n_fraction = 0.2;
  warpsift::engine engine = warpsift::engine::automatic;
};

}  // namespace warpsift
