// Puts a problem through the public calls.
#pragma once

#include <warpsift/search.hpp>

#include "../support/backends.hpp"
#include "problems.hpp"

namespace test {

inline row row_of(const warpsift::hit& hit, warpsift::cigar_view cigar) {
  return {
      hit.record, hit.start, hit.end, hit.pattern, static_cast<char>(hit.strand), hit.cost, warpsift::to_string(cigar)};
}

inline rows rows_of(const warpsift::hit_list& hits) {
  rows found;
  for (const warpsift::hit& hit : hits) found.push_back(row_of(hit, hits.cigar(hit)));
  return found;
}

/// A problem's records, joined, where the back end can read them. `skip` bytes before them set the alignment.
template <class B>
struct placed_problem {
  explicit placed_problem(const problem& given, std::size_t skipped = 0)
      : patterns(given.letters, given.patterns), skip(static_cast<std::ptrdiff_t>(skipped)) {
    std::string joined(skipped, 'A');
    std::vector<std::int64_t> bounds{0};
    for (const std::string& record : given.records)
      bounds.push_back(static_cast<std::int64_t>((joined += record).size()) - skip);
    text = B::place(joined);
    offsets = B::place(bounds);
  }

  [[nodiscard]] auto first() const { return text.begin() + skip; }
  [[nodiscard]] auto last() const { return text.end(); }
  [[nodiscard]] auto records() const { return warpsift::records(offsets.begin(), offsets.end()); }

  warpsift::pattern_set patterns;
  std::ptrdiff_t skip;
  decltype(B::place(std::string())) text;
  decltype(B::place(std::vector<std::int64_t>())) offsets;
};

/// The hits, after checking that the count agrees with them.
template <class B>
rows search_rows(const problem& given, std::size_t skip = 0) {
  const placed_problem<B> at(given, skip);
  const auto run = [&](const auto&... division) {
    const auto hits = warpsift::search(B::policy(), at.first(), at.last(), division..., at.patterns, given.options);
    CHECK(warpsift::search_count(B::policy(), at.first(), at.last(), division..., at.patterns, given.options) ==
          hits.size());
    return rows_of(hits);
  };
  return given.records.size() == 1 ? run() : run(at.records());
}

template <class B>
void check_against_oracle(const problem& given, std::size_t skip = 0) {
  CHECK(difference(search_rows<B>(given, skip), expected_rows(given)) == "");
}

}  // namespace test
