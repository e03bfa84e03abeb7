// Reads any file as it is stored.
#pragma once

#include <warpsift/io/detail/source.hpp>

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

}  // namespace warpsift::io
