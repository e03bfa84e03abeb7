// Works out which columns of a table hold the patterns and their names, and whether its first row is a header.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/io/detail/table.hpp>
#include <warpsift/io/typed_pattern.hpp>

#include <initializer_list>

namespace warpsift::io::detail {

class pattern_columns {
 public:
  /// `rows` are the first of the table. Comments are taken out of them, and so is a header.
  pattern_columns(std::vector<table_row>& rows, alphabet letters, const line_cursor& input)
      : dna_(letters == alphabet::dna) {
    const auto is_remark = [&](const table_row& row) { return is_comment(row); };
    rows.erase(std::remove_if(rows.begin(), rows.end(), is_remark), rows.end());
    if (rows.empty()) return;
    const std::vector<std::size_t> filled = sequence_columns(rows);
    auto header_row = rows.begin();
    for (auto row = rows.begin(); dna_ && row + 1 != rows.end() && !has_sequence(*row, filled);
         ++row) {  // a title may stand above the header
      if (titled_as_patterns(row[1], filled).empty() || has_sequence(row[1], filled)) continue;
      header_row = row + 1;
    }
    rows.erase(rows.begin(), header_row);
    const std::vector<std::size_t> titled = titled_as_patterns(rows.front(), filled);
    const table_row& first = rows.front();
    const std::vector<std::size_t>& choices = titled.empty() ? filled : titled;
    if (choices.size() > 1) {
      input.refuse_line(
          first.line,
          "columns " + std::to_string(choices[0] + 1) + " and " + std::to_string(choices[1] + 1) +
              " both hold sequences; head only the one to search for 'sequence', or give each sequence a row");
    }
    pattern = choices.empty() ? std::min<std::size_t>(rows.back().cells.size() - 1, 1) : choices.front();
    const bool alone = first.cells.size() == 1;
    const bool header = !titled.empty() || (!alone && !filled.empty() && likeness(first.cell(pattern)) < 0.7 &&
                                            !first.cell(pattern).empty() && !is_dna(first.cell(pattern)));
    name = pattern == 0 ? 1 : 0;
    if (!header) return;
    const auto named = columns_titled(first, {"name", "id"}, [&](std::size_t column) { return column != pattern; });
    if (!named.empty()) name = named.front();
    if (named.empty() && pattern == 0 && first.cells.size() > 1 && !titled.empty())
      name = ~std::size_t{0};  // its title says that it is no name
    rows.erase(rows.begin());
  }

  /// A row that begins as a comment does is still a pattern's if a later cell is a sequence: a name may be `#1`, or
  /// empty.
  [[nodiscard]] bool is_comment(const table_row& row) const {
    const auto is_sequence = [&](const std::string& cell) {
      return dna_ ? cell.size() >= 4 && likeness(cell) >= 0.7 : !cell.empty() && cell.find(' ') == std::string::npos;
    };
    return row.may_be_comment && std::none_of(row.cells.begin() + 1, row.cells.end(), is_sequence);
  }

  std::size_t pattern = 0;
  std::size_t name = 1;

 private:
  static bool has_sequence(const table_row& row, const std::vector<std::size_t>& columns) {
    return std::any_of(columns.begin(), columns.end(),
                       [&](std::size_t column) { return likeness(row.cell(column)) >= 0.7; });
  }

  static std::vector<std::size_t> titled_as_patterns(const table_row& row, const std::vector<std::size_t>& filled) {
    const auto allowed = [&](std::size_t column) {
      return filled.empty() || std::count(filled.begin(), filled.end(), column) > 0;
    };
    std::vector<std::size_t> titled = columns_titled(row, {"sequence", "seq"}, allowed);
    if (!titled.empty()) return titled;
    return columns_titled(row, {"pattern", "primer",  "guide", "barcode", "spacer",  "protospacer", "oligo",
                                "probe",   "adapter", "index", "tag",     "motif",   "target",      "dna",
                                "rna",     "grna",    "sgrna", "crrna",   "peptide", "protein"},
                          allowed);
  }

  static bool is_dna(std::string_view cell) {
    const std::string letters = typed_pattern(cell);
    return !letters.empty() &&
           std::all_of(letters.begin(), letters.end(), [](char letter) { return bases_of(letter) != 0; });
  }

  /// The share of a cell that is A, C, G, T, U or N.
  static double likeness(std::string_view cell) {
    const std::string letters = typed_pattern(cell);
    const auto plain = std::count_if(letters.begin(), letters.end(), [](char letter) {
      return std::string_view("ACGTUNacgtun").find(letter) != std::string_view::npos;
    });
    return letters.empty() ? 0 : static_cast<double>(plain) / static_cast<double>(letters.size());
  }

  /// The columns that mostly hold DNA. A name or a PAM may read as DNA too, but is far shorter.
  [[nodiscard]] std::vector<std::size_t> sequence_columns(const std::vector<table_row>& rows) const {
    std::vector<std::size_t> counts;
    std::vector<std::size_t> lengths;
    for (const table_row& row : rows) {
      counts.resize(std::max(counts.size(), row.cells.size()));
      lengths.resize(counts.size());
      for (std::size_t column = 0; dna_ && column < row.cells.size(); ++column) {
        if (!is_dna(row.cells[column]) && likeness(row.cells[column]) < 0.7) continue;
        ++counts[column];
        lengths[column] += typed_pattern(row.cells[column]).size();
      }
    }
    const auto longest = static_cast<std::size_t>(std::max_element(lengths.begin(), lengths.end()) - lengths.begin());
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < counts.size(); ++column) {
      const bool rival = 2 * counts[column] >= counts[longest] && lengths[column] >= 8 * counts[column];
      if (counts[column] > 0 && (column == longest || rival)) columns.push_back(column);
    }
    return columns;
  }

  /// The columns whose title has one of the words, and nothing that looks like a sequence.
  template <class Allowed>
  static std::vector<std::size_t> columns_titled(const table_row& row, std::initializer_list<std::string_view> words,
                                                 const Allowed& allowed) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      std::string title = " ";
      for (const char byte : row.cells[column])
        title += (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' ? static_cast<char>(byte | 0x20) : ' ';
      title += ' ';
      const bool spelled =
          row.cells[column].find_first_not_of("ACGTUacgtu ") == std::string::npos && row.cells.size() == 1;
      const auto has = [&](std::string_view word) {
        const std::string whole = " " + std::string(word);
        const bool only = title == whole + " " || title == whole + "s ";
        const bool among =
            title.find(whole + " ") != std::string::npos || title.find(whole + "s ") != std::string::npos;
        return only || (among && !is_dna(row.cells[column]));
      };
      if (!spelled && allowed(column) && std::any_of(words.begin(), words.end(), has)) columns.push_back(column);
    }
    return columns;
  }

  bool dna_;
};

}  // namespace warpsift::io::detail
