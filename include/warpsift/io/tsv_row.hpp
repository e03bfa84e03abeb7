// Builds a tab-separated row.
#pragma once

#include <warpsift/io/output_file.hpp>

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace warpsift::io {

/// Each call adds a field.
///
///     row.text(name).number(start).write_to(output);
class tsv_row {
 public:
  /// No text adds a column or a row: tab, LF and CR become `\t`, `\n` and `\r`.
  tsv_row& text(std::string_view field) {
    std::size_t plain = 0;
    for (std::size_t i = 0; i < field.size(); ++i) {
      if (field[i] != '\t' && field[i] != '\n' && field[i] != '\r') continue;
      ((row_ += field.substr(plain, i - plain)) += '\\') += "tn??r"[field[i] - '\t'];
      plain = i + 1;
    }
    (row_ += field.substr(plain)) += '\t';
    return *this;
  }

  tsv_row& number(std::uint64_t field) {
    std::array<char, 21> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + 20, field).ptr;
    *end = '\t';
    row_.append(digits.data(), static_cast<std::size_t>(end + 1 - digits.data()));
    return *this;
  }

  /// Ends the row, writes it, and begins the next.
  void write_to(output_file& to) {
    if (!row_.empty()) row_.pop_back();
    to.write(row_ += '\n');
    row_.clear();
  }

 private:
  std::string row_;
};

}  // namespace warpsift::io
