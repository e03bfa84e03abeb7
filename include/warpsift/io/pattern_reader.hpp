// Reads a file of patterns.
#pragma once

#include <warpsift/io/sequence_reader.hpp>
#include <warpsift/pattern.hpp>

#include <string>
#include <vector>

namespace warpsift::io {

/// Patterns with a name for each.
struct named_patterns {
  pattern_set patterns;
  std::vector<std::string> names;
};

namespace detail {

/// Adds patterns to a set, and blames a bad one on its line.
class pattern_collector {
 public:
  pattern_collector(line_cursor& input, named_patterns& into) : input_(input), into_(into) {}

  void begin_record(std::string_view id) {
    finish();
    name_ = id;
    line_ = input_.line();
  }

  void append(const char* first, const char* last) {
    letters_.append(first, last);
    if (letters_.size() > max_pattern_length) {
      input_.refuse_line(line_, "the pattern is longer than the limit of " + std::to_string(max_pattern_length));
    }
  }

  void finish() {
    if (line_ == 0) return;
    try {
      into_.patterns.add(letters_);
    } catch (const invalid_argument& cause) {
      input_.refuse_line(line_, cause.what());
    }
    into_.names.push_back(name_.empty() ? letters_ : name_);
    letters_.clear();
    line_ = 0;
  }

 private:
  line_cursor& input_;
  named_patterns& into_;
  std::string name_;
  std::string letters_;
  std::uint64_t line_ = 0;  ///< where the current pattern begins; zero if there is none
};

}  // namespace detail

/// Reads FASTA, FASTQ or one pattern a line, where a pattern is its own name. Throws `io_error` or `format_error`.
inline named_patterns read_patterns(const std::string& path, alphabet letters) {
  detail::line_cursor input(detail::decoded(std::make_unique<detail::file_source>(path)));
  named_patterns result{pattern_set(letters), {}};
  detail::pattern_collector collector(input, result);
  detail::skip_to_content(input);
  detail::refuse_other_formats(input);
  if (input.peek() == '>' || input.peek() == '@') {
    detail::sequence_parser<detail::pattern_collector>(input, collector).parse(detail::find_format(input));
  }
  for (std::string line; !input.at_end(); detail::skip_to_content(input)) {
    collector.begin_record({});
    input.read_line(line, 2 * max_pattern_length);
    const bool whole = line.size() < 2 * max_pattern_length;
    while (whole && detail::is_blank(line.back())) line.pop_back();
    collector.append(line.data(), line.data() + line.size());
  }
  collector.finish();
  if (result.patterns.empty()) throw format_error(input.name() + ": the file holds no pattern");
  return result;
}

}  // namespace warpsift::io
