// Shares a search's queries out among the engines, and builds their probes and seeds.
#pragma once

#include <warpsift/detail/search/core/diagonals.hpp>
#include <warpsift/detail/search/plan/seed_choice.hpp>
#include <warpsift/search_options.hpp>

#include <thread>
#include <vector>

namespace warpsift::detail::search {

struct back_end_costs {
  scan_costs single;
  scan_costs sliced;
  std::size_t sliced_from;  ///< the number of queries from which slicing across them is faster on a long text
  seed_costs seeds;
  bool may_use_threads;  ///< to build its tables
};

/// What a search is planned for when it will serve texts that are yet to come.
inline constexpr i64 unknown_text_size = i64{1} << 30;

struct scan_plan {
  warpsift::engine probe_engine = engine::single;
  std::vector<probe> probes;  ///< in the order of their queries
  std::vector<u8> probe_rows;
  seed_table seeds;

  scan_plan() = default;

  /// Marks each query as seeded or unfiltered, where it is.
  scan_plan(std::vector<query>& queries, const std::vector<scan_rows>& rows, alphabet letters,
            const search_options& options, const back_end_costs& costs, i64 text_size)
      : letters_(letters), max_cost_(options.max_cost) {
    const bool hamming = options.metric == metric::hamming;
    seed_choice choice;
    if (letters == alphabet::dna && (options.engine == engine::automatic || options.engine == engine::seeds)) {
      choose_engine(engine::automatic, queries.size(), costs);
      std::vector<seed_candidate> candidates;
      for (std::size_t i = 0; i < queries.size(); ++i) {
        const auto first = rows[i].rows.begin() + (queries[i].backward ? rows[i].anchor_row : 0);
        candidates.push_back({queries[i].length, spellings_of({first, first + queries[i].length}),
                              pieces_of(rows[i], costs).nanoseconds});
      }
      choice =
          seed_choice::best(candidates, {costs.seeds, static_cast<double>(text_size), max_cost_, hamming,
                                         !options.pam.empty(), pam_chance(options), options.engine == engine::seeds});
    }
    seeds = seed_table(choice.length(), max_cost_, hamming, static_cast<int>(options.pam.size()),
                       choice.expected_entries());
    std::size_t left = 0;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      queries[i].seeded = choice.seeds(i);
      if (choice.seeds(i)) seeds.add(static_cast<u32>(i), rows[i], choice.pieces_for(queries[i].length));
      left += choice.seeds(i) ? 0U : 1U;
    }
    seeds.finish(costs.may_use_threads ? ::cuda::std::bit_floor(std::clamp(std::thread::hardware_concurrency(), 1U, 8U))
                                       : 1);
    choose_engine(options.engine, left, costs);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      if (!queries[i].seeded) queries[i].unfiltered = !add_probes(static_cast<u32>(i), rows[i], costs);
    }
  }

 private:
  void choose_engine(engine asked, std::size_t queries, const back_end_costs& costs) {
    const engine fastest = queries >= costs.sliced_from ? engine::sliced : engine::single;
    probe_engine = asked == engine::automatic || asked == engine::seeds ? fastest : asked;
  }

  static double pam_chance(const search_options& options) {
    double chance = options.metric == metric::hamming ? 1 : 2 * options.max_cost + 1;
    for (const char letter : options.pam)
      chance *= ::cuda::std::popcount(codes_of(static_cast<u8>(bases_of(letter)))) / 4.0;
    return std::min(1.0, chance);
  }

  [[nodiscard]] chosen_pieces pieces_of(const scan_rows& given, const back_end_costs& costs) const {
    const auto length = static_cast<int>(given.rows.size());
    if (probe_engine == engine::diagonals && length <= max_probe_rows && max_cost_ <= max_diagonal_cost) {
      return {{{0, length, max_cost_}}, 0};
    }
    chosen_pieces alone = choose_pieces(letters_, given.rows, max_cost_, costs.single);
    if (probe_engine != engine::sliced) return alone;
    chosen_pieces together = choose_pieces(letters_, given.rows, max_cost_, costs.sliced);
    const bool too_wide = !alone.pieces.empty() && alone.pieces.front().rows > costs.sliced.max_rows;
    return too_wide && alone.nanoseconds < together.nanoseconds ? alone : together;
  }

  bool add_probes(u32 query, const scan_rows& given, const back_end_costs& costs) {
    const std::vector<piece> pieces = pieces_of(given, costs).pieces;
    for (const piece& each : pieces) {
      const int last_row = each.first_row + each.rows - 1;
      const int shift = given.anchor_row - last_row;
      probes.push_back(
          {static_cast<i64>(probe_rows.size()), query, each.rows, each.max_cost, shift - max_cost_, shift + max_cost_});
      probe_rows.insert(probe_rows.end(), given.rows.begin() + each.first_row, given.rows.begin() + last_row + 1);
    }
    return !pieces.empty();
  }

  alphabet letters_ = alphabet::dna;
  int max_cost_ = 0;
};

/// The least and the most that any probe's anchors lie from its last symbol.
inline interval shifts_of(const std::vector<probe>& probes) {
  interval shifts{0, 0};
  for (const probe& each : probes)
    shifts = {std::min<i64>(shifts.begin, each.min_shift), std::max<i64>(shifts.end, each.max_shift)};
  return shifts;
}

}  // namespace warpsift::detail::search
