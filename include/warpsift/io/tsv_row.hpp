// Builds a tab-separated row.
#pragma once

#include <warpsift/hit.hpp>

#include <charconv>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace warpsift::io {

/// Each call adds a field.
///
///     warpsift::io::tsv_row row;
///     row.text(name).number(start).write_to(output);
class tsv_row {
 public:
  /// No text adds a column or a row: tab, LF and CR become `\t`, `\n` and `\r`.
  tsv_row& text(std::string_view field) {
    char* to = room(2 * field.size());
    for (const char byte : field) {
      const bool splits = byte == '\t' || byte == '\n' || byte == '\r';
      if (splits) *to++ = '\\';
      *to++ = splits ? "tn??r"[byte - '\t'] : byte;
    }
    return end_field(to);
  }

  tsv_row& number(std::uint64_t field) { return end_field(put(room(max_digits), field)); }

  tsv_row& cigar(cigar_view runs) {
    char* to = room(runs.size() * (max_digits + 1));
    for (const cigar_run run : runs) {
      to = put(to, run.length());
      *to++ = run.letter();
    }
    return end_field(to);
  }

  /// Ends the row, passes it to `to.write(std::string_view)`, and begins the next.
  template <class Output>
  void write_to(Output& to) {
    if (size_ == 0) text({});
    row_[size_ - 1] = '\n';
    to.write(std::string_view(row_.data(), std::exchange(size_, 0)));
  }

 private:
  static constexpr std::size_t max_digits = 20;

  static char* put(char* to, std::uint64_t value) { return std::to_chars(to, to + max_digits, value).ptr; }

  char* room(std::size_t bytes) {
    if (size_ + bytes >= row_.size()) row_.resize(2 * (size_ + bytes + 1));
    return row_.data() + size_;
  }

  tsv_row& end_field(char* end) {
    *end = '\t';
    size_ = static_cast<std::size_t>(end + 1 - row_.data());
    return *this;
  }

  std::vector<char> row_;
  std::size_t size_ = 0;
};

}  // namespace warpsift::io
