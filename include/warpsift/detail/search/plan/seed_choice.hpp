// Decides which queries get seeds, and of what length. The estimates decide only how fast a search is.
#pragma once

#include <warpsift/detail/search/plan/seed_table.hpp>

#include <cmath>
#include <limits>
#include <map>
#include <vector>

namespace warpsift::detail::search {

/// Nanoseconds for a back end.
struct seed_costs {
  double lookup;      ///< for each position
  double entry;       ///< for each entry that a lookup finds
  double window;      ///< for each check with insertions and deletions; one without takes a fifth of that
  double build_word;  ///< for each entry of the table
  double build_slot;  ///< for each word that there could be
  double build;       ///< for a table of any size
  int least_length;   ///< of a word
};

struct seed_job {
  seed_costs costs;
  double text_size;
  int max_cost;
  bool hamming;
  bool has_pam;
  double pam_chance;  ///< that a PAM is near enough to a random position; 1 without a PAM
  bool forced;
};

/// What the choice needs to know of a query. Costs are in nanoseconds.
struct seed_candidate {
  int length;
  double spellings;    ///< the most ways to spell one word's worth of its rows
  double other_cost;   ///< of scanning one position for it without seeds
  double false_match;  ///< of resolving a window that matches by chance
};

inline double spellings_of(const u8* rows, int count) {
  const auto choices = [&](int row) { return ::cuda::std::popcount(codes_of(rows[row])); };
  double most = 1;
  double ways = 1;
  for (int row = 0; row < count; ++row) {
    ways *= choices(row);
    if (row >= max_seed_length && choices(row - max_seed_length) > 1) ways /= choices(row - max_seed_length);
    most = std::max(most, ways);
  }
  return most;
}

/// Cuts patterns of each length into pieces with as few words as it can.
class seed_cutter {
 public:
  struct cut {
    std::vector<seed_piece> pieces;
    double words = std::numeric_limits<double>::infinity();
    double false_matches = 0;  ///< of its windows, for each position
  };

  seed_cutter(int word_length, int max_cost, bool hamming) : length_(word_length), k_(max_cost), hamming_(hamming) {}

  /// A pattern with more edits than one window can tell from chance is first cut into stretches.
  const cut& of_pattern(int length) {
    const auto [known, is_new] = patterns_.try_emplace(length, cut{{}, 0});
    cut& whole = known->second;
    const int count = k_ <= 5 ? 1 : detail::clamped((length + 12) / window_rows, 1, k_ + 1);
    for (int i = 0; is_new && i < count; ++i) {
      const int spent = (k_ + 1) * i / count;
      const int budget = (k_ + 1) * (i + 1) / count - spent;
      const int first = length * spent / (k_ + 1);
      const piece stretch{first, length * (spent + budget) / (k_ + 1) - first, budget - 1};
      const cut& part = of_stretch(stretch.rows, stretch.max_cost);
      for (const seed_piece& each : part.pieces)
        whole.pieces.push_back({{first + each.word.first_row, each.word.rows, each.word.max_cost}, stretch});
      whole.words += part.words;
      whole.false_matches += chance_of_match(std::min(stretch.rows, window_rows), stretch.max_cost, std::log(4.0));
    }
    return whole;
  }

 private:
  /// About how many words a piece of plain letters can end in.
  [[nodiscard]] double words_of(const piece& part) const {
    const int rows = std::min(part.rows, length_);
    const double with_drift = part.rows > length_ ? 6 : 8;
    const double ways = hamming_ ? 3 : with_drift;
    double sum = 1;
    double term = 1;
    for (int edits = 1; edits <= part.max_cost; ++edits) sum += term *= ways * std::max(1, rows - edits + 1) / edits;
    return std::ldexp(sum, 2 * (length_ - rows));
  }

  /// Tries each number of pieces, and lets those with more edits have more rows.
  const cut& of_stretch(int length, int edits) {
    const auto [known, is_new] = stretches_.try_emplace({length, edits});
    cut& best = known->second;
    for (int count = 1; is_new && edits <= max_seed_cost && count <= edits + 1; ++count) {
      for (int extra = 0; extra <= 3; ++extra) {
        cut next{{}, 0};
        const int even = length - extra * ((edits + 1) % count);
        for (int i = 0, first = 0; i < count; first += next.pieces[static_cast<std::size_t>(i++)].word.rows) {
          const int share = (edits + 1 + i) / count - 1;
          const int rows = (even + i) / count + (share >= (edits + 1) / count ? extra : 0);
          next.pieces.push_back({{first, rows, share}, {}});
          next.words += even > 0 && rows > share && share <= 3 ? words_of(next.pieces.back().word) : cut().words;
        }
        if (next.words < best.words) best = std::move(next);
      }
    }
    return best;
  }

  int length_;
  int k_;
  bool hamming_;
  std::map<int, cut> patterns_;
  std::map<std::pair<int, int>, cut> stretches_;
};

class seed_choice {
 public:
  seed_choice() = default;

  /// The cheapest over all lengths of word. It seeds no query if that is cheapest.
  static seed_choice best(const std::vector<seed_candidate>& queries, const seed_job& job) {
    seed_choice chosen;
    double unseeded = 0;
    for (const seed_candidate& each : queries) unseeded += each.other_cost;
    if (!job.forced && unseeded <= job.costs.lookup + job.costs.build / job.text_size) return chosen;
    const int longest = max_seed_length - (job.has_pam ? 1 : 0);  // with a PAM there are several tables
    for (int length = job.costs.least_length; length <= longest; ++length) {
      seed_choice next(length, queries, job);
      if (next.gain_ > chosen.gain_) chosen = std::move(next);
    }
    return chosen;
  }

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] i64 expected_entries() const { return static_cast<i64>(entries_); }
  [[nodiscard]] bool seeds(std::size_t query) const { return !seeded_.empty() && seeded_[query]; }
  [[nodiscard]] const std::vector<seed_piece>& pieces_for(int length) { return cutter_.of_pattern(length).pieces; }

  /// The nanoseconds that it saves over the whole text.
  [[nodiscard]] double gain() const { return gain_; }

 private:
  static constexpr double most_entries = 32e6;
  static constexpr double most_words_of_a_query = 400e3;

  seed_choice(int length, const std::vector<seed_candidate>& queries, const seed_job& job)
      : length_(length), cutter_(length, job.max_cost, job.hamming) {
    constexpr double repeats = 2.5;  // real texts and the patterns taken from them favour the same words
    const double slots = std::ldexp(1.0, 2 * length);
    const double per_entry = job.pam_chance * (job.costs.entry + job.costs.window * (job.hamming ? 0.2 : 1));
    const double per_word = job.costs.build_word + repeats * per_entry * job.text_size / slots;
    const double lookups = job.has_pam ? std::max(1.0, 4 * job.pam_chance) : 1;
    gain_ = -job.costs.build - job.costs.build_slot * slots * (job.has_pam ? 4 : 1) -
            job.costs.lookup * lookups * job.text_size;
    for (const seed_candidate& each : queries) {
      const seed_cutter::cut& its = cutter_.of_pattern(each.length);
      const double words = its.words * each.spellings;
      const double chance = job.forced || job.hamming ? 0 : its.false_matches;
      const double cost = words * per_word + chance * each.false_match * job.text_size;
      const double other = job.forced ? 1e3 * (job.text_size + 1e7) : each.other_cost * job.text_size;
      seeded_.push_back(cost < other && words <= most_words_of_a_query && entries_ + words <= most_entries);
      if (!seeded_.back()) continue;
      gain_ += other - cost;
      entries_ += words;
    }
  }

  int length_ = 0;
  seed_cutter cutter_{0, 0, false};
  double gain_ = 0;
  double entries_ = 0;
  std::vector<bool> seeded_;
};

}  // namespace warpsift::detail::search
