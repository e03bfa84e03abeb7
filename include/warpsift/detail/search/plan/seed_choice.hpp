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
  double lookup;  ///< for each position
  double entry;   ///< for each entry that a lookup finds
  double window;  ///< for each check with insertions and deletions; one without takes a fifth of that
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

/// What the choice needs to know of a query.
struct seed_candidate {
  int length;
  double spellings;   ///< the most ways to spell one word's worth of its rows
  double other_cost;  ///< of scanning for it without seeds, in nanoseconds for each position
};

inline double spellings_of(const std::vector<u8>& rows) {
  const auto choices = [&](std::size_t row) { return ::cuda::std::popcount(codes_of(rows[row])); };
  double most = 1;
  double ways = 1;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    ways *= choices(row);
    if (row >= max_seed_length) ways /= choices(row - max_seed_length);
    most = std::max(most, ways);
  }
  return most;
}

class seed_choice {
 public:
  seed_choice() = default;

  /// The cheapest over all lengths of word. It seeds no query if that is cheapest.
  static seed_choice best(const std::vector<seed_candidate>& queries, const seed_job& job) {
    seed_choice chosen;
    if (job.max_cost > (job.forced ? max_seed_cost : max_seed_cost / 2)) return chosen;
    double unseeded = 0;
    for (const seed_candidate& each : queries) unseeded += each.other_cost;
    if (!job.forced && unseeded <= job.pam_chance * job.costs.lookup) return chosen;
    const int longest = max_seed_length - (job.has_pam ? 1 : 0);  // with a PAM there are several tables
    for (int length = 4; length <= longest; ++length) {
      seed_choice next(length, queries, job);
      if (next.gain_ > chosen.gain_) chosen = std::move(next);
    }
    return chosen;
  }

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] std::size_t expected_entries() const { return static_cast<std::size_t>(entries_); }
  [[nodiscard]] bool seeds(std::size_t query) const { return !seeded_.empty() && seeded_[query]; }
  [[nodiscard]] const std::vector<piece>& pieces_for(int pattern_length) const {
    return cuts_.at(pattern_length).pieces;
  }

 private:
  static constexpr double build_word = 40;  ///< nanoseconds
  static constexpr double build_slot = 3;
  static constexpr double most_entries = 32e6;
  static constexpr double most_words_of_a_query = 50e3;

  struct cut {
    std::vector<piece> pieces;
    double words = std::numeric_limits<double>::infinity();
  };

  seed_choice(int length, const std::vector<seed_candidate>& queries, const seed_job& job) : length_(length) {
    constexpr double repeats = 2.5;  // real texts and the patterns taken from them favour the same words
    const double slots = std::pow(4.0, length);
    const double places = job.has_pam ? 4 : 1;
    const double per_entry = job.pam_chance * (job.costs.entry + job.costs.window * (job.hamming ? 0.2 : 1));
    const double per_word = build_word + repeats * per_entry * job.text_size / slots;
    gain_ = -places * (build_slot * slots + job.pam_chance * job.costs.lookup * job.text_size);
    for (const seed_candidate& each : queries) {
      if (cuts_.count(each.length) == 0) cuts_[each.length] = fewest_words(each.length, job);
      const cut& its = cuts_[each.length];
      const double words = its.words * each.spellings;
      const double other = job.forced ? 1e3 * (job.text_size + 1e7) : each.other_cost * job.text_size;
      seeded_.push_back(words * per_word < other && words <= most_words_of_a_query && entries_ + words <= most_entries);
      if (!seeded_.back()) continue;
      gain_ += other - words * per_word;
      entries_ += words;
    }
  }

  /// About how many words a piece of plain letters can end in.
  [[nodiscard]] double words_of(const piece& part, bool hamming) const {
    const int rows = std::min(part.rows, length_);
    const double with_drift = part.rows > length_ ? 6 : 8;
    const double ways = hamming ? 3 : with_drift;
    double sum = 1;
    double term = 1;
    for (int edits = 1; edits <= part.max_cost; ++edits) sum += term *= ways * std::max(1, rows - edits + 1) / edits;
    return sum * std::pow(4.0, length_ - rows);
  }

  /// Tries each number of pieces, and lets those with more edits have more rows.
  [[nodiscard]] cut fewest_words(int pattern_length, const seed_job& job) const {
    cut best;
    for (int count = 1; count <= job.max_cost + 1; ++count) {
      for (int extra = 0; extra <= 3; ++extra) {
        cut next{{}, 0};
        const int even = pattern_length - extra * ((job.max_cost + 1) % count);
        for (int i = 0, first = 0; i < count; first += next.pieces[static_cast<std::size_t>(i++)].rows) {
          const int share = (job.max_cost + 1 + i) / count - 1;
          const int rows = (even + i) / count + (share >= (job.max_cost + 1) / count ? extra : 0);
          next.pieces.push_back({first, rows, share});
          next.words +=
              even > 0 && rows > share && share <= 3 ? words_of(next.pieces.back(), job.hamming) : cut().words;
        }
        if (next.words < best.words) best = std::move(next);
      }
    }
    return best;
  }

  int length_ = 0;
  double gain_ = 0;
  double entries_ = 0;
  std::vector<bool> seeded_;
  std::map<int, cut> cuts_;
};

}  // namespace warpsift::detail::search
