// Reads a file as bytes.
#pragma once

#include <warpsift/io/detail/decoders.hpp>

#include <memory>
#include <string>

namespace warpsift::io {

/// Calls `handler(std::string_view)` with the file's bytes, at most `piece_size` at a time; `-` is standard input.
/// Throws `io_error`.
template <class Handler>
void read_bytes(const std::string& path, std::size_t piece_size, const Handler& handler) {
  if (piece_size == 0) throw invalid_argument("the piece size must not be zero");
  detail::file_source file(path);
  const std::unique_ptr<char[]> piece(new char[piece_size]);  // NOLINT(*-avoid-c-arrays): left untouched until read
  while (const std::size_t size = file.fill(piece.get(), piece_size)) handler(std::string_view(piece.get(), size));
}

/// Calls `handler(std::string_view)` with whole lines, each ending in LF, as soon as they have come and about
/// `piece_size` bytes at a time, until it returns false. gzip, zstd and UTF-16 are decoded first.
/// Throws `io_error` or `format_error`.
template <class Handler>
void read_lines(const std::string& path, std::size_t piece_size, const Handler& handler) {
  const auto input = detail::decoded(std::make_unique<detail::file_source>(path));
  piece_size = std::max<std::size_t>(piece_size, 64);
  std::string text;
  std::size_t size = 0;
  while (true) {
    if (text.size() < size + piece_size) text.resize(2 * size + piece_size);
    const std::size_t got = input->read(text.data() + size, piece_size);
    if (got == 0) break;
    const std::size_t last = std::string_view(text).substr(size, got).rfind('\n');
    const std::size_t whole = last == std::string_view::npos ? 0 : size + last + 1;
    size += got - whole;
    if (whole == 0) continue;
    if (!handler(std::string_view(text).substr(0, whole))) return;
    std::memmove(text.data(), text.data() + whole, size);
  }
  text[size] = '\n';
  if (size > 0) handler(std::string_view(text).substr(0, size + 1));
}

}  // namespace warpsift::io
