// Value types, and the arithmetic of the device's engines, which a machine without a GPU can check too.
#include <warpsift/detail/base/threads.hpp>
#include <warpsift/detail/search/core/stripes.hpp>

#include <set>

#include "run.hpp"

using namespace test;
namespace core = warpsift::detail::search;

TEST_CASE("only A, C, G and T pass for plain bases") {
  for (std::uint64_t byte = 0; byte < 256; ++byte) {
    const bool plain = std::string_view("ACGTacgt").find(static_cast<char>(byte)) != std::string_view::npos;
    for (int at = 0; at < 64; at += 8) {
      const std::uint64_t others = 0x4163477461436754 & ~(std::uint64_t{0xff} << at);
      CHECK(core::are_plain_bases(others | byte << at) == plain);
    }
  }
}

TEST_CASE("the cell that adds gives the deltas of the cell of pure logic") {
  // The 18 lanes hold every input: a match or not, and -1, 0 or 1 from the left and from above.
  core::deltas<std::uint32_t> down{};
  core::deltas<std::uint32_t> across{};
  std::uint32_t differ = 0;
  for (std::uint32_t lane = 0; lane < 18; ++lane) {
    differ |= lane / 9 << lane;
    if (lane % 3 != 0) (lane % 3 == 1 ? down.plus : down.minus) |= 1U << lane;
    if (lane / 3 % 3 != 0) (lane / 3 % 3 == 1 ? across.plus : across.minus) |= 1U << lane;
  }
  core::net_deltas net_down{down.plus - down.minus, down.minus};
  core::net_deltas net_across{across.plus - across.minus, across.minus};
  core::advance_cell(differ, down, across);
  core::advance_cell(differ, net_down, net_across);
  CHECK(std::array{net_down.split().plus, net_down.minus, net_across.split().plus, net_across.minus} ==
        std::array{down.plus, down.minus, across.plus, across.minus});
}

TEST_CASE("stripes hold each position once, after the positions before it, and no two quads share a vector") {
  for (const std::int64_t size : {1, 4096, 4097, 200'000, 1'000'003}) {
    for (const std::int64_t threads : {1, 7, 100'000}) {
      const auto layout = core::stripe_layout::over(size, threads);
      std::int64_t next = 0;
      bool in_order = true;
      for (int stripe = 0; stripe < 32; ++stripe) {
        in_order = in_order && layout.position_of(stripe, 0, layout.quads - 1) == next - 4;
        for (std::int64_t quad = layout.quads; quad < layout.segments * layout.quads; ++quad, next += 4)
          in_order = in_order &&
                     layout.position_of(stripe, quad / layout.quads, static_cast<int>(quad % layout.quads)) == next;
      }
      std::set<std::int64_t> vectors;
      for (std::int64_t quad = 0; quad < layout.segments * layout.quads; ++quad) {
        const std::int64_t low = layout.vector_of(quad / layout.quads, static_cast<int>(quad % layout.quads));
        vectors.insert({low, low + 32});
      }
      CHECK(in_order);
      CHECK(next >= size);
      CHECK(static_cast<std::int64_t>(vectors.size()) == 2 * layout.segments * layout.quads);
      CHECK(*vectors.rbegin() < layout.vectors());
    }
  }
}

TEST_CASE("a hit list compares by its hits and CIGARs, and is empty once moved from") {
  const std::string text = "CCGATTTACACC";
  auto hits =
      warpsift::search(thrust::seq, text.begin(), text.end(), {warpsift::alphabet::dna, {"GATTACA", "GGGGGGG"}}, {1});
  const warpsift::hit only{0, 2, 10, 0, 3, 0, 1, warpsift::strand::plus};
  CHECK(hits == warpsift::hit_list({only}, {{2 << 4 | 7}, {1 << 4 | 2}, {5 << 4 | 7}}));
  CHECK(hits != warpsift::hit_list({only}, {{3 << 4 | 7}, {1 << 4 | 2}, {4 << 4 | 7}}));
  const warpsift::hit_list moved = std::move(hits);
  CHECK(moved.cigar_string(moved[0]) == "2=1D5=");
  CHECK(hits.empty());  // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEST_CASE("a pattern set refuses elements of the wrong size, and stays as it was") {
  const std::u32string wide = U"AC";
  for (const auto letters : {warpsift::alphabet::dna, warpsift::alphabet::text}) {
    warpsift::pattern_set patterns(letters, "AC");
    CHECK_THROWS_AS(patterns.add(wide.begin(), wide.end()), warpsift::invalid_argument);
    CHECK(patterns.size() == 1);
  }
}

TEST_CASE("a pattern set reads C strings up to their NUL, and other strings whole") {
  const auto lengths = [](const auto& given) {
    const warpsift::pattern_set patterns(warpsift::alphabet::text, given);
    return std::array{patterns[0].size(), patterns[1].size()};
  };
  const char rows[][8] = {"GAT", "GATTACA"};   // NOLINT(*-avoid-c-arrays)
  const char full[][2] = {{'A', 'C'}, {'G'}};  // NOLINT(*-avoid-c-arrays)
  CHECK(lengths(rows) == std::array<std::size_t, 2>{3, 7});
  CHECK(lengths(full) == std::array<std::size_t, 2>{2, 1});
  CHECK(lengths(std::vector<const char*>{"GAT", "GATTACA"}) == std::array<std::size_t, 2>{3, 7});
  CHECK(lengths(std::vector<std::string>{std::string("G\0T", 3), "A"}) == std::array<std::size_t, 2>{3, 1});
}

TEST_CASE("an exception on a worker's thread reaches the caller") {
  const auto fail_at_3 = [](std::int64_t index, auto... /*range*/) {
    if (index == 3) throw warpsift::overflow_error("three");
  };
  CHECK_THROWS_WITH(warpsift::detail::run_threads(5, fail_at_3), "three");
  CHECK_THROWS_WITH(warpsift::detail::for_each_piece(thrust::omp::par, 100, 1, fail_at_3), "three");
}
