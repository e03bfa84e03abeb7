// FASTA and FASTQ, and telling them from the formats that people take for them.
#pragma once

#include <warpsift/io/detail/letters.hpp>
#include <warpsift/io/detail/line_cursor.hpp>

#include <array>

namespace warpsift::io {

/// The longest id, in bytes. The rest of a header may be of any length.
inline constexpr std::size_t max_id_length = 65536;

namespace detail {

inline bool is_comment(char first) { return first == ';' || first == '#'; }

/// Refuses a file that begins as another known format does.
inline void refuse_other_formats(line_cursor& input) {
  using namespace std::string_view_literals;
  struct format {
    std::string_view magic;
    const char* advice;
  };
  constexpr const char* two_bit = "this is a 2bit file; convert it with `twoBitToFa`";
  constexpr const char* sam = "this is a SAM file; convert it with `samtools fasta`";
  constexpr std::array<format, 11> formats{{
      {"LOCUS  ", "this is a GenBank file; convert it to FASTA, for example with `any2fasta`"},
      {"ID   ", "this is an EMBL file; convert it to FASTA, for example with `any2fasta`"},
      {"BAM\1", "this is a BAM file; convert it with `samtools fasta`"},
      {"CRAM\3", "this is a CRAM file; convert it with `samtools fasta`"},
      {"@HD\tVN:", sam},
      {"@SQ\tSN:", sam},
      {"\x43\x27\x41\x1a", two_bit},
      {"\x1a\x41\x27\x43", two_bit},
      {"\xfd\x37zXZ\0"sv, "this file is compressed with xz; pipe it in with `xz -dc`"},
      {"BZh", "this file is compressed with bzip2; pipe it in with `bzip2 -dc`"},
      {"PK\3\4", "this is a zip archive or a spreadsheet; unpack it, or save it as plain text"},
  }};
  for (const format& each : formats) {
    if (starts_with(input.pending(8), each.magic)) throw format_error(input.name() + ": " + each.advice);
  }
}

/// Moves to the first byte that is neither white space nor part of a comment.
inline void skip_to_content(line_cursor& input) {
  for (input.skip_white_space(); is_comment(input.peek()); input.skip_white_space()) input.skip_line();
}

enum class sequence_format : std::uint8_t { fasta, fastq };

/// Moves to the first record. An empty file counts as FASTA.
inline sequence_format find_format(line_cursor& input) {
  skip_to_content(input);
  refuse_other_formats(input);
  const char first = input.peek();
  if (first == '>' || input.at_end()) return sequence_format::fasta;
  if (first == '@') return sequence_format::fastq;
  const bool binary = input.pending().substr(0, 4096).find('\0') != std::string_view::npos;
  input.refuse(binary ? "this is binary data, not FASTA or FASTQ"
                      : "this is not FASTA or FASTQ: it begins with " + quoted(first) + ", not '>' or '@'");
}

template <class Handler>
class sequence_parser {
 public:
  sequence_parser(line_cursor& input, Handler& handler) : input_(input), handler_(handler) {}

  /// FASTA may begin with any line, and FASTQ with any record.
  void parse(sequence_format format) {
    if (format == sequence_format::fasta) {
      skip_to_content(input_);
      parse_fasta();
    }
    while (!input_.at_end()) parse_fastq_record();
  }

  /// Whether the input ended inside a line of FASTA letters.
  [[nodiscard]] bool ended_in_letters() const { return ended_in_letters_; }

 private:
  /// Reads the rest of a line as a title, without the blanks around it, and returns its first word.
  std::string_view read_title(std::string& title) {
    input_.take(1);
    input_.skip_blanks();
    input_.read_line(title, max_id_length + 1);
    while (!title.empty() && is_blank(title.back())) title.pop_back();
    std::size_t length = 0;
    while (length < title.size() && static_cast<unsigned char>(title[length]) > ' ') ++length;
    if (length < title.size() && !is_blank(title[length])) input_.refuse("the id holds " + quoted(title[length]));
    if (length > max_id_length) input_.refuse("the id is longer than " + std::to_string(max_id_length) + " bytes");
    return std::string_view(title).substr(0, length);
  }

  void parse_fasta() {
    std::vector<char> letters(buffered_source::capacity + buffered_source::padding);
    for (; !input_.at_end(); skip_to_content(input_)) {
      if (input_.peek() == '>') {
        handler_.begin_record(read_title(title_));
        continue;
      }
      for (char next = input_.peek(); !is_line_end(next); next = input_.peek()) {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the pending bytes are followed by a zero
        const copied_lines done = copy_sequence_lines(input_.pending().data(), letters.data());
        if (done.read == 0 && !is_blank(next)) refuse_letter(next);
        input_.take(done.read == 0 ? 1 : done.read, done.lines);
        handler_.append(letters.data(), letters.data() + done.letters);
      }
      ended_in_letters_ = input_.at_end();
    }
  }

  [[noreturn]] void refuse_letter(char byte) const {
    if (byte == '>') input_.refuse("'>' in the middle of a sequence line; is a line end missing before a header?");
    input_.refuse(quoted(byte) + " is not a sequence letter");
  }

  /// Passes a FASTQ line's printable bytes to `piece(first, last)`, moves to the next line that is not blank, and
  /// returns how many there were.
  template <class Piece>
  std::uint64_t read_fastq_line(const char* part, const Piece& piece) {
    std::uint64_t total = 0;
    while (true) {
      const char* first = input_.pending().data();
      const std::size_t length = plain_run(first, ' ');
      if (length == 0) break;
      piece(first, first + length);
      input_.take(length);
      total += length;
    }
    const char next = input_.peek();
    input_.skip_blanks();
    if (!is_line_end(input_.peek())) input_.refuse(std::string("the FASTQ ") + part + " holds " + quoted(next));
    input_.skip_white_space();
    return total;
  }

  void parse_fastq_record() {
    const std::uint64_t header_line = input_.line();
    if (input_.peek() != '@') input_.refuse("a FASTQ record must begin with '@', not " + quoted(input_.peek()));
    const std::string_view id = read_title(title_);
    handler_.begin_record(id);
    input_.skip_white_space();

    std::uint64_t letters = 0;
    while (input_.peek() != '+') {
      if (input_.at_end() || input_.peek() == '@') input_.refuse_line(header_line, "the FASTQ record has no '+' line");
      letters +=
          read_fastq_line("sequence", [&](const char* first, const char* last) { handler_.append(first, last); });
    }
    read_title(repeated_title_);
    if (!repeated_title_.empty() && repeated_title_ != title_ && repeated_title_ != id) {
      input_.refuse("the '+' line names another record than the header on line " + std::to_string(header_line));
    }
    input_.skip_white_space();

    std::uint64_t qualities = 0;
    while (qualities < letters && !input_.at_end()) {
      qualities += read_fastq_line("quality", [](const char* /*first*/, const char* /*last*/) {});
    }
    if (qualities != letters) {
      input_.refuse_line(
          header_line, "the FASTQ record has " + std::to_string(letters) + " letters, but not as many quality values");
    }
  }

  line_cursor& input_;
  Handler& handler_;
  std::string title_;
  std::string repeated_title_;
  bool ended_in_letters_ = false;
};

}  // namespace detail
}  // namespace warpsift::io
