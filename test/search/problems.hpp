// Seeded search problems that aim at the places where a search can go wrong.
#pragma once

#include <algorithm>
#include <string>

#include "../support/random.hpp"
#include "oracle.hpp"

namespace test {

inline std::string repeated(const std::string& unit, std::size_t times) {
  std::string text;
  while (times-- > 0) text += unit;
  return text;
}

inline std::string replaced_ambiguity(std::string pam) {
  std::replace_if(
      pam.begin(), pam.end(), [](char letter) { return letter == 'N' || letter == 'R' || letter == 'V'; }, 'A');
  return pam;
}

/// Hamming, PAMs and ambiguity, each some of the time.
inline void vary_options(random& dice, problem& given) {
  if (dice.one_in(4)) given.options.metric = warpsift::metric::hamming;
  if (given.letters != warpsift::alphabet::dna) return;
  if (dice.one_in(3)) {
    given.options.pam = dice.pick({"NGG", "TTTV", "NNGRRT", "A"});
    if (dice.one_in(2)) given.options.pam_side = warpsift::pam_side::five_prime;
  }
  if (dice.one_in(3)) {
    given.options.text_ambiguity = warpsift::text_ambiguity::match;
    given.options.max_n_fraction = dice.pick({0.2, 0.2, 0.0, 0.05, 1.0});
  }
}

/// Random text with near copies of the patterns at both ends and across powers of two, repeats, and odd bytes.
inline std::string planted_text(random& dice, const problem& given, std::size_t size, std::string_view letters) {
  std::string text = dice.text(size, letters);
  for (std::size_t copies = std::min<std::size_t>(size / 8, 30); copies > 0; --copies) {
    const std::string& pattern = given.patterns[dice.below(given.patterns.size())];
    std::string piece = dice.edited(pattern, dice.below(static_cast<std::size_t>(given.options.max_cost) + 2), letters);
    const bool pam_first = given.options.pam_side == warpsift::pam_side::five_prime;
    piece.insert(pam_first ? 0 : piece.size(), replaced_ambiguity(given.options.pam));
    if (dice.one_in(5) && !piece.empty()) piece[dice.below(piece.size())] = dice.pick({'N', 'R', 'B'});
    if (dice.one_in(20)) piece.insert(dice.below(piece.size() + 1), dice.below(600), 'N');
    if (dice.one_in(8)) piece = repeated(dice.text(1 + dice.below(2), letters), dice.below(200));
    if (dice.one_in(12)) piece = dice.text(dice.below(40), std::string_view("NNNnRYUu-*\0\xc1", 12));
    if (dice.one_in(6)) std::transform(piece.begin(), piece.end(), piece.begin(), [](char c) { return c | 0x20; });
    if (given.letters == warpsift::alphabet::dna && dice.one_in(2)) piece = reverse_complement(piece);
    piece.resize(std::min(piece.size(), size));
    const std::size_t border = std::size_t{32} << dice.below(14);
    const std::size_t end = dice.pick(
        {piece.size(), size, dice.below(size), dice.below(size) / border * border + dice.below(piece.size() + 1)});
    text.replace(std::clamp(end, piece.size(), size) - piece.size(), piece.size(), piece);
  }
  return text;
}

/// `cells` bounds the work of the plain dynamic program.
inline problem random_problem(std::uint64_t seed, std::size_t cells) {
  using warpsift::alphabet;
  using warpsift::report;
  random dice(seed);
  problem given;
  given.letters = dice.pick({alphabet::dna, alphabet::dna, alphabet::dna, alphabet::text, alphabet::text_ignore_case});
  const bool dna = given.letters == alphabet::dna;
  const std::string_view letters =
      dna ? dice.pick({"ACGT", "ACGT", "ACGT", "AT"}) : dice.pick({"aAbB", "etaoin ETA!\x01\x41\xe1\xc1"});
  std::size_t shortest = 1000;
  std::size_t total = 0;
  for (int count = dice.pick({1, 1, 1, 2, 5}); count > 0; --count) {
    const auto length = dice.pick<std::size_t>({1, 2, 7, 16, 20, 23, 31, 32, 33, 56, 63, 64, 65, 128, 129, 400});
    given.patterns.push_back(dice.text(length, dna && dice.one_in(4) ? "ACGTACGTacguRYSWKMBDHVN" : letters));
    if (dice.one_in(10)) given.patterns.back().assign(length, letters[0]);
    shortest = std::min(shortest, length);
    total += length;
  }
  const std::size_t k = dice.below(dice.one_in(5) ? shortest : shortest / 4 + 1);
  given.options = {static_cast<int>(k), dice.pick({report::minima, report::minima, report::all, report::best}),
                   dice.one_in(4) ? warpsift::strands::forward : warpsift::strands::both, !dice.one_in(6)};
  vary_options(dice, given);
  const bool dense = k > shortest / 5 || shortest < 12 || letters.size() < 3;
  const std::size_t size = cells / total / (dense ? total : 1) + 40;
  if (dice.one_in(2)) {
    given.records = {planted_text(dice, given, size, letters)};
  } else {
    for (int count = dice.pick({3, 40}); count > 0; --count) {
      const auto length = dice.pick<std::size_t>({0, 1, shortest - 1, shortest, dice.below(300), size / 8});
      given.records.push_back(planted_text(dice, given, length, letters));
    }
  }
  return given;
}

/// Many short patterns, as guides and barcodes are.
inline problem batch_problem(std::uint64_t seed, std::size_t cells) {
  using warpsift::report;
  random dice(seed);
  problem given;
  if (dice.one_in(8)) given.letters = warpsift::alphabet::text_ignore_case;
  const auto shortest = dice.pick<std::size_t>({12, 20, 20, 23, 30, 45, 90});
  const auto spread = dice.pick<std::size_t>({1, 1, 14});
  for (int count = dice.pick({3, 16, 17, 33, 70, 300}); count > 0; --count) {
    given.patterns.push_back(dice.text(shortest + dice.below(spread), dice.one_in(10) ? "ACGTACGTACGTRYN" : "ACGT"));
  }
  if (dice.one_in(3)) given.patterns.back() = given.patterns.front();
  given.options = {static_cast<int>(dice.below(shortest / 5 + 2)),
                   dice.pick({report::minima, report::all, report::best})};
  vary_options(dice, given);
  const std::size_t size = cells / shortest / given.patterns.size() + 200;
  for (const std::size_t length : {size / 2, std::size_t{0}, dice.below(100), size / 2}) {
    given.records.push_back(planted_text(dice, given, length, "ACGT"));
  }
  return given;
}

/// Long level stretches, entered and left both ways, on both strands.
inline problem plateau_problem(std::uint64_t seed, std::size_t longest_run) {
  random dice(seed);
  const auto length = dice.pick<std::size_t>({4, 9, 70});
  std::string pattern(length, 'A');
  pattern[dice.below(length)] = 'C';
  if (dice.one_in(2)) pattern[dice.below(length)] = 'G';
  problem given{{pattern}, {}, {static_cast<int>(2 + dice.below(2))}};
  if (dice.one_in(3)) given.options.report = warpsift::report::best;
  if (seed % 5 == 4) given.options.text_ambiguity = warpsift::text_ambiguity::match;
  for (int records = 0; records < 2; ++records) {
    std::string text;
    for (int runs = 0; runs < 6; ++runs) {
      const std::string run = std::string(dice.below(longest_run), 'A') +
                              dice.pick<std::string>({"C", "G", "TTTT", "NNN", pattern, ""}) +
                              std::string(dice.below(longest_run), 'A');
      text += dice.one_in(2) ? run : reverse_complement(run);
    }
    given.records.push_back(text);
  }
  return given;
}

}  // namespace test
