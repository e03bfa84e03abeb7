// Reads FASTA and FASTQ in bounded memory. Link with zlib and zstd, or with the CMake target warpsift::io.
#pragma once

#include <warpsift/io/detail/decoders.hpp>
#include <warpsift/io/detail/sequence_parser.hpp>

#include <string>

namespace warpsift::io {

/// Reads a FASTA or FASTQ file, plain or compressed with gzip or zstd; `-` is standard input. For each record it calls
///
///     handler.begin_record(std::string_view id);            // the header's first word
///     handler.append(const char* first, const char* last);  // any number of times
///
/// so a `search_stream<char>` is a handler. Throws `io_error` or `format_error`, naming the file and the line; the
/// handler may by then have seen part of the file.
template <class Handler>
void read_sequences(const std::string& path, Handler& handler) {
  detail::line_cursor input(detail::decoded(std::make_unique<detail::file_source>(path)));
  detail::sequence_parser<Handler>(input, handler).parse();
}

}  // namespace warpsift::io
