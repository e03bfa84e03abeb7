// Every engine against the plain dynamic program, the options for guides, and what is prepared once.
#include <warpsift/prepared.hpp>

#include <array>

#include "run.hpp"

using namespace test;

namespace {

using warpsift::engine;
constexpr std::array<engine, 5> engines{engine::automatic, engine::single, engine::sliced, engine::seeds,
                                        engine::diagonals};

template <class B>
void check_engines(problem given, std::size_t skip) {
  const rows wanted = expected_rows(given);
  for (const engine each : engines) {
    given.options.engine = each;
    CHECK_MESSAGE(difference(search_rows<B>(given, skip), wanted) == "", "engine ", static_cast<int>(each));
  }
}

warpsift::record_batch<char> batch_of(const problem& given) {
  warpsift::record_batch<char> batch;
  for (const std::string& record : given.records) {
    batch.begin_record();
    batch.append(record.begin(), record.end());
  }
  return batch;
}

}  // namespace

POLICY_TEST("every engine agrees with the plain dynamic program") {
  for (std::uint64_t seed = 0; seed < 70; ++seed) {
    CAPTURE(seed);
    check_engines<B>(batch_problem(seed, 1'000'000), seed % 19);
    check_engines<B>(random_problem(seed + 500, 100'000), seed % 19);
  }
}

POLICY_TEST("every engine finds every way to spend k edits") {
  test::random dice(1);
  for (const int k : {1, 2, 3, 4}) {
    problem given{{dice.text(20), dice.text(23)}, {}, {k, warpsift::report::all}};
    given.options.pam = k % 2 == 0 ? "" : "NGG";
    for (int copies = 0; copies < 600; ++copies) {
      const std::string site = dice.edited(given.patterns[dice.below(2)], static_cast<std::size_t>(k)) + "TGG";
      given.records.push_back(dice.text(dice.below(3)) + (dice.one_in(2) ? site : reverse_complement(site)));
    }
    check_engines<B>(given, 0);
  }
}

POLICY_TEST("a PAM site is one row, whatever bulges could explain it") {
  problem given{{"GATTACAGGA"}, {"CCGATTTACAGGATGGGG"}, {2}};
  given.options.pam = "NGG";
  const rows wanted{{0, 2, 16, 0, '+', 1, "2=1D11="}, {0, 2, 17, 0, '+', 2, "2=1D8=1D3="}};
  CHECK(difference(search_rows<B>(given), wanted) == "");
}

POLICY_TEST("bad options for guides are refused") {
  problem given{{"GATTACA"}, {"GATTACA"}};
  given.options.pam = "NGX";
  CHECK_THROWS_WITH(search_rows<B>(given), "'X' at position 3 of the PAM is not an IUPAC code");
  given.options.pam.assign(warpsift::max_pam_length + 1, 'N');
  CHECK_THROWS_AS(search_rows<B>(given), warpsift::invalid_argument);
  given.options.pam = "NGG";
  given.letters = warpsift::alphabet::text;
  CHECK_THROWS_AS(search_rows<B>(given), warpsift::invalid_argument);
}

POLICY_TEST("prepared patterns and texts give the hits of one call") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    problem given = batch_problem(seed, 500'000);
    const placed_problem<B> at(given);
    const rows wanted = expected_rows(given);
    const warpsift::prepared_text<> text(B::policy(), batch_of(given));
    const warpsift::prepared_patterns patterns(B::policy(), at.patterns, given.options);
    CHECK(difference(rows_of(warpsift::search(B::policy(), text, at.patterns, given.options)), wanted) == "");
    CHECK(difference(rows_of(patterns.search(B::policy(), text)), wanted) == "");
    CHECK(difference(rows_of(patterns.search(B::policy(), at.first(), at.last(), at.records())), wanted) == "");
    CHECK(patterns.count(B::policy(), text) == wanted.size());
    CHECK(warpsift::search_count(B::policy(), text, at.patterns, given.options) == wanted.size());

    given.records = {given.records[0].substr(0, 150)};
    const warpsift::prepared_text read(B::policy(), given.records[0].begin(), given.records[0].end());
    CHECK(difference(rows_of(patterns.search(B::policy(), read)), expected_rows(given)) == "");
  }
}

POLICY_TEST("a prepared text numbers its records as the batch does") {
  const std::string letters = "GATTACA";
  warpsift::record_batch<> batch;
  batch.append(letters.begin(), letters.end());
  CHECK(warpsift::prepared_text<>(B::policy(), batch).record_count() == 1);
  batch.begin_record("first");
  CHECK_THROWS_WITH(warpsift::prepared_text<>(B::policy(), batch), "the batch has symbols before its first record");
}

POLICY_TEST("a large text is prepared from memory that the policy reads") {
  std::string letters(9 << 20, 'C');
  letters.replace(letters.size() - 7, 7, "GATTACA");
  const auto placed = B::place(letters);
  const warpsift::prepared_text text(B::policy(), placed.begin(), placed.end());
  CHECK(difference(rows_of(warpsift::search(B::policy(), text, {warpsift::alphabet::dna, "GATTACA"})),
                   {{0, letters.size() - 7, letters.size(), 0, '+', 0, "7="}}) == "");
}

POLICY_TEST("a pattern of one letter is found in a prepared text") {
  problem given{{"A"}, {test::random(5).text(20'000)}, {0, warpsift::report::all}};
  given.options.engine = engine::single;
  const warpsift::prepared_text<> text(B::policy(), batch_of(given));
  CHECK(difference(rows_of(warpsift::search(B::policy(), text, {given.letters, given.patterns}, given.options)),
                   expected_rows(given)) == "");
}

POLICY_TEST("the many pieces of a pattern find each of many runs of its letter") {
  const std::string run = std::string(310, 'A') + std::string(700, 'C');
  problem given{{std::string(300, 'A')}, {run + run}, {20, warpsift::report::all, warpsift::strands::forward}};
  given.options.metric = warpsift::metric::hamming;
  rows wanted = expected_rows(given);
  const rows second_run(wanted.begin() + 31, wanted.end());  // the first has no Cs before it
  for (std::size_t later = 1; later < 199; ++later) {
    for (row hit : second_run) {
      hit.start += later * run.size();
      hit.end += later * run.size();
      wanted.push_back(hit);
    }
  }
  given.records = {repeated(run, 200)};
  for (const engine each : {engine::automatic, engine::seeds, engine::sliced}) {
    given.options.engine = each;
    CHECK(difference(search_rows<B>(given), wanted) == "");
  }
}

POLICY_TEST("a prepared text gives the plain dynamic program's hits for a few patterns of any length") {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    problem given = random_problem(seed + 1000, seed % 20 == 0 ? 8'000'000 : 300'000);
    given.options.engine = seed % 4 == 0 ? engine::automatic : engine::single;
    const warpsift::prepared_text<> text(B::policy(), batch_of(given));
    CHECK(difference(rows_of(warpsift::search(B::policy(), text, {given.letters, given.patterns}, given.options)),
                     expected_rows(given)) == "");
  }
}

POLICY_TEST("a prepared text loses no hit at the border of a segment or a stripe") {
  test::random dice(3);
  for (const auto& [length, k] : {std::pair{12U, 0}, {16, 1}, {23, 3}, {30, 5}, {40, 8}, {56, 13}}) {
    problem given{{dice.text(length)}, {""}, {k, warpsift::report::all}};
    given.options.engine = engine::single;
    while (given.records[0].size() < 40'000)
      given.records[0] += dice.edited(given.patterns[0], static_cast<std::size_t>(k)) + dice.text(dice.below(150));
    const warpsift::prepared_text<> text(B::policy(), batch_of(given));
    const warpsift::prepared_patterns patterns(B::policy(), {given.letters, given.patterns}, given.options);
    CHECK(difference(rows_of(patterns.search(B::policy(), text)), expected_rows(given)) == "");
  }
}

POLICY_TEST("seeds find a long pattern wherever its edits lie") {
  test::random dice(4);
  for (const auto& [length, k] : {std::pair{52U, 6}, {64, 12}, {100, 7}, {150, 30}, {333, 20}}) {
    problem given{{dice.text(length)}, {}, {k}};
    given.options.engine = engine::seeds;
    given.options.pam = length == 100 || length == 150 ? "NGG" : "";
    for (int copies = 0; copies < 60; ++copies) {
      const std::string site = dice.edited(given.patterns[0], static_cast<std::size_t>(k)) + "TGG";
      given.records.push_back(dice.text(dice.below(3)) + (dice.one_in(2) ? site : reverse_complement(site)));
    }
    check_against_oracle<B>(given);
  }
}

HUGE_TEST("thousands of patterns find their copies in a long text, with each batch engine") {
  test::random dice(2);
  problem given{{}, {dice.text(24'000'000)}, {1, warpsift::report::best}};
  rows wanted;
  for (std::size_t i = 0; i < 5000; ++i) {
    const std::size_t start = 4799 * i;
    const std::string copy = given.records[0].substr(start, 24);
    given.patterns.push_back(i % 2 == 0 ? copy : reverse_complement(copy));
    wanted.push_back({0, start, start + 24, i, i % 2 == 0 ? '+' : '-', 0, "24="});
  }
  for (const engine each : {engine::automatic, engine::sliced}) {
    given.options.engine = each;
    CHECK(difference(search_rows<B>(given), wanted) == "");
  }
}
