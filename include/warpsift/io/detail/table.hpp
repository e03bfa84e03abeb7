// Splits text into cells, as spreadsheets save them.
#pragma once

#include <warpsift/io/detail/line_cursor.hpp>

#include <vector>

namespace warpsift::io::detail {

struct table_row {
  std::uint64_t line = 0;
  bool may_be_comment = false;  ///< it begins with '#' or ';'
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// Without spaces, tabs and no-break spaces at either end.
inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break = "\xc2\xa0";
  while (!text.empty() && (is_blank(text.front()) || starts_with(text, no_break)))
    text.remove_prefix(is_blank(text.front()) ? 1 : 2);
  while (!text.empty() && (is_blank(text.back()) || ends_with(text, no_break)))
    text.remove_suffix(is_blank(text.back()) ? 1 : 2);
  return text;
}

class table_reader {
 public:
  static constexpr std::size_t max_row_bytes = std::size_t{1} << 20;

  /// The delimiter is the one that the most lines have outside quotes. A tie goes to tab, or else to the first.
  explicit table_reader(line_cursor& input) : input_(input) {
    const std::string_view head = input.pending(buffered_source::capacity / 2);
    if (starts_with(head, "sep=") && head.size() > 5 && is_line_end(head[5])) {  // Excel's own hint
      delimiter_ = head[4];
      input.skip_line();
      return;
    }
    std::size_t most = 0;
    for (const char each : {'\t', ';', ','}) {
      const std::size_t lines = lines_with(head, each);
      const bool earlier = lines > 0 && lines == most && delimiter_ == ';' && head.find(each) < head.find(delimiter_);
      if (lines > most || earlier) delimiter_ = each;
      most = std::max(most, lines);
    }
  }

  /// False at the end. Rows of empty cells are skipped.
  bool read(table_row& row) {
    do {
      while (!input_.at_end() && is_line_end(input_.peek())) input_.end_line();
      if (starts_with(input_.pending(3), byte_order_mark)) input_.take(byte_order_mark.size());
      if (input_.at_end()) return false;
      row = {input_.line(), input_.peek() == '#' || input_.peek() == ';', {}};
      bytes_ = 0;
      row.cells.emplace_back(trimmed(read_cell(row)));
      while (!is_line_end(input_.peek())) {
        next_byte(row);
        row.cells.emplace_back(trimmed(read_cell(row)));
      }
    } while (std::all_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) { return cell.empty(); }));
    return true;
  }

 private:
  static std::size_t lines_with(std::string_view text, char delimiter) {
    std::size_t lines = 0;
    bool quoted = false;
    bool has_content = false;
    bool divided = false;  // a delimiter has followed content; blanks and a comment's mark before it do not count
    bool counted = false;
    for (const char byte : text) {
      if (is_line_end(byte)) {
        quoted = has_content = divided = counted = false;
      } else if (byte == delimiter && !quoted) {
        divided = has_content;
      } else if (!is_blank(byte)) {
        if (divided && !std::exchange(counted, true)) ++lines;
        has_content = true;
        quoted = quoted != (byte == '"');
      }
    }
    return lines;
  }

  char next_byte(const table_row& row) {
    const char byte = input_.peek();
    if (byte == '\0') input_.refuse("this is binary data, not text");
    if (++bytes_ > max_row_bytes)
      input_.refuse_line(row.line, "the row is longer than " + std::to_string(max_row_bytes) + " bytes");
    if (!is_line_end(byte)) {
      input_.take(1);
      return byte;
    }
    if (input_.at_end()) input_.refuse_line(row.line, "a quote is not closed");
    input_.end_line();
    return '\n';
  }

  std::string read_cell(const table_row& row) {
    std::string cell;
    while (input_.peek() == ' ') next_byte(row);
    for (bool first = true; input_.peek() == '"'; first = false) {  // a quote that is doubled stands for itself
      next_byte(row);
      if (!first) cell += '"';
      for (char byte = next_byte(row); byte != '"'; byte = next_byte(row)) cell += byte;
    }
    while (input_.peek() != delimiter_ && !is_line_end(input_.peek())) cell += next_byte(row);
    return cell;
  }

  line_cursor& input_;
  char delimiter_ = '\n';
  std::size_t bytes_ = 0;
};

}  // namespace warpsift::io::detail
