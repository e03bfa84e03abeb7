// The libFuzzer target of every parser; the first byte of the input picks one. A parser may refuse, but must not
// crash, and one that accepts must accept the same with other line ends.
#include <sys/mman.h>
#include <warpsift/io/byte_reader.hpp>
#include <warpsift/io/pattern_reader.hpp>

#include <cstdlib>

namespace {

std::string as_file(std::string_view bytes) {
  static const int descriptor = ::memfd_create("input", 0);
  if (::ftruncate(descriptor, 0) != 0 || ::pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0) std::abort();
  return "/proc/self/fd/" + std::to_string(descriptor);
}

struct transcript {
  std::string calls;
  void begin_record(std::string_view id) { ((calls += "\n>") += id) += '\n'; }
  void append(const char* first, const char* last) { calls.append(first, last); }
};

std::string outcome(int parser, std::string_view bytes) try {
  namespace io = warpsift::io;
  transcript seen;
  if (parser == 0) {
    io::read_sequences(as_file(bytes), seen);
  } else if (parser == 1) {
    io::read_lines(as_file(bytes), 64,
                   [](std::string_view lines) { return lines.back() == '\n' || (std::abort(), false); });
  } else {
    const auto named =
        io::read_patterns(as_file(bytes), parser == 2 ? warpsift::alphabet::dna : warpsift::alphabet::text);
    for (std::size_t i = 0; i < named.names.size(); ++i) {
      seen.begin_record(named.names[i]);
      seen.calls.append(named.patterns[i].begin(), named.patterns[i].end());
    }
  }
  return seen.calls;
} catch (const warpsift::format_error&) {
  return "refused";
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const int parser = data[0] % 4;
  const std::string bytes(data + 1, data + size);
  const std::string first = outcome(parser, bytes);
  const bool plain = std::all_of(bytes.begin(), bytes.end(), [](char byte) {
    return byte == '\n' || byte == '\t' || (byte >= ' ' && byte <= '~');
  });
  if (!plain) return 0;
  std::string windows;
  for (const char byte : bytes) windows += byte == '\n' ? "\r\n" : std::string(1, byte);
  if (outcome(parser, windows) != first) std::abort();
  return 0;
}
