// Search as a plain dynamic program. It takes the library's option types and shares no logic with it.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/search_options.hpp>

#include <cstddef>
#include <ostream>
#include <string>
#include <tuple>
#include <vector>

namespace test {

struct row {
  std::size_t record;
  std::size_t start;
  std::size_t end;
  std::size_t pattern;
  char strand;
  int cost;
  std::string cigar;

  [[nodiscard]] auto key() const { return std::tie(record, start, end, pattern, strand, cost, cigar); }
  friend bool operator<(const row& a, const row& b) { return a.key() < b.key(); }
  friend bool operator==(const row& a, const row& b) { return a.key() == b.key(); }

  friend std::ostream& operator<<(std::ostream& out, const row& hit) {
    return out << "record " << hit.record << " [" << hit.start << ", " << hit.end << ") pattern " << hit.pattern << ' '
               << hit.strand << " cost " << hit.cost << ' ' << hit.cigar;
  }
};

using rows = std::vector<row>;

struct problem {
  std::vector<std::string> patterns;
  std::vector<std::string> records;
  warpsift::search_options options{};
  warpsift::alphabet letters = warpsift::alphabet::dna;
};

std::string reverse_complement(const std::string& letters);

rows expected_rows(const problem& given);

/// Empty if the two agree; otherwise the first row in which they do not.
std::string difference(const rows& got, const rows& wanted);

}  // namespace test
