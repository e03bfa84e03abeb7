// warpsift::search_stream: the hits never depend on how the text arrives or how little memory there is.
#include <warpsift/search_stream.hpp>

#include <stdexcept>

#include "run.hpp"

using namespace test;
using warpsift::report;

namespace {

/// Pieces of an odd size go in batches.
template <class B>
rows stream_rows(const problem& given, const warpsift::stream_limits& limits, std::size_t piece) {
  rows found;
  std::size_t wrong_views = 0;
  const auto sink = [&](const warpsift::stream_hit<char>& hit) {
    found.push_back(row_of(hit, hit.cigar));
    const std::string text = given.records.at(hit.record).substr(hit.start, hit.end - hit.start);
    if (hit.record_name != std::to_string(hit.record) || std::string(hit.text.begin(), hit.text.end()) != text) {
      ++wrong_views;
    }
  };
  warpsift::search_stream<char> stream(B::policy(), {given.letters, given.patterns}, given.options, sink, limits);
  const auto feed = [&](auto& handler, const auto& after_piece) {
    for (std::size_t i = 0; i < given.records.size(); ++i) {
      const std::string& record = given.records[i];
      handler.begin_record(std::to_string(i));
      for (std::size_t at = 0; at < record.size(); at += piece) {
        handler.append(record.data() + at, record.data() + std::min(record.size(), at + piece));
        after_piece();
      }
    }
  };
  if (piece % 2 == 0) {
    feed(stream, [] {});
  } else {
    warpsift::record_batch<char> batch;
    feed(batch, [&] {
      if (batch.text().size() < 3 * piece) return;
      stream.append(batch);
      batch.clear();
    });
    stream.append(batch);
  }
  stream.finish();
  CHECK(wrong_views == 0);
  return found;
}

}  // namespace

POLICY_TEST("a stream keeps a hit of m + k letters at every split") {
  const problem given{{"AACCGG"}, {"TTAACTCGGTT"}, {1, report::minima, warpsift::strands::forward}};
  for (std::size_t chunk = 1; chunk <= 11; ++chunk) {
    for (std::size_t piece = 1; piece <= 11; ++piece) {
      CHECK(difference(stream_rows<B>(given, {chunk}, piece), {{0, 2, 9, 0, '+', 1, "3=1D3="}}) == "");
    }
  }
}

POLICY_TEST("a stream agrees with the plain dynamic program") {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    test::random dice(seed);
    const problem given = random_problem(seed + 1000, 100'000);
    const warpsift::stream_limits limits{dice.pick<std::size_t>({0, 37, 300, 2000}),
                                         dice.pick<std::size_t>({20'000, 1 << 28}), 10'000};
    CHECK(difference(stream_rows<B>(given, limits, 1 + dice.below(500)), expected_rows(given)) == "");
  }
}

POLICY_TEST("a stream follows flat valleys across many chunks") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const problem given = plateau_problem(seed, 400);
    const warpsift::stream_limits limits{11 + 3 * seed, seed % 4 == 0 ? 1000U : 1U << 28, 10'000};
    CHECK(difference(stream_rows<B>(given, limits, 1000), expected_rows(given)) == "");
  }
}

POLICY_TEST("a stream keeps more tied best hits than fit in its memory") {
  const problem given{
      {"GATTACA"}, {repeated("GATTTCA", 900) + repeated("GATTACAC", 900), "GATTTCA"}, {1, report::best}};
  const rows found = stream_rows<B>(given, {500, 4000}, 64);
  CHECK(found.size() == 901);
  CHECK(difference(found, expected_rows(given)) == "");
}

POLICY_TEST("a stream of many megabytes gives the hits of one call") {
  problem given = batch_problem(1, 0);
  given.options.report = report::minima;
  test::random dice(1);
  given.records = {planted_text(dice, given, 11'000'000, "ACGT"), planted_text(dice, given, 3'000'000, "ACGT")};
  const rows wanted = search_rows<B>(given);
  CHECK(wanted.size() > 3);
  CHECK(difference(stream_rows<B>(given, {4'500'000}, 1'000'001), wanted) == "");
}

POLICY_TEST("a stream takes wide elements, and goes on after finish") {
  rows found;
  const std::u16string text = u"un café noir";
  warpsift::search_stream<char16_t> stream(
      B::policy(), {warpsift::alphabet::text, std::vector<std::u16string>{u"cafe"}}, {1},
      [&](const warpsift::stream_hit<char16_t>& hit) { found.push_back(row_of(hit, hit.cigar)); });
  for (int round = 0; round < 2; ++round) {
    stream.append(text.begin(), text.end());
    stream.finish();
  }
  CHECK(difference(found, {{0, 3, 7, 0, '+', 1, "3=1X"}, {1, 3, 7, 0, '+', 1, "3=1X"}}) == "");
}

POLICY_TEST("a stream passes its sink's exception on, and then refuses to go on") {
  const std::string text = "ACGT";
  warpsift::search_stream<char> stream(B::policy(), {warpsift::alphabet::dna, text}, {},
                                       [](const warpsift::stream_hit<char>&) { throw std::range_error("full"); });
  stream.append(text.begin(), text.end());
  CHECK_THROWS_AS(stream.finish(), std::range_error);
  CHECK_THROWS_AS(stream.finish(), warpsift::invalid_argument);
}
