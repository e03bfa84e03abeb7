// The hot loops of the sequence parsers. They read up to 16 bytes past the byte at which they stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace warpsift::io::detail {

inline constexpr std::size_t group_bytes = 16;

/// How many of the 16 bytes at `from` are printable, not a space and not `except`, before the first that is not.
inline std::size_t plain_prefix(const char* from, char except) {
#ifdef __SSE2__
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  // Adding one takes DEL and all above it below zero.
  const __m128i printable = _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
  const int plain = _mm_movemask_epi8(_mm_andnot_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(except)), printable));
  return plain == 0xffff ? group_bytes : static_cast<std::size_t>(__builtin_ctz(~static_cast<unsigned>(plain)));
#else
  std::size_t count = 0;
  while (count < group_bytes && from[count] > ' ' && from[count] <= '~' && from[count] != except) ++count;
  return count;
#endif
}

/// The length of the run of such bytes at `from`.
inline std::size_t plain_run(const char* from, char except) {
  for (std::size_t length = 0;; length += group_bytes) {
    const std::size_t count = plain_prefix(from + length, except);
    if (count < group_bytes) return length + count;
  }
}

struct copied_lines {
  std::size_t read;
  std::size_t letters;
  std::uint64_t lines;
};

/// Copies sequence lines to `to` without their ends, up to the first byte that needs a closer look.
inline copied_lines copy_sequence_lines(const char* from, char* to) {
  copied_lines done{0, 0, 0};
  while (true) {
    std::memcpy(to + done.letters, from + done.read, group_bytes);
    const std::size_t count = plain_prefix(from + done.read, '>');
    if (count == group_bytes) {
      done.read += group_bytes;
      done.letters += group_bytes;
      continue;
    }
    done.read += count;
    done.letters += count;
    const char* stop = from + done.read;
    const std::size_t line_end = stop[0] == '\r' ? 2 : 1;
    if (stop[line_end - 1] != '\n' || stop[line_end] < 'A' || stop[line_end] > 'z') return done;
    done.read += line_end;
    ++done.lines;
  }
}

}  // namespace warpsift::io::detail
