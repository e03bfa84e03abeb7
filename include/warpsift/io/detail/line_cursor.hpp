// Walks through text whose lines end in LF, CRLF or CR and may be of any length, and knows which line it is on.
#pragma once

#include <warpsift/io/detail/source.hpp>

#include <cstdint>

namespace warpsift::io::detail {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

inline bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

inline bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

/// A byte as a message shows it.
inline std::string quoted(char byte) {
  if (byte >= ' ' && byte <= '~') return std::string("'") + byte + "'";
  const auto value = static_cast<unsigned char>(byte);
  return std::string("byte 0x") + "0123456789abcdef"[value >> 4] + "0123456789abcdef"[value & 15];
}

class line_cursor {
 public:
  explicit line_cursor(std::unique_ptr<buffered_source> from, std::uint64_t line = 1)
      : from_(std::move(from)), line_(line) {}

  [[nodiscard]] buffered_source& bytes() { return *from_; }

  std::string_view pending(std::size_t least = 1) { return from_->pending(least); }

  /// `lines` is how many line ends the bytes hold.
  void take(std::size_t count, std::uint64_t lines = 0) {
    from_->take(count);
    line_ += lines;
  }

  bool at_end() { return pending().empty(); }

  /// The next byte. The end of the input reads as a line end.
  char peek() { return at_end() ? '\n' : pending().front(); }

  void skip_blanks() {
    while (is_blank(peek())) take(1);
  }

  /// Steps over the line end at the cursor.
  void end_line() {
    if (!at_end()) take(starts_with(pending(2), "\r\n") ? 2 : 1, 1);
  }

  /// From the start of a line to the first byte that is no white space. Files joined by `cat` have byte-order marks
  /// in the middle, so any line may begin with one.
  void skip_white_space() {
    while (!at_end()) {
      const char next = peek();
      if (is_blank(next)) {
        take(1);
      } else if (is_line_end(next)) {
        end_line();
      } else if (next == '\xef' && starts_with(pending(3), byte_order_mark)) {
        take(3);
      } else {
        return;
      }
    }
  }

  /// Passes the rest of the line, without its end, to `piece(std::string_view)` in one or more parts.
  template <class Piece>
  void read_line(const Piece& piece) {
    for (std::string_view text = pending(); !text.empty(); text = pending()) {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
      const std::size_t length = std::strcspn(text.data(), "\r\n");  // the pending bytes are followed by a zero
      piece(text.substr(0, length));
      take(length);
      if (length == text.size()) continue;
      if (text[length] == '\0') refuse("this is binary data, not text");
      return;
    }
  }

  void skip_line() {
    read_line([](std::string_view /*piece*/) {});
    end_line();
  }

  /// The first `most` bytes of the rest of the line. The cursor stops at the line's end.
  void read_line(std::string& line, std::size_t most) {
    line.clear();
    read_line([&](std::string_view piece) { line += piece.substr(0, most - line.size()); });
  }

  [[nodiscard]] const std::string& name() const { return from_->name(); }
  [[nodiscard]] std::uint64_t line() const { return line_; }

  [[noreturn]] void refuse(const std::string& cause) const { refuse_line(line_, cause); }

  [[noreturn]] void refuse_line(std::uint64_t line, const std::string& cause) const {
    from_->refuse("line " + std::to_string(line) + ": " + cause);
  }

 private:
  std::unique_ptr<buffered_source> from_;
  std::uint64_t line_;
};

}  // namespace warpsift::io::detail
