// Writes hits as tab-separated rows.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/hit.hpp>
#include <warpsift/io/output_file.hpp>

#include <array>
#include <charconv>
#include <string>
#include <vector>

namespace warpsift::io {

namespace detail {

/// Appends text to a row so that it adds no column and no row: tab, LF and CR become `\t`, `\n` and `\r`.
inline void append_field(std::string& row, std::string_view text) {
  for (const char byte : text) {
    if (byte == '\t' || byte == '\n' || byte == '\r') {
      row += '\\';
      row += "tn??r"[byte - '\t'];
    } else {
      row += byte;
    }
  }
}

inline void append_number(std::string& row, std::uint64_t number) {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  row.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace detail

/// Writes a header, then a row for each hit it is called with:
/// `pat_id text_id cost strand start end match_region cigar`.
class tsv_writer {
 public:
  tsv_writer(output_file& to, std::vector<std::string> pattern_names) : to_(to), names_(std::move(pattern_names)) {
    to_.write("pat_id\ttext_id\tcost\tstrand\tstart\tend\tmatch_region\tcigar\n");
  }

  void operator()(const stream_hit<char>& found) {
    row_.clear();
    detail::append_field(row_, names_.at(found.pattern));
    detail::append_field(row_ += '\t', found.record_name);
    detail::append_number(row_ += '\t', static_cast<std::uint64_t>(found.cost));
    (row_ += '\t') += static_cast<char>(found.strand);
    detail::append_number(row_ += '\t', found.start);
    detail::append_number(row_ += '\t', found.end);
    std::string_view region(found.text.data(), found.text.size());
    if (found.strand == strand::minus) {
      reversed_.assign(region.rbegin(), region.rend());
      for (char& letter : reversed_) letter = complement(letter);
      region = reversed_;
    }
    detail::append_field(row_ += '\t', region);
    row_ += '\t';
    for (const cigar_run run : found.cigar) {
      detail::append_number(row_, run.length());
      row_ += run.letter();
    }
    to_.write(row_ += '\n');
  }

 private:
  output_file& to_;
  std::vector<std::string> names_;
  std::string row_;
  std::string reversed_;
};

}  // namespace warpsift::io
