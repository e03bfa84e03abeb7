// Reads FASTA and FASTQ in bounded memory. Link with zlib and zstd, or with the CMake target warpsift::io.
#pragma once

#include <warpsift/io/detail/decoders.hpp>
#include <warpsift/io/detail/parallel_parser.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace warpsift::io {

struct read_options {
  /// With more than one, pieces of the file are read, inflated and parsed side by side, on at most 16.
  std::size_t threads = 1;
  /// Is told how many more bytes of the file have been read. Any thread may call it, but only one at a time.
  std::function<void(std::uint64_t)> on_progress = nullptr;
};

/// Reads a FASTA or FASTQ file, plain or compressed with gzip or zstd; `-` is standard input.
///
///     struct counter {
///       void begin_record(std::string_view id) { std::cout << id << '\n'; }  // the header's first word
///       void append(const char* first, const char* last) { letters += last - first; }  // any number of times
///       std::int64_t letters = 0;
///     } handler;
///     warpsift::io::read_sequences("genome.fa.gz", handler);
///
/// The handler is called on the caller's thread, with `append(const record_batch<char>&)` for many records at once if
/// it has that. So a `search_stream<char>` is a handler. Throws `io_error` or `format_error`, naming the file and the
/// line; the handler may by then have seen part of the file.
template <class Handler>
void read_sequences(const std::string& path, Handler& handler, const read_options& options = {}) {
  constexpr std::size_t most_threads = 16;
  detail::thread_pool helpers(std::min(options.threads, most_threads));
  auto opened = std::make_unique<detail::file_source>(path, options.on_progress);
  detail::file_source& file = *opened;
  const bool small = file.size() >= 0 && file.size() < 1 << 20;
  const bool parallel = options.threads > 1 && !small;
  detail::line_cursor input(detail::decoded(std::move(opened), parallel ? &helpers : nullptr));
  const detail::sequence_format format = detail::find_format(input);
  if (parallel) {
    detail::parallel_parser(file, input, format, helpers).parse(handler);
  } else {
    detail::sequence_parser<Handler>(input, handler).parse(format);
  }
}

}  // namespace warpsift::io
