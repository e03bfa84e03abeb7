// Turns UTF-8 into a byte for each character, so that the search's fast path for bytes counts edits in characters.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace cli {

/// ASCII stays as it is, the pattern's other characters get a byte each, and all the rest share one.
/// A byte that is not valid UTF-8 is a character of its own.
class symbol_map {
 public:
  /// With `ignore_case`, letters beyond ASCII are folded here, and the search must fold the others.
  symbol_map(std::string_view pattern, bool ignore_case);

  /// `text` itself if it is all ASCII, and otherwise a view of `room`.
  std::string_view symbols_of(std::string_view text, std::string& room) const;

  /// The byte position `count` characters after `from`.
  static std::size_t skip(std::string_view text, std::size_t from, std::size_t count);

 private:
  [[nodiscard]] char32_t folded(char32_t character) const;

  bool ignore_case_;
  std::unordered_map<char32_t, char> known_;
};

}  // namespace cli
