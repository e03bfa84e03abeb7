// The search tests on the GPU, and what only a GPU has: streams, allocators and graphs.
#include <warpsift/arena.hpp>
#include <warpsift/search_plan.hpp>

#include "../search/engines.cpp"  // NOLINT(bugprone-suspicious-include)
#include "../search/search.cpp"   // NOLINT(bugprone-suspicious-include)
#include "../search/stream.cpp"   // NOLINT(bugprone-suspicious-include)
#include "../support/streams.cuh"

TEST_CASE("search runs on the policy's stream, with the policy's allocator") {
  const problem given = random_problem(3, 300'000);
  const placed_problem<gpu> at(given);
  const test::stream work;
  odd_allocator allocator;
  const auto hits = warpsift::search(thrust::cuda::par(allocator).on(work.handle()), at.first(), at.last(),
                                     at.records(), at.patterns, given.options);
  CHECK(difference(rows_of(hits), expected_rows(given)) == "");
  CHECK(allocator.calls > 0);
  CHECK(allocator.live == 0);
}

/// A text with exactly `hits` hits.
problem with_hits(std::size_t hits) {
  problem given{{"GATTACAGGC"}, {"TTTT"}, {1, warpsift::report::minima, warpsift::strands::forward}};
  for (std::size_t i = 0; i < hits; ++i) given.records[0] += i % 3 == 0 ? "GATTCAGGCTTTT" : "GATTACAGGCTTTT";
  return given;
}

rows found_on_own_stream(const problem& given) {
  const placed_problem<gpu> at(given);
  const test::stream work;
  return rows_of(
      warpsift::search(thrust::cuda::par.on(work.handle()), at.first(), at.last(), at.patterns, given.options));
}

TEST_CASE("hits arrive whole on either side of the most that come with the count") {
  constexpr auto few = static_cast<std::size_t>(warpsift::detail::search::few_hits);
  for (const std::size_t hits : {std::size_t{0}, std::size_t{1}, few - 1, few, few + 1, std::size_t{3}}) {
    CAPTURE(hits);
    const rows got = found_on_own_stream(with_hits(hits));
    CHECK(got.size() == hits);
    CHECK(difference(got, expected_rows(with_hits(hits))) == "");
  }
}

TEST_CASE("threads that search at once each get their own hits") {
  std::atomic<int> wrong{0};
  warpsift::detail::run_threads(8, [&](int thread) {
    const problem given = with_hits(100 * static_cast<std::size_t>(thread));
    const rows wanted = expected_rows(given);
    for (int round = 0; round < 20; ++round) wrong += difference(found_on_own_stream(given), wanted).empty() ? 0 : 1;
  });
  CHECK(wrong == 0);
}

TEST_CASE("a search plan can be captured in a graph") {
  const test::stream work;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    problem given = seed % 2 == 0 ? random_problem(seed, 300'000) : batch_problem(seed, 300'000);
    given.options.engine = engines.at(seed % engines.size());
    const rows wanted = expected_rows(given);
    const placed_problem<gpu> at(given);
    warpsift::search_plan plan(work.policy(), at.patterns, given.options,
                               {at.text.size() + 100, wanted.size() + seed, given.records.size()});
    work.replay(2, [&] { plan.search(work.policy(), at.first(), at.last(), at.records()); });
    CHECK(difference(rows_of(plan.fetch(work.policy())), wanted) == "");
    thrust::device_vector<std::uint32_t> count(1);
    work.replay(2, [&] { plan.count(work.policy(), at.first(), at.last(), at.records(), count.begin()); });
    CHECK(gpu::fetch(count)[0] == wanted.size());
  }
}

TEST_CASE("a search plan does not wait for its stream") {
  const test::stream work;
  const placed_problem<gpu> at({{"GATTACA"}, {"CCGATTACACC"}});
  warpsift::search_plan plan(work.policy(), at.patterns, {1}, {at.text.size(), 10});
  CHECK(work.returns_while_busy([&] { plan.search(work.policy(), at.first(), at.last()); }));
  CHECK(difference(rows_of(plan.fetch(work.policy())), {{0, 2, 9, 0, '+', 0, "7="}}) == "");
}

TEST_CASE("a search plan says when it is too small") {
  const placed_problem<gpu> at({{"A"}, {std::string(300, 'A')}});
  warpsift::search_plan plan(thrust::device, at.patterns, {0, report::all}, {299, 10});
  CHECK_THROWS_AS(plan.search(thrust::device, at.first(), at.last()), warpsift::invalid_argument);
  plan.search(thrust::device, at.first() + 1, at.last());
  CHECK_THROWS_WITH((void)plan.fetch(thrust::device), "the search has 299 hits, but the plan has room for 10");
  thrust::device_vector<std::uint8_t> count(1);
  plan.count(thrust::device, at.first() + 1, at.last(), count.begin());
  CHECK(gpu::fetch(count)[0] == 255);
}

TEST_CASE("what was prepared for the host is refused on the GPU") {
  const std::string text = "GATTACA";
  const warpsift::pattern_set patterns(warpsift::alphabet::dna, text);
  const warpsift::prepared_text<> on_gpu(thrust::device, text.data(), text.data() + text.size());
  const warpsift::prepared_text<> on_host(thrust::host, text.data(), text.data() + text.size());
  CHECK(warpsift::search_count(thrust::device, on_gpu, patterns) == 1);
  CHECK_THROWS_WITH((void)warpsift::search_count(thrust::device, on_host, patterns),
                    "the text was prepared for the host, but the policy runs elsewhere");
}

TEST_CASE("a stream takes smaller chunks when device memory is short, and loses no hit") {
  problem given{{"GATTACAGATTACA"}, {}, {2}};
  test::random dice(1);
  given.records = {planted_text(dice, given, 1'000'000, "ACGT")};
  odd_allocator allocator;
  allocator.most_bytes = 3'000'000;
  rows found;
  warpsift::search_stream<char> stream(
      thrust::cuda::par(allocator), {given.letters, given.patterns}, given.options,
      [&](const warpsift::stream_hit<char>& hit) { found.push_back(row_of(hit, hit.cigar)); });
  stream.append(given.records[0].begin(), given.records[0].end());
  stream.finish();
  CHECK(difference(found, expected_rows(given)) == "");
  allocator.most_bytes = 100;
  stream.append(given.records[0].begin(), given.records[0].end());
  CHECK_THROWS_AS(stream.finish(), std::bad_alloc);
}

TEST_CASE("running out of device memory is a cuda_error, and the next call works" * doctest::test_suite("huge")) {
  const placed_problem<gpu> at({{"GATTACA"}, {"GATTACA"}});
  CHECK_THROWS_AS(warpsift::search_plan(thrust::device, at.patterns, {}, {1, std::uint64_t{1} << 36}),
                  warpsift::cuda_error);
  CHECK(warpsift::search_count(thrust::device, at.first(), at.last(), at.patterns) == 1);
}

TEST_CASE("seeds find the same hits with less shared memory") {
  on_smaller_gpus([] {
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
      problem given = batch_problem(seed, 1'000'000);
      given.options.engine = engine::seeds;
      check_against_oracle<gpu>(given, seed);
    }
  });
}

TEST_CASE("patterns do without seeds where there is no room for their table") {
  problem given{{"GATTACAGATTACAGGCCGGCC"}, {"TTGATTACAGATTTACAGGCCGGCCAA"}, {2}};
  given.options.engine = engine::seeds;
  const placed_problem<gpu> at(given);
  odd_allocator allocator;
  allocator.most_bytes = 1'000'000;
  const auto hits = warpsift::search(thrust::cuda::par(allocator), at.first(), at.last(), at.patterns, given.options);
  CHECK(difference(rows_of(hits), expected_rows(given)) == "");
  CHECK(allocator.live == 0);
}

TEST_CASE("a prepared text does without its second copy where there is no room for it") {
  problem given{{"GATTACAGATTACA"}, {}, {2}};
  test::random dice(2);
  given.records = {planted_text(dice, given, 1'000'000, "ACGT")};
  thrust::device_vector<char> memory(1'010'000);
  warpsift::arena room(thrust::raw_pointer_cast(memory.data()), memory.size());
  const warpsift::prepared_text<> text(thrust::cuda::par(room), batch_of(given));
  CHECK(difference(rows_of(warpsift::search(thrust::device, text, {given.letters, given.patterns}, given.options)),
                   expected_rows(given)) == "");
}
