// DNA as people type it and vendors print it.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace warpsift::io {

namespace detail {

/// Vendors write RNA as rGrArU, and its 2'-O-methyl form as mGmAmU. A lone r or m is an IUPAC code in lower case.
inline void strip_sugar_marks(std::string& text) {
  const auto is_mark = [&](std::size_t at) {
    return (text[at] == 'r' || text[at] == 'm') &&
           std::string_view("ACGTU").find(text[at + 1]) != std::string_view::npos;
  };
  bool marked = false;
  for (std::size_t at = 0; at + 6 <= text.size(); ++at)
    marked = marked || (is_mark(at) && is_mark(at + 2) && is_mark(at + 4));
  std::string bare;
  for (std::size_t at = 0; marked && at < text.size(); ++at) {
    if (!is_mark(at)) bare += text[at];
  }
  if (marked) text = bare;
}

}  // namespace detail

/// The letters alone, from 5' to 3': `5'-AGA GTT TGA-3'` and `3'-AGT TTG AGA-5'` both give `AGAGTTTGA`.
/// Anything else, such as a modification, stays, for `pattern_set` to refuse.
inline std::string typed_pattern(std::string_view typed) {
  std::string text;
  const auto skip = [&](std::initializer_list<std::string_view> marks) {
    const auto* const found = std::find_if(marks.begin(), marks.end(),
                                           [&](std::string_view mark) { return typed.substr(0, mark.size()) == mark; });
    if (found != marks.end()) typed.remove_prefix(found->size());
    return found != marks.end();
  };
  while (!typed.empty()) {
    if (skip({" ", "\t", "\u00a0", "\u2009", "\u202f", "\u200b", "\xa0"})) continue;
    if (skip({"\u2032", "\u2019", "\u2018", "\u00b4", "\u02b9", "`", "\x92"})) {
      text += '\'';
    } else if (skip({"\u2010", "\u2011", "\u2013", "\u2014", "\u2212", "\x96"})) {
      text += '-';
    } else {
      text += typed.front();
      typed.remove_prefix(1);
    }
  }
  detail::strip_sugar_marks(text);
  std::string_view letters = text;
  const auto strip = [&](std::string_view start, std::string_view end) {
    const bool starts = letters.substr(0, 2) == start;
    if (starts) letters.remove_prefix(letters.substr(2, 1) == "-" ? 3 : 2);
    const bool ends = letters.size() >= 2 && letters.substr(letters.size() - 2) == end;
    if (ends) letters.remove_suffix(letters.size() >= 3 && letters[letters.size() - 3] == '-' ? 3 : 2);
    return starts || ends;
  };
  if (!strip("5'", "3'") && strip("3'", "5'")) return {letters.rbegin(), letters.rend()};
  return std::string(letters);
}

}  // namespace warpsift::io
