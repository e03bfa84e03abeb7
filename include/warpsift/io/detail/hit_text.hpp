// The letters of a hit, as the writers show them.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/hit.hpp>
#include <warpsift/search_options.hpp>

#include <algorithm>
#include <array>
#include <string>

namespace warpsift::io::detail {

inline void reverse_complement(std::string& letters) {
  static constexpr auto table = [] {
    std::array<char, 256> complements{};
    for (std::size_t byte = 0; byte < 256; ++byte) complements[byte] = complement(static_cast<char>(byte));
    return complements;
  }();
  std::reverse(letters.begin(), letters.end());
  for (char& letter : letters) letter = table[static_cast<unsigned char>(letter)];
}

/// The text that a hit covers, in the pattern's direction.
inline const std::string& region_of(const stream_hit<char>& found, std::string& room) {
  room.assign(found.text.data(), found.text.size());
  if (found.strand == strand::minus) reverse_complement(room);
  return room;
}

inline std::string with_pam(const std::vector<std::uint64_t>& pattern, const std::string& pam, pam_side side) {
  std::string letters;
  for (const std::uint64_t symbol : pattern) letters += static_cast<char>(symbol);
  return side == pam_side::five_prime ? pam + letters : letters + pam;
}

inline std::string_view sign_of(const hit& found) { return found.strand == strand::minus ? "-" : "+"; }

}  // namespace warpsift::io::detail
