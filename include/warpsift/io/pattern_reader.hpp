// Reads a file of patterns.
#pragma once

#include <warpsift/io/detail/pattern_columns.hpp>
#include <warpsift/io/named_patterns.hpp>
#include <warpsift/io/sequence_reader.hpp>

#include <string>
#include <vector>

namespace warpsift::io {

namespace detail {

/// Adds patterns to a set, and blames a bad one on its line.
class pattern_collector {
 public:
  pattern_collector(line_cursor& input, named_patterns& into) : input_(input), into_(into) {}

  void begin_record(std::string_view id) { begin_at(id, input_.line()); }

  void begin_at(std::string_view name, std::uint64_t line) {
    finish();
    if (name.size() > max_id_length)
      input_.refuse_line(line, "the name is longer than " + std::to_string(max_id_length) + " bytes");
    name_ = name;
    line_ = line;
  }

  void append(const char* first, const char* last) {
    letters_.append(first, last);
    if (letters_.size() > 2 * max_pattern_length) {
      input_.refuse_line(line_, "the pattern is longer than the limit of " + std::to_string(max_pattern_length));
    }
  }

  void finish() {
    if (line_ == 0) return;
    if (into_.patterns.alphabet() == alphabet::dna) letters_ = typed_pattern(letters_);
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

/// Takes the first word of a line for a name, unless it is more likely the start of a sequence typed in groups.
inline void split_at_blank(table_row& row, alphabet letters) {
  const std::string line = row.cells[0];
  const std::size_t blank = line.find(' ');
  if (row.cells.size() != 1 || row.may_be_comment || blank == std::string::npos) return;
  const std::string first = typed_pattern(line.substr(0, blank));
  const auto rest = trimmed(std::string_view(line).substr(blank));
  const bool plain = 6 * plain_bases_in(first) >= 5 * first.size();
  const bool numbered = first.find_first_of("0123456789_") != std::string::npos;
  const bool in_groups = rest.find(' ') != std::string_view::npos || rest.size() < 2 * first.size();
  if (letters != alphabet::dna || (!plain && (numbered || !in_groups)))
    row.cells = {line.substr(0, blank), std::string(rest)};
}

inline void read_table(line_cursor& input, alphabet letters, pattern_collector& collector) {
  constexpr std::size_t sample_rows = 100;
  table_reader table(input);
  const auto read = [&](table_row& row) {
    if (!table.read(row)) return false;
    split_at_blank(row, letters);
    return true;
  };
  std::vector<table_row> sample;
  std::size_t certain = 0;
  for (table_row row; certain < sample_rows && sample.size() < 100 * sample_rows && read(row); sample.push_back(row))
    certain += row.may_be_comment ? 0U : 1U;
  const pattern_columns columns(sample, letters, input);
  const auto add = [&](const table_row& row) {
    const bool alone = row.cells.size() == 1 && columns.pattern == 1;
    const std::string_view cell = row.cell(columns.pattern);
    if (alone) input.refuse_line(row.line, "the row has one cell, but others have a name and a sequence");
    collector.begin_at(row.cell(columns.name), row.line);
    collector.append(cell.data(), cell.data() + cell.size());
  };
  for (const table_row& row : sample) add(row);
  for (table_row row; read(row);) {
    if (!columns.is_comment(row)) add(row);
  }
}

/// Whether the first line that is no comment begins a record of FASTA or FASTQ.
inline bool holds_records(std::string_view head) {
  std::size_t line = head.find_first_not_of(" \t");
  while (line < head.size() && (is_comment(head[line]) || is_line_end(head[line]) || is_blank(head[line]))) {
    line = is_comment(head[line]) ? next_line(head, line) : line + 1;
  }
  return line < head.size() && (head[line] == '>' || (head[line] == '@' && head.find("\n+") != head.find("\r+")));
}

}  // namespace detail

/// Reads FASTA, FASTQ, one pattern a line, or a table of names and patterns as a spreadsheet saves it. DNA goes through
/// `typed_pattern`. A pattern without a name is its own. Throws `io_error` or `format_error`.
inline named_patterns read_patterns(const std::string& path, alphabet letters) {
  detail::line_cursor input(detail::decoded(std::make_unique<detail::file_source>(path)));
  named_patterns result{pattern_set(letters), {}};
  detail::pattern_collector collector(input, result);
  if (detail::starts_with(input.pending(3), detail::byte_order_mark)) input.take(3);
  detail::refuse_other_formats(input);
  if (detail::holds_records(input.pending(detail::buffered_source::capacity / 2))) {
    detail::sequence_parser<detail::pattern_collector>(input, collector).parse(detail::find_format(input));
  } else {
    detail::read_table(input, letters, collector);
  }
  collector.finish();
  if (result.patterns.empty()) throw format_error(input.name() + ": the file holds no pattern");
  return result;
}

}  // namespace warpsift::io
