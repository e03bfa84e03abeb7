// warpsift::search and search_count, under every policy.
#include <thrust/copy.h>
#include <thrust/iterator/reverse_iterator.h>

#include "run.hpp"

using namespace test;
using warpsift::alphabet;
using warpsift::report;
using warpsift::strands;

namespace {

template <class B>
void check_rows(const problem& given, const rows& wanted) {
  CHECK(difference(search_rows<B>(given), wanted) == "");
  CHECK(difference(expected_rows(given), wanted) == "");
}

/// Checks a text of wide elements, in which symbols that differ share their low byte.
template <class B, class Symbol>
void check_wide(std::uint64_t seed) {
  problem given = random_problem(seed, 200'000);
  given.letters = alphabet::text;
  given.options.pam.clear();
  given.options.text_ambiguity = warpsift::text_ambiguity::mismatch;
  given.records.resize(1);
  const auto widened = [](const std::string& bytes) {
    std::vector<Symbol> symbols;
    for (const char byte : bytes) {
      const std::uint64_t value = static_cast<unsigned char>(byte);
      symbols.push_back(static_cast<Symbol>(value << (8 * sizeof(Symbol) - 8) | (value & 6)));
    }
    return symbols;
  };
  std::vector<std::vector<Symbol>> patterns;
  patterns.reserve(given.patterns.size());
  for (const std::string& pattern : given.patterns) patterns.push_back(widened(pattern));
  const auto text = B::place(widened("x" + given.records[0]));
  const auto hits =
      warpsift::search(B::policy(), text.begin() + 1, text.end(), {alphabet::text, patterns}, given.options);
  CHECK(difference(rows_of(hits), expected_rows(given)) == "");
}

}  // namespace

POLICY_TEST("search returns every valley, not only the best") {
  problem given{{"GATC"}, {"GTTCAAGATC"}, {1, report::all, strands::forward}};
  check_rows<B>(given, {{0, 0, 4, 0, '+', 1, "1=1X2="}, {0, 6, 9, 0, '+', 1, "3=1I"}, {0, 6, 10, 0, '+', 0, "4="}});
  given.options.report = report::minima;
  check_rows<B>(given, {{0, 0, 4, 0, '+', 1, "1=1X2="}, {0, 6, 10, 0, '+', 0, "4="}});
  given.options.report = report::best;
  check_rows<B>(given, {{0, 6, 10, 0, '+', 0, "4="}});
}

POLICY_TEST("search finds overlapping hits") {
  check_rows<B>({{"ATA"}, {"ATATA"}, {0, report::minima, strands::forward}},
                {{0, 0, 3, 0, '+', 0, "3="}, {0, 2, 5, 0, '+', 0, "3="}});
}

POLICY_TEST("search finds a hit of m + k letters at every offset") {
  for (std::size_t before = 0; before < 140; ++before) {
    const std::string text = std::string(before, 'T') + "TTAACTCGGTT" + std::string(1200, 'T');
    check_rows<B>({{"AACCGG"}, {text}, {1, report::minima, strands::forward}},
                  {{0, before + 2, before + 9, 0, '+', 1, "3=1D3="}});
  }
}

POLICY_TEST("search maps the minus strand back, in either case") {
  check_rows<B>({{"AAC"}, {"cgttc"}}, {{0, 1, 4, 0, '-', 0, "3="}});
  check_rows<B>({{"ACGT"}, {"ACGT"}}, {{0, 0, 4, 0, '+', 0, "4="}, {0, 0, 4, 0, '-', 0, "4="}});
}

POLICY_TEST("search reads a record to its last letter and no further") {
  check_rows<B>({{"GATTACA"}, {"CCGATTACA", "GATT", "ACA", "", "CGATTAC", "A"}, {1}},
                {{0, 2, 9, 0, '+', 0, "7="}, {4, 1, 7, 0, '+', 1, "6=1I"}});
}

POLICY_TEST("search takes U for T, and an N in the text only for an N in the pattern") {
  const warpsift::search_options forward{0, report::all, strands::forward};
  check_rows<B>(
      {{"GAU", "GAT"}, {"gatGAU"}, forward},
      {{0, 0, 3, 0, '+', 0, "3="}, {0, 0, 3, 1, '+', 0, "3="}, {0, 3, 6, 0, '+', 0, "3="}, {0, 3, 6, 1, '+', 0, "3="}});
  check_rows<B>({{"GAT", "GNT", "GDT"}, {"GNT-GRT-G-T"}, forward},
                {{0, 0, 3, 1, '+', 0, "3="}, {0, 4, 7, 1, '+', 0, "3="}, {0, 4, 7, 2, '+', 0, "3="}});
  check_rows<B>({{"GATTACA"}, {std::string(5000, 'N')}, {3}}, {});
}

POLICY_TEST("search takes an empty text, no records, and a text shorter than the pattern") {
  check_rows<B>({{"GATTACA"}, {""}, {6}}, {});
  check_rows<B>({{"GATTACA"}, {}, {6}}, {});
  check_rows<B>({{"GATTACA"}, {"", ""}, {6, report::best}}, {});
  check_rows<B>({{"GATTACA"}, {"ATTAC"}, {2}}, {{0, 0, 5, 0, '+', 2, "1I5=1I"}});
}

POLICY_TEST("search refuses bad arguments") {
  const placed_problem<B> at({{"ACGT"}, {"ACGTACGT"}});
  const auto with = [&](const warpsift::pattern_set& patterns, int k) {
    return warpsift::search(B::policy(), at.first(), at.last(), patterns, {k});
  };
  CHECK_THROWS_AS(with(at.patterns, 4), warpsift::invalid_argument);
  CHECK_THROWS_AS(with(at.patterns, -1), warpsift::invalid_argument);
  CHECK_THROWS_AS(with(warpsift::pattern_set(alphabet::dna), 0), warpsift::invalid_argument);
  CHECK_THROWS_AS(with({alphabet::dna, ""}, 0), warpsift::invalid_argument);
  CHECK_THROWS_AS(with({alphabet::dna, std::string(warpsift::max_pattern_length + 1, 'A')}, 0),
                  warpsift::invalid_argument);
  CHECK_THROWS_WITH(with({alphabet::dna, "ACXT"}, 0), "'X' at position 3 of the pattern is not an IUPAC code");
  CHECK_THROWS_AS(with({alphabet::text, std::vector<std::u32string>{U"AC"}}, 0), warpsift::invalid_argument);
  CHECK_THROWS_AS((void)warpsift::search(B::policy(), at.last(), at.first(), at.patterns), warpsift::invalid_argument);
  for (const auto& bad :
       std::vector<std::vector<std::int64_t>>{{}, {0}, {1, 8}, {0, 7}, {0, 9}, {0, 5, 3, 8}, {0, -1, 8}}) {
    const auto offsets = B::place(bad);
    const warpsift::records division(offsets.begin(), offsets.end());
    CHECK_THROWS_AS((void)warpsift::search(B::policy(), at.first(), at.last(), division, at.patterns),
                    warpsift::invalid_argument);
  }
}

POLICY_TEST("search_count refuses a counter that is too small") {
  const placed_problem<B> at({{"A"}, {std::string(255, 'A')}});
  const warpsift::search_options all{0, report::all};
  CHECK(warpsift::search_count<std::uint8_t>(B::policy(), at.first(), at.last(), at.patterns, all) == 255);
  CHECK_THROWS_AS((void)warpsift::search_count<std::int8_t>(B::policy(), at.first(), at.last(), at.patterns, all),
                  warpsift::overflow_error);
}

POLICY_TEST("search agrees with the plain dynamic program") {
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    check_against_oracle<B>(random_problem(seed, seed % 25 == 0 ? 16'000'000 : 300'000), seed % 67);
  }
}

POLICY_TEST("search reports a flat valley once, however long") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    check_against_oracle<B>(plateau_problem(seed, seed < 2 ? 300'000 : 3000));
  }
}

POLICY_TEST("search keeps the order where a long hit begins before short ones that end sooner") {
  test::random dice(8);
  const std::string unit = dice.text(301);
  for (const std::size_t before : {0U, 100U, 200U}) {  // one of which has the border of a task inside a long hit
    rows wanted;
    for (std::size_t at = before; at < 301'000; at += 301) {
      wanted.push_back({0, at, at + 290, 1, '+', 0, "290="});
      wanted.push_back({0, at + 100, at + 124, 0, '+', 0, "24="});
    }
    const problem given{{unit.substr(100, 24), unit.substr(0, 290)}, {std::string(before, 'N') + repeated(unit, 1000)}};
    CHECK(difference(search_rows<B>(given), wanted) == "");
  }
}

POLICY_TEST("search takes long patterns") {
  test::random dice(7);
  const std::string longest = dice.text(warpsift::max_pattern_length);
  const std::string text = dice.text(3000) + dice.edited(longest, 150) + dice.text(500);
  const placed_problem<B> at({{longest}, {text}});
  const auto hits = warpsift::search(B::policy(), at.first(), at.last(), at.patterns, {300, report::best});
  const rows ends = expected_rows({{longest}, {text}, {300, report::best, strands::forward, false}});
  REQUIRE(hits.size() == 1);
  REQUIRE(ends.size() == 1);
  CHECK(hits[0].start == 3000);
  CHECK(hits[0].end == ends[0].end);
  CHECK(hits[0].cost == ends[0].cost);

  for (const int k : {0, 100, 420}) {
    const std::string pattern = dice.text(1000);
    const std::string copy = dice.edited(pattern, static_cast<std::size_t>(k));
    check_against_oracle<B>({{pattern}, {copy + dice.text(5000) + reverse_complement(copy)}, {k}});
  }
}

POLICY_TEST("search takes elements wider than a byte") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    check_wide<B, char16_t>(seed);
    check_wide<B, std::int64_t>(seed + 100);
  }
}

POLICY_TEST("search takes iterators that are not contiguous") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    problem given = random_problem(seed, 300'000);
    given.records.resize(1);
    const auto backwards = B::place(std::string(given.records[0].rbegin(), given.records[0].rend()));
    const auto hits = warpsift::search(B::policy(), thrust::make_reverse_iterator(backwards.end()),
                                       thrust::make_reverse_iterator(backwards.begin()),
                                       {given.letters, given.patterns}, given.options);
    CHECK(difference(rows_of(hits), expected_rows(given)) == "");
  }
}

POLICY_TEST("search loses no hit where every position is one") {
  constexpr std::size_t size = 600'000;
  const placed_problem<B> at({{"AAAAAAAC"}, {std::string(size, 'A')}});
  const auto hits = warpsift::search(B::policy(), at.first(), at.last(), at.patterns, {1, report::all});
  REQUIRE(hits.size() == size - 6);
  std::size_t wrong = 0;
  for (std::size_t i = 1; i < hits.size(); ++i) {
    if (hits[i].start != i - 1 || hits[i].end != i + 7 || hits.cigar_string(hits[i]) != "7=1X") ++wrong;
  }
  CHECK(wrong == 0);
}

HUGE_TEST("search lists millions of hits, and places and counts past 2^32") {
  constexpr std::uint64_t size = (std::uint64_t{1} << 32) + 1000;
  const std::string pattern = "GATTACAGATTACAGGCCGGCC";
  const auto copy = B::place(pattern);
  auto text = B::place(std::string());
  text.resize(size, 'T');
  for (const std::uint64_t start : {size - 1010, size - pattern.size()}) {
    thrust::copy(copy.begin(), copy.end(), text.begin() + static_cast<std::ptrdiff_t>(start));
  }
  const auto hits = warpsift::search(B::policy(), text.begin(), text.end(), {alphabet::dna, pattern}, {1});
  CHECK(difference(rows_of(hits),
                   {{0, size - 1010, size - 988, 0, '+', 0, "22="}, {0, size - 22, size, 0, '+', 0, "22="}}) == "");

  const warpsift::search_options every{0, report::all, strands::forward};
  const auto many = warpsift::search(B::policy(), text.begin(), text.begin() + 5'000'000, {alphabet::dna, "T"}, every);
  REQUIRE(many.size() == 5'000'000);
  CHECK(std::is_sorted(many.begin(), many.end()));
  CHECK(many[4'999'999].start == 4'999'999);
  CHECK(warpsift::search_count(B::policy(), text.begin(), text.end(), {alphabet::dna, "N"}, every) == size);
}
