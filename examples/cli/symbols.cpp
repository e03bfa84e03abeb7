#include "symbols.hpp"

#include <array>
#include <clocale>
#include <cstdint>
#include <cstring>
#include <cwctype>
#include <stdexcept>

namespace cli {
namespace {

constexpr char32_t first_invalid = 0x110000;

/// Takes the character at `at`, which is not ASCII. The ranges are those of RFC 3629.
char32_t take_character(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  const std::size_t more = (lead >= 0xc2 ? 1U : 0U) + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  char32_t character = lead & (0x3fU >> more);
  bool valid = more > 0 && lead <= 0xf4 && at + more <= text.size();
  for (std::size_t i = 0; valid && i < more; ++i) {
    const auto next = static_cast<unsigned char>(text[at + i]);
    valid = next >> 6 == 2;
    character = character << 6 | (next & 0x3fU);
  }
  const bool overlong = (more == 2 && character < 0x800) || (more == 3 && character < 0x10000);
  if (!valid || overlong || character >= first_invalid || character >> 11 == 0xd800 >> 11) return first_invalid + lead;
  at += more;
  return character;
}

/// Where the first byte from `at` on that is not ASCII stands.
std::size_t end_of_ascii(std::string_view text, std::size_t at) {
  for (std::array<std::uint64_t, 4> words{}; at + sizeof words <= text.size(); at += sizeof words) {
    std::memcpy(words.data(), text.data() + at, sizeof words);
    if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) break;
  }
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

}  // namespace

symbol_map::symbol_map(std::string_view pattern, bool ignore_case) : ignore_case_(ignore_case) {
  for (std::size_t at = end_of_ascii(pattern, 0); at < pattern.size(); at = end_of_ascii(pattern, at)) {
    const char32_t character = folded(take_character(pattern, at));
    if (character >= 0x80) known_.emplace(character, static_cast<char>(0x80 + known_.size()));
    if (known_.size() > 127)
      throw std::runtime_error("the pattern has more than 127 different characters beyond ASCII");
  }
}

char32_t symbol_map::folded(char32_t character) const {
  if (!ignore_case_ || character >= first_invalid) return character;
  static auto* const unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (unicode == nullptr) throw std::runtime_error("-i needs the locale C.UTF-8 for letters beyond ASCII");
  return ::towlower_l(::towupper_l(character, unicode), unicode);
}

std::string_view symbol_map::symbols_of(std::string_view text, std::string& room) const {
  if (end_of_ascii(text, 0) == text.size()) return text;
  room.clear();
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = end_of_ascii(text, at);
    room += text.substr(at, end - at);
    at = end;
    if (at == text.size()) break;
    const char32_t character = folded(take_character(text, at));
    const auto found = known_.find(character);
    const char other = character < 0x80 ? static_cast<char>(character) : '\xff';
    room += found != known_.end() ? found->second : other;
  }
  return room;
}

std::size_t symbol_map::skip(std::string_view text, std::size_t from, std::size_t count) {
  for (; count > 0; --count) {
    if (static_cast<unsigned char>(text[from]) < 0x80) {
      ++from;
    } else {
      take_character(text, from);
    }
  }
  return from;
}

}  // namespace cli
