// Chooses a query's probes. The estimates here decide only how fast a search is, never what it finds.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace warpsift::detail::search {

/// What a back end pays, in units of one probe row over one text symbol.
struct scan_costs {
  int row_step;         ///< rows are paid for in multiples of this
  double probe;         ///< a probe's fixed cost
  double resolve_step;  ///< one word of a column in the resolve stage
  double unit;          ///< in nanoseconds
  int max_rows = max_probe_rows;
};

/// A query's rows and those of its PAM, as they lie along the forward strand.
struct scan_rows {
  std::vector<u8> rows;
  int anchor_row;
  bool backward;
};

/// `rows` rows of a pattern from `first_row`, within `max_cost`.
struct piece {
  int first_row;
  int rows;
  int max_cost;
};

/// How unlikely it is that the text matches the first i rows by chance, in nats, for each i.
inline std::vector<double> cumulative_surprise(alphabet letters, const std::vector<u8>& rows) {
  constexpr std::array<double, 5> of_bases{0, 1.386, 0.693, 0.288, 0};  // log(4 / bases)
  std::vector<double> sums{0};
  sums.reserve(rows.size() + 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double surprise = letters == alphabet::dna ? of_bases[static_cast<std::size_t>(::cuda::std::popcount(rows[i]))] : 2;
    // Real texts are full of runs and short repeats, so a row that continues one says little.
    if (i >= 3 && rows[i] == rows[i - 2] && rows[i - 1] == rows[i - 3]) surprise *= 0.4;
    sums.push_back(sums.back() + surprise);
  }
  return sums;
}

/// The `rows` adjacent rows within `first..last` that are least likely to match by chance.
inline int most_selective(const std::vector<double>& surprise, int first, int last, int rows) {
  const auto of = [&](int start) {
    return surprise[static_cast<std::size_t>(start) + static_cast<std::size_t>(rows)] -
           surprise[static_cast<std::size_t>(start)];
  };
  int best = first;
  for (int start = first + 1; start + rows <= last; ++start) {
    if (of(start) > of(best)) best = start;
  }
  return best;
}

/// How often `rows` rows, each of this much surprise, match within `edits` by chance at one position.
inline double chance_of_match(int rows, int edits, double surprise) {
  // Fitted on human DNA from 8 rows with 1 edit to 64 with 21, with half as much again to spare.
  double chance = 3 * std::pow(1.15, edits) * std::exp(surprise * (edits - rows));
  for (int i = 0; i < edits; ++i) chance *= static_cast<double>(rows - i) / (i + 1);
  return chance;
}

/// Cuts patterns into the cheapest set of pieces, one of which must match in every hit: their `max_cost + 1` add up
/// to more than k.
class piece_chooser {
 public:
  piece_chooser(alphabet letters, int max_cost, const scan_costs& costs)
      : letters_(letters), k_(max_cost), costs_(costs) {}

  struct cut {
    int count;  ///< zero where scanning would not pay and every position is best resolved
    int rows;
    double nanoseconds;  ///< for each text symbol
  };

  const cut& cheapest(const std::vector<u8>& rows) { return cheapest(cumulative_surprise(letters_, rows)); }

  std::vector<piece> pieces(const std::vector<u8>& rows) {
    const std::vector<double> surprise = cumulative_surprise(letters_, rows);
    const cut& best = cheapest(surprise);
    const auto length = static_cast<int>(rows.size());
    std::vector<piece> chosen;
    chosen.reserve(static_cast<std::size_t>(best.count));
    for (int i = 0; i < best.count; ++i) {
      const int first = most_selective(surprise, length * i / best.count, length * (i + 1) / best.count, best.rows);
      chosen.push_back({first, best.rows, (k_ + 1 + i) / best.count - 1});
    }
    return chosen;
  }

  /// What it takes to find that a piece's match is no hit.
  [[nodiscard]] double false_match_nanoseconds(int length) const {
    return resolve_symbol(length) * (std::min(length, 4 * word_bits) + 3 * k_ + word_bits);
  }

 private:
  static constexpr double surprise_steps = 32;  ///< in a nat; patterns that are this alike share a cut

  [[nodiscard]] double resolve_symbol(int length) const {
    return costs_.unit * costs_.resolve_step * std::min(static_cast<int>(divide_up(length, word_bits)), 1 + k_ / 24);
  }

  /// For each text symbol, with this many matches a symbol. Where their surroundings overlap, those are resolved once.
  [[nodiscard]] double resolving(int length, double matches) const {
    const double everywhere = resolve_symbol(length);
    return -everywhere * std::expm1(-matches * false_match_nanoseconds(length) / everywhere);
  }

  const cut& cheapest(const std::vector<double>& surprise) {
    const auto length = static_cast<int>(surprise.size()) - 1;
    const long steps = std::lround(surprise.back() / length * surprise_steps);
    const auto [known, is_new] = cuts_.try_emplace({length, steps});
    if (is_new) known->second = work_out(length, static_cast<double>(steps) / surprise_steps);
    return known->second;
  }

  [[nodiscard]] cut work_out(int length, double per_row) const {
    cut best{0, 0, resolve_symbol(length)};
    for (int share = std::min(k_, max_probe_rows / 2); share >= 0; --share) {
      const auto count = static_cast<int>(divide_up(k_ + 1, share + 1));
      if (k_ / count != share) continue;  // as many pieces do with a smaller share
      const int most_rows = std::min(costs_.max_rows, length / count);
      for (int used = share + 1; used <= most_rows; ++used) {
        if (used % costs_.row_step != 0 && used != most_rows) continue;
        const double scan = costs_.unit * (static_cast<double>(round_up(used, costs_.row_step)) + costs_.probe);
        const double total = count * scan + resolving(length, count * chance_of_match(used, share, per_row));
        if (total < best.nanoseconds) best = {count, used, total};
      }
    }
    return best;
  }

  alphabet letters_;
  int k_;
  scan_costs costs_;
  std::map<std::pair<int, long>, cut> cuts_;
};

}  // namespace warpsift::detail::search
