// Guesses where a sequence file can be cut so that its pieces parse alone. Parsing the piece before proves the guess.
#pragma once

#include <warpsift/io/detail/sequence_parser.hpp>

namespace warpsift::io::detail {

enum class cut_kind : std::uint8_t {
  clean,       ///< before a line of FASTA or a record of FASTQ
  in_letters,  ///< inside a very long line, which has to be one of FASTA letters
  blind,       ///< anywhere; the piece cannot be parsed alone
};

struct cut {
  std::size_t back;  ///< from the end of the piece
  cut_kind kind;
};

/// Where the first line that begins after `at` does so, or `npos`.
inline std::size_t next_line(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_line_end(text[at])) ++at;
  while (at < text.size() && is_line_end(text[at])) ++at;
  return at < text.size() ? at : std::string_view::npos;
}

inline std::size_t clean_cut(std::string_view text, sequence_format format) {
  std::size_t line = next_line(text, 0);
  if (format == sequence_format::fasta) return line;
  // A line of qualities may begin with '@' too, but then the next but one is a line of letters.
  for (; line != std::string_view::npos; line = next_line(text, line)) {
    if (text[line] != '@') continue;
    const std::size_t third = next_line(text, next_line(text, line));
    if (third != std::string_view::npos && text[third] == '+') break;
  }
  return line;
}

/// `tail(count)` gives the last bytes of a piece of `size`. The cut leaves at least half of it.
template <class Tail>
cut find_cut(std::size_t size, sequence_format format, const Tail& tail) {
  const std::size_t farthest = format == sequence_format::fasta ? std::min<std::size_t>(size / 2, 32 << 10) : size / 2;
  for (std::size_t count = 2048;; count *= 4) {
    const std::string_view text = tail(std::min(count, farthest));
    if (const std::size_t at = clean_cut(text, format); at != std::string_view::npos)
      return {text.size() - at, cut_kind::clean};
    if (count < farthest) continue;
    const bool letter = format == sequence_format::fasta && text.back() >= 'A' && text.back() <= 'z';
    return {1, letter ? cut_kind::in_letters : cut_kind::blind};
  }
}

}  // namespace warpsift::io::detail
