// Chooses a query's probes. The estimates here decide only how fast a search is, never what it finds.
#pragma once

#include <warpsift/detail/search/core/probe.hpp>

#include <algorithm>
#include <cmath>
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

struct chosen_pieces {
  std::vector<piece> pieces;
  double nanoseconds;  ///< for each text symbol
};

/// How unlikely it is that the text matches the first i rows by chance, in nats, for each i.
inline std::vector<double> cumulative_surprise(alphabet letters, const std::vector<u8>& rows) {
  std::vector<double> sums{0};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int bases = (rows[i] & 1) + (rows[i] >> 1 & 1) + (rows[i] >> 2 & 1) + (rows[i] >> 3 & 1);
    double surprise = letters == alphabet::dna ? std::log(4.0 / bases) : 2.0;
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

/// Cuts a pattern into the cheapest set of pieces, one of which must match in every hit: their `max_cost + 1` add up
/// to more than k. Empty where scanning would not pay and every position is best resolved.
inline chosen_pieces choose_pieces(alphabet letters, const std::vector<u8>& rows, int k, const scan_costs& costs) {
  constexpr double repeats = 4;  // real texts give more chance matches than random ones
  const auto length = static_cast<int>(rows.size());
  const std::vector<double> surprise = cumulative_surprise(letters, rows);
  const double per_row = surprise.back() / length;
  const double ways_to_edit = 1.5 * std::exp(per_row);
  const int live_words = std::min(static_cast<int>(divide_up(length, word_bits)), 1 + k / 24);
  const double resolve_symbol = costs.resolve_step * live_words;
  const double resolve_match = resolve_symbol * (std::min(length, 4 * word_bits) + 3 * k + word_bits);

  double lowest = resolve_symbol;
  int best_count = 0;
  int best_rows = 0;
  for (int share = std::min(k, max_probe_rows / 2); share >= 0; --share) {
    const auto count = static_cast<int>(divide_up(k + 1, share + 1));
    if (k / count != share) continue;  // as many pieces do with a smaller share
    const int most_rows = std::min(costs.max_rows, length / count);
    double neighbours = std::pow(ways_to_edit, share);  // times the choices of where the edits go
    for (int used = share + 1; used <= most_rows; ++used) {
      neighbours *= static_cast<double>(used) / (used - share);
      if (used % costs.row_step != 0 && used != most_rows) continue;
      const double chance = repeats * neighbours * std::exp(-per_row * used);
      const double scan = static_cast<double>(round_up(used, costs.row_step)) + costs.probe;
      const double total = count * (scan + chance * resolve_match);
      if (total >= lowest) continue;
      lowest = total;
      best_count = count;
      best_rows = used;
    }
  }

  std::vector<piece> pieces;
  for (int i = 0; i < best_count; ++i) {
    const int first = most_selective(surprise, length * i / best_count, length * (i + 1) / best_count, best_rows);
    pieces.push_back({first, best_rows, (k + 1 + i) / best_count - 1});
  }
  return {pieces, lowest * costs.unit};
}

}  // namespace warpsift::detail::search
