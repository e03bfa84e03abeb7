#include "oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>

namespace test {
namespace {

char upper(char letter) { return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter; }

const std::map<char, std::string>& iupac() {
  static const std::map<char, std::string> codes{
      {'A', "A"},  {'C', "C"},  {'G', "G"},  {'T', "T"},   {'U', "T"},   {'R', "AG"},  {'Y', "CT"},  {'S', "CG"},
      {'W', "AT"}, {'K', "GT"}, {'M', "AC"}, {'B', "CGT"}, {'D', "AGT"}, {'H', "ACT"}, {'V', "ACG"}, {'N', "ACGT"}};
  return codes;
}

bool letters_match(const problem& given, char pattern, char text) {
  if (given.letters == warpsift::alphabet::text) return pattern == text;
  if (given.letters == warpsift::alphabet::text_ignore_case) return upper(pattern) == upper(text);
  if (iupac().count(upper(text)) == 0) return false;
  const std::string& allowed = iupac().at(upper(pattern));
  const std::string& bases = iupac().at(upper(text));
  if (given.options.text_ambiguity == warpsift::text_ambiguity::match)
    return allowed.find_first_of(bases) != std::string::npos;
  return std::includes(allowed.begin(), allowed.end(), bases.begin(), bases.end());
}

std::string reversed(const std::string& text) { return {text.rbegin(), text.rend()}; }

bool has_5_prime_pam(const problem& given) {
  return !given.options.pam.empty() && given.options.pam_side == warpsift::pam_side::five_prime;
}

/// One pattern against one strand, in that strand's own coordinates.
class aligner {
 public:
  aligner(const problem& given, const std::string& pattern, const std::string& text, std::string pam)
      : given_(given), options_(given.options), text_(text), pam_(std::move(pam)), length_(pattern.size()) {
    for (const char letter : text) {
      std::vector<int>& penalties = penalties_.at(static_cast<unsigned char>(letter));
      if (!penalties.empty()) continue;
      for (const char in_pattern : pattern) penalties.push_back(letters_match(given, in_pattern, letter) ? 0 : 1);
    }
  }

  [[nodiscard]] rows hits() const {
    std::vector<int> costs{static_cast<int>(length_)};
    std::vector<int> column = first_column();
    for (std::size_t at = 0; at < text_.size(); ++at) {
      advance(column, at);
      costs.push_back(hamming() ? substitutions(at + 1) : column.back());
    }
    const bool every_end = options_.report == warpsift::report::all || hamming() || !pam_.empty();
    rows found;
    bool descended = false;
    for (std::size_t end = 1; end < costs.size(); ++end) {
      descended = costs[end] < costs[end - 1] || (descended && costs[end] == costs[end - 1]);
      const bool valley = descended && (end + 1 == costs.size() || costs[end + 1] > costs[end]);
      if (costs[end] > options_.max_cost || !(valley || every_end) || !has_pam(end)) continue;
      const bool limits_n = options_.text_ambiguity == warpsift::text_ambiguity::match;
      row hit{0, end - 1, end + pam_.size(), 0, '+', costs[end], ""};
      const row full = options_.traceback || limits_n ? traced(end, costs[end]) : hit;
      const std::string letters = text_.substr(full.start, full.end - full.start);
      const auto n = std::count_if(letters.begin(), letters.end(), [](char letter) { return upper(letter) == 'N'; });
      if (limits_n && 1000 * n > std::lround(1000 * options_.max_n_fraction) * static_cast<long>(letters.size()))
        continue;
      found.push_back(options_.traceback ? full : hit);
    }
    return found;
  }

 private:
  [[nodiscard]] bool hamming() const { return options_.metric == warpsift::metric::hamming; }

  [[nodiscard]] int substitutions(std::size_t end) const {
    if (end < length_) return static_cast<int>(length_);
    int count = 0;
    for (std::size_t i = 0; i < length_; ++i) count += penalties(end - length_ + i)[i];
    return count;
  }

  [[nodiscard]] bool has_pam(std::size_t end) const {
    const std::string next = text_.substr(end, pam_.size());
    return std::equal(pam_.begin(), pam_.end(), next.begin(), next.end(),
                      [&](char a, char b) { return letters_match(given_, a, b); });
  }

  [[nodiscard]] const std::vector<int>& penalties(std::size_t at) const {
    return penalties_[static_cast<unsigned char>(text_[at])];
  }

  [[nodiscard]] std::vector<int> first_column() const {
    std::vector<int> column;
    for (std::size_t i = 0; i <= length_; ++i) column.push_back(static_cast<int>(i));
    return column;
  }

  void advance(std::vector<int>& column, std::size_t at) const {
    const std::vector<int>& penalty = penalties(at);
    int corner = 0;
    for (std::size_t i = 1; i <= length_; ++i) {
      const int left = column[i];
      column[i] = std::min(corner + penalty[i - 1], std::min(left, column[i - 1]) + 1);
      corner = left;
    }
  }

  [[nodiscard]] row traced(std::size_t end, int cost) const {
    const std::size_t from = end - std::min(end, length_ + static_cast<std::size_t>(cost) + 1);
    std::vector<std::vector<int>> matrix{first_column()};
    for (std::size_t at = from; at < end; ++at) {
      matrix.push_back(matrix.back());
      advance(matrix.back(), at);
    }
    std::string steps(pam_.size(), '=');
    std::size_t j = end - from;
    for (std::size_t i = length_; i > 0;) {
      const int penalty = j == 0 ? 0 : penalties(from + j - 1)[i - 1];
      if (hamming() || (j > 0 && matrix[j][i] == matrix[j - 1][i - 1] + penalty)) {
        steps += penalty == 0 ? '=' : 'X';
      } else {
        steps += j > 0 && matrix[j][i] == matrix[j - 1][i] + 1 ? 'D' : 'I';
      }
      if (steps.back() != 'D') --i;
      if (steps.back() != 'I') --j;
    }
    return {0, from + j, end + pam_.size(), 0, '+', cost, cigar_of(has_5_prime_pam(given_) ? steps : reversed(steps))};
  }

  static std::string cigar_of(const std::string& steps) {
    std::string cigar;
    for (auto run = steps.begin(); run != steps.end();) {
      const auto next = std::find_if(run, steps.end(), [&](char step) { return step != *run; });
      cigar += std::to_string(next - run) + *run;
      run = next;
    }
    return cigar;
  }

  const problem& given_;
  const warpsift::search_options& options_;
  const std::string& text_;
  std::string pam_;
  std::size_t length_;
  std::array<std::vector<int>, 256> penalties_;
};

rows strand_hits(const problem& given, const std::string& pattern, const std::string& text) {
  if (!has_5_prime_pam(given)) return aligner(given, pattern, text, given.options.pam).hits();
  rows found = aligner(given, reversed(pattern), reversed(text), reversed(given.options.pam)).hits();
  for (row& hit : found) std::tie(hit.start, hit.end) = std::make_pair(text.size() - hit.end, text.size() - hit.start);
  return found;
}

rows rows_of_record(const problem& given, std::size_t record) {
  const bool both = given.letters == warpsift::alphabet::dna && given.options.strands == warpsift::strands::both;
  const std::string& plus = given.records[record];
  const std::string minus = both ? reverse_complement(plus) : "";
  rows found;
  for (std::size_t i = 0; i < given.patterns.size(); ++i) {
    for (const row& hit : strand_hits(given, given.patterns[i], plus)) {
      found.push_back({record, hit.start, hit.end, i, '+', hit.cost, hit.cigar});
    }
    for (const row& hit : strand_hits(given, given.patterns[i], minus)) {
      found.push_back({record, plus.size() - hit.end, plus.size() - hit.start, i, '-', hit.cost, hit.cigar});
    }
  }
  if (given.options.report == warpsift::report::best) {
    int lowest = given.options.max_cost;
    for (const row& hit : found) lowest = std::min(lowest, hit.cost);
    found.erase(std::remove_if(found.begin(), found.end(), [&](const row& hit) { return hit.cost > lowest; }),
                found.end());
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::string reverse_complement(const std::string& letters) {
  const std::string pairs = "ATCGRYKMBVDHUA";
  std::string result(letters.rbegin(), letters.rend());
  for (char& letter : result) {
    const std::size_t at = pairs.find(upper(letter));
    if (at != std::string::npos) letter = static_cast<char>(pairs[at ^ 1] + (letter - upper(letter)));
  }
  return result;
}

rows expected_rows(const problem& given) {
  rows all;
  for (std::size_t record = 0; record < given.records.size(); ++record) {
    const rows found = rows_of_record(given, record);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::string difference(const rows& got, const rows& wanted) {
  const auto [ours, theirs] = std::mismatch(got.begin(), got.end(), wanted.begin(), wanted.end());
  if (ours == got.end() && theirs == wanted.end()) return "";
  std::ostringstream message;
  message << got.size() << " rows for " << wanted.size() << "; at row " << ours - got.begin();
  if (ours != got.end()) message << " got " << *ours;
  if (theirs != wanted.end()) message << " wanted " << *theirs;
  return message.str();
}

}  // namespace test
