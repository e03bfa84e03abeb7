// Works out which columns of a table hold the patterns and their names, and where its header is.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/io/detail/table.hpp>
#include <warpsift/io/typed_pattern.hpp>

#include <array>

namespace warpsift::io::detail {

inline bool is_dna(std::string_view cell) {
  const std::string letters = typed_pattern(cell);
  return !letters.empty() &&
         std::all_of(letters.begin(), letters.end(), [](char letter) { return bases_of(letter) != 0; });
}

inline std::size_t plain_bases_in(std::string_view letters) {
  return static_cast<std::size_t>(std::count_if(letters.begin(), letters.end(), [](char letter) {
    return std::string_view("ACGTUNacgtun").find(letter) != std::string_view::npos;
  }));
}

/// A cell's words in lower case, each between blanks.
inline std::string words_of(std::string_view cell) {
  std::string words = " ";
  for (const char byte : cell) {
    const auto lower = static_cast<char>(byte | 0x20);
    if (lower >= 'a' && lower <= 'z')
      words += lower;
    else if (words.back() != ' ')
      words += ' ';
  }
  return words.back() == ' ' ? words : words + ' ';
}

class pattern_columns {
 public:
  /// `rows` are the first of the table. Comments, the header and a title above it are taken out of them.
  pattern_columns(std::vector<table_row>& rows, alphabet letters, const line_cursor& input)
      : dna_(letters == alphabet::dna) {
    filled_ = sequence_columns(rows);
    const auto is_remark = [&](const table_row& row) {
      return is_comment(row) && (row.cells.size() == 1 || best_titles(row).empty());
    };
    rows.erase(std::remove_if(rows.begin(), rows.end(), is_remark), rows.end());
    if (rows.empty()) return;
    const auto data = filled_.empty() ? rows.begin() + 1
                                      : std::find_if(rows.begin(), rows.end(),
                                                     [&](const table_row& row) { return has_sequence(row); });
    auto header = rows.end();
    for (auto row = rows.begin(); row != data; ++row) header = best_titles(*row).empty() ? header : row;
    const std::vector<std::size_t> choices = header == rows.end() ? filled_ : best_titles(*header);
    if (choices.size() > 1 || (choices.empty() && rows.back().cells.size() > 2)) {
      const std::string cause = choices.empty() ? "it is not clear which column holds the sequences"
                                                : "columns " + std::to_string(choices[0] + 1) + " and " +
                                                      std::to_string(choices[1] + 1) + " both hold sequences";
      input.refuse_line(rows.front().line,
                        cause + "; head only the one to search for 'sequence', or give each sequence a row");
    }
    pattern = choices.empty() ? rows.back().cells.size() - 1 : choices.front();
    name = pattern == 0 ? 1 : 0;
    // A header in words that are not known here has a word where the sequences are.
    const bool foreign = dna_ && data == rows.begin() + 1 && rows.front().cells.size() > 1 && !filled_.empty() &&
                         !rows.front().cell(pattern).empty();
    if (header == rows.end() && foreign) header = rows.begin();
    if (header != rows.end()) read_header(*header, input);
    if (header != rows.end()) rows.erase(rows.begin(), header + 1);
    rows.erase(std::remove_if(rows.begin(), rows.end(), [&](const table_row& row) { return is_comment(row); }),
               rows.end());
  }

  /// A row that begins as a comment does is still a pattern's if its name is empty or like `#1`.
  [[nodiscard]] bool is_comment(const table_row& row) const {
    const std::string_view first = row.cell(0);
    const bool numbered = first.size() > 1 && first[1] >= '0' && first[1] <= '9';
    const bool names_a_pattern =
        (first.empty() || numbered) && row.cells.size() > 1 && (filled_.empty() || has_sequence(row));
    return row.may_be_comment && !names_a_pattern;
  }

  std::size_t pattern = 0;
  std::size_t name = 1;

 private:
  /// 3 for the title "sequence", 2 for one with that word, 1 for another that speaks of patterns, and otherwise 0.
  static int title_rank(std::string_view cell, bool among_others) {
    static constexpr std::array<std::string_view, 23> titles{
        "sequence", "seq",   "pattern", "primer", "guide",   "barcode", "spacer", "protospacer",
        "oligo",    "probe", "adapter", "index",  "tag",     "motif",   "target", "dna",
        "rna",      "grna",  "sgrna",   "crrna",  "peptide", "protein", "epitope"};
    const std::string words = words_of(cell);
    if (words.find(" name ") != std::string::npos || words.find(" id ") != std::string::npos) return 0;
    if (cell.find_first_not_of("ACGTU") == std::string_view::npos) return 0;
    for (std::size_t i = 0; i < titles.size(); ++i) {
      for (const char* ending : {" ", "s "}) {
        const std::string word = std::string(" ").append(titles[i]).append(ending);
        const bool only = words == word && cell.size() + 2 == word.size();
        if (only || (among_others && words.find(word) != std::string::npos))
          return i < 2 ? 2 + static_cast<int>(only) : 1;
      }
    }
    return 0;
  }

  /// A mistyped or modified sequence counts too, so that it is refused rather than skipped.
  [[nodiscard]] bool looks_like_sequence(std::string_view cell) const {
    if (title_rank(cell, false) > 0) return false;
    if (!dna_)
      return cell.size() >= 4 && cell.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ*") == std::string_view::npos;
    std::string letters = typed_pattern(cell);
    letters.erase(std::remove(letters.begin(), letters.end(), '*'), letters.end());
    for (std::size_t at = 0; at + 8 <= letters.size(); ++at) {
      if (plain_bases_in(std::string_view(letters).substr(at, 8)) == 8) return true;
    }
    return is_dna(cell) || (!letters.empty() && 10 * plain_bases_in(letters) >= 7 * letters.size());
  }

  [[nodiscard]] bool has_sequence(const table_row& row) const {
    return std::any_of(filled_.begin(), filled_.end(),
                       [&](std::size_t column) { return looks_like_sequence(row.cell(column)); });
  }

  /// The columns that mostly hold sequences. A name or a PAM may read as one too, but is far shorter.
  [[nodiscard]] std::vector<std::size_t> sequence_columns(const std::vector<table_row>& rows) const {
    std::vector<std::size_t> counts;
    std::vector<std::size_t> lengths;
    for (const table_row& row : rows) {
      counts.resize(std::max(counts.size(), row.cells.size()));
      lengths.resize(counts.size());
      for (std::size_t column = row.may_be_comment ? 1 : 0; column < row.cells.size(); ++column) {
        if (!looks_like_sequence(row.cells[column])) continue;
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

  /// The columns whose titles say most plainly that they hold the patterns.
  [[nodiscard]] std::vector<std::size_t> best_titles(const table_row& row) const {
    std::vector<std::size_t> columns;
    int best = 1;
    for (std::size_t column = 0; column < row.cells.size() && !has_sequence(row); ++column) {
      const bool holds_sequences = std::count(filled_.begin(), filled_.end(), column) > 0;
      const int rank = title_rank(row.cells[column], holds_sequences);
      if (rank < best || (rank == 1 && !holds_sequences && !filled_.empty())) continue;
      if (rank > std::exchange(best, rank)) columns.clear();
      columns.push_back(column);
    }
    return columns;
  }

  /// Of several columns for names, the one just before the patterns is theirs; the others name a plate or an order.
  void read_header(const table_row& header, const line_cursor& input) {
    const std::string title = typed_pattern("(" + std::string(header.cell(pattern)) + ")");
    if (title.find("5'") != std::string::npos && title.find("3'") < title.find("5'")) {
      input.refuse_line(header.line, "the sequences run from 3' to 5'; reverse them, or write each as 3'-...-5'");
    }
    if (pattern == 0 && !best_titles(header).empty()) name = ~std::size_t{0};
    int best = 0;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
      const std::string words = words_of(header.cells[column]);
      const int rank = 2 * static_cast<int>(words.find(" name ") != std::string::npos) +
                       static_cast<int>(words.find(" id ") != std::string::npos);
      if (column == pattern || rank == 0 || rank < best || (rank == best && column > pattern)) continue;
      best = rank;
      name = column;
    }
  }

  bool dna_;
  std::vector<std::size_t> filled_;
};

}  // namespace warpsift::io::detail
