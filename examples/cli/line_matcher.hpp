// Finds the lines that hold a pattern within k edits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "open_stream.hpp"
#include "symbols.hpp"

namespace cli {

/// Bytes `begin..end`.
struct span {
  std::size_t begin;
  std::size_t end;
};

struct matching_line {
  span bytes;  ///< in the text, without the LF
  std::vector<span>
      matches;  ///< in the line: apart and in order; of two that overlap the cheaper, then the earlier and longer
};

/// Cutting a text into lines costs more than searching it. So the text is searched whole, which can only add matches,
/// and then the lines that had one are searched each alone.
class line_matcher {
 public:
  line_matcher(const job& settings, const std::string& pattern, int max_cost, bool ignore_case, bool wants_matches);
  line_matcher(const line_matcher&) = delete;
  line_matcher& operator=(const line_matcher&) = delete;
  ~line_matcher() = default;

  /// `text` is whole lines, each ending in LF. The result lasts until the next call.
  const std::vector<matching_line>& find(std::string_view text);

 private:
  struct match {
    span symbols;
    int cost;
  };

  struct candidate {
    span symbols;
    bool holds = false;
    std::vector<match> matches;
  };

  [[nodiscard]] warpsift::pattern_set patterns_of(const std::string& pattern, int max_cost, bool ignore_case);
  void note_line_of(std::size_t position);
  static std::vector<span> apart(std::vector<match>& matches, std::string_view line);

  symbol_map map_;
  std::string room_;
  std::string_view symbols_;
  std::vector<candidate> candidates_;
  std::uint64_t lines_before_ = 0;  ///< that the second search has seen
  std::vector<matching_line> lines_;
  stream whole_;
  stream by_line_;
};

}  // namespace cli
