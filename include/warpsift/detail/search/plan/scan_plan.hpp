// Shares a search's queries out among the engines, and builds their probes and seeds.
#pragma once

#include <warpsift/detail/search/core/diagonals.hpp>
#include <warpsift/detail/search/plan/seed_choice.hpp>
#include <warpsift/search_options.hpp>

#include <vector>

namespace warpsift::detail::search {

struct back_end_costs {
  scan_costs single;
  scan_costs sliced;
  scan_costs planes;        ///< on a prepared text; without a unit where the back end keeps no planes
  std::size_t sliced_from;  ///< the number of queries from which slicing across them is faster on a long text
  seed_costs seeds;
  int threads;  ///< that may build its tables
};

/// What is known of the texts that a search will serve.
struct text_outlook {
  enum kind : u8 { plain, prepared, either };

  /// Stands for the size of texts that are yet to come.
  static constexpr i64 unknown_size = i64{1} << 30;

  i64 size;  ///< which the engines are chosen for; any text may be searched
  kind form = plain;
};

/// Prices the ways to scan for a search's queries, and picks the cheapest. It builds no table.
class scan_choice {
 public:
  scan_choice(const std::vector<scan_rows>& queries, alphabet letters, const search_options& options,
              const back_end_costs& costs, text_outlook text)
      : planes(letters, options.max_cost, costs.planes),
        single_(letters, options.max_cost, costs.single),
        sliced_(letters, options.max_cost, costs.sliced),
        costs_(costs) {
    const bool dna = letters == alphabet::dna;
    const bool automatic = options.engine == engine::automatic;
    const auto size = static_cast<double>(text.size + 1);
    const auto pam_length = static_cast<int>(options.pam.size());
    choose_engine(engine::automatic, queries.size());
    double nanoseconds = 0;  // that a plain text should take with the automatic engine
    std::vector<seed_candidate> candidates;
    for (const scan_rows& each : queries) {
      const int length = static_cast<int>(each.rows.size()) - pam_length;
      candidates.push_back({length, dna ? spellings_of(each.rows.data() + (each.backward ? pam_length : 0), length) : 0,
                            chooser_for(each).cheapest(each.rows).nanoseconds,
                            single_.false_match_nanoseconds(length)});
      nanoseconds += candidates.back().other_cost * size;
    }
    if (dna && (automatic || options.engine == engine::seeds)) {
      seeds = seed_choice::best(candidates, {costs.seeds, size, options.max_cost, options.metric == metric::hamming,
                                             pam_length > 0, pam_chance(options), !automatic});
      nanoseconds -= seeds.gain();
    }
    by_planes = dna && options.text_ambiguity == text_ambiguity::mismatch && text.form != text_outlook::plain &&
                costs.planes.unit > 0 && (automatic || options.engine == engine::single) &&
                planes_cost_less(queries, automatic ? nanoseconds / size : HUGE_VAL);
    if (by_planes && text.form == text_outlook::prepared) seeds = {};
    std::size_t unseeded = 0;
    for (std::size_t i = 0; i < queries.size(); ++i) unseeded += seeds.seeds(i) ? 0U : 1U;
    choose_engine(options.engine, unseeded);
  }

  /// What cuts an unseeded query into probes.
  piece_chooser& chooser_for(const scan_rows& query) {
    if (probe_engine != engine::sliced) return single_;
    const piece_chooser::cut& alone = single_.cheapest(query.rows);
    return alone.rows > costs_.sliced.max_rows && alone.nanoseconds < sliced_.cheapest(query.rows).nanoseconds
               ? single_
               : sliced_;
  }

  piece_chooser planes;
  warpsift::engine probe_engine = engine::single;
  seed_choice seeds;
  bool by_planes = false;

 private:
  void choose_engine(engine asked, std::size_t queries) {
    const engine fastest = queries >= costs_.sliced_from ? engine::sliced : engine::single;
    probe_engine = asked == engine::automatic || asked == engine::seeds ? fastest : asked;
  }

  static double pam_chance(const search_options& options) {
    double chance = options.metric == metric::hamming ? 1 : 2 * options.max_cost + 1;
    for (const char letter : options.pam)
      chance *= ::cuda::std::popcount(codes_of(static_cast<u8>(bases_of(letter)))) / 4.0;
    return std::min(1.0, chance);
  }

  bool planes_cost_less(const std::vector<scan_rows>& queries, double other) {
    for (const scan_rows& each : queries) {
      const piece_chooser::cut& its = planes.cheapest(each.rows);
      other -= its.nanoseconds;
      if (its.count == 0 || other < 0) return false;
    }
    return true;
  }

  piece_chooser single_;
  piece_chooser sliced_;
  back_end_costs costs_;
};

struct scan_plan {
  warpsift::engine probe_engine = engine::single;
  std::vector<probe> probes;        ///< in the order of their queries
  std::vector<probe> plane_probes;  ///< which take the place of all others on a text that has planes, if there are any
  std::vector<u8> probe_rows;
  seed_table seeds;

  scan_plan() = default;

  /// Marks each query as seeded or unfiltered, where it is.
  scan_plan(std::vector<query>& queries, const std::vector<scan_rows>& rows, alphabet letters,
            const search_options& options, const back_end_costs& costs, text_outlook text) {
    const int k = options.max_cost;
    scan_choice choice(rows, letters, options, costs, text);
    probe_engine = choice.probe_engine;
    seeds =
        seed_table(choice.seeds.length(), k, options.metric == metric::hamming, static_cast<int>(options.pam.size()));
    for (u32 i = 0; i < queries.size(); ++i) {
      if (choice.by_planes) add_probes(plane_probes, i, rows[i], choice.planes.pieces(rows[i].rows), k);
      queries[i].seeded = choice.seeds.seeds(i);
      if (queries[i].seeded) {
        seeds.add(i, rows[i], choice.seeds.pieces_for(queries[i].length));
        continue;
      }
      const auto length = static_cast<int>(rows[i].rows.size());
      const bool whole = probe_engine == engine::diagonals && length <= max_probe_rows && k <= max_diagonal_cost;
      const std::vector<piece> pieces =
          whole ? std::vector<piece>{{0, length, k}} : choice.chooser_for(rows[i]).pieces(rows[i].rows);
      queries[i].unfiltered = pieces.empty();
      add_probes(probes, i, rows[i], pieces, k);
    }
    seeds.spell(choice.seeds.expected_entries(), costs.threads);
  }

 private:
  void add_probes(std::vector<probe>& to, u32 query, const scan_rows& given, const std::vector<piece>& pieces, int k) {
    for (const piece& each : pieces) {
      const int last_row = each.first_row + each.rows - 1;
      const int shift = given.anchor_row - last_row;
      const int slack = shift == 0 && !given.backward ? 0 : k;  // a pattern's last piece ends where the hit does
      to.push_back(
          {static_cast<i64>(probe_rows.size()), query, each.rows, each.max_cost, shift - slack, shift + slack});
      probe_rows.insert(probe_rows.end(), given.rows.begin() + each.first_row, given.rows.begin() + last_row + 1);
    }
  }
};

/// The least and the most that any probe's anchors lie from its last symbol.
inline interval shifts_of(const std::vector<probe>& probes) {
  interval shifts{0, 0};
  for (const probe& each : probes)
    shifts = {std::min<i64>(shifts.begin, each.min_shift), std::max<i64>(shifts.end, each.max_shift)};
  return shifts;
}

}  // namespace warpsift::detail::search
