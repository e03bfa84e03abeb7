// What a search looks for and how much it says about each hit.
#pragma once

#include <warpsift/records.hpp>

#include <cstdint>

namespace warpsift {

/// Which end positions within `max_cost` are hits.
enum class report : std::uint8_t {
  minima,  ///< the last position of each valley's bottom: one hit a match
  all,     ///< every one
  best,    ///< of a record's minima over all patterns and strands, those of the lowest cost
};

/// Which strands of DNA are searched. Other alphabets have only the forward one.
enum class strands : std::uint8_t { both, forward };

/// Later releases add members at the end, with defaults that keep today's results.
struct search_options {
  /// k: the most edits that a hit may have. It must be less than the length of every pattern.
  int max_cost = 0;
  warpsift::report report = warpsift::report::minima;
  warpsift::strands strands = warpsift::strands::both;
  /// Without traceback a hit has no CIGAR and covers only the text symbol at which its alignment ends. So `end` is
  /// exact on the plus strand and `start` on the minus strand.
  bool traceback = true;
};

}  // namespace warpsift
