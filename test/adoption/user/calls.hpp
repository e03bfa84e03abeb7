// One call of each algorithm, with its answer checked.
#pragma once

#include <warpsift/warpsift.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace user {

/// `Vector` holds memory that the policy can read.
template <template <class...> class Vector, class Policy>
bool all_calls_work(const Policy& policy) {
  const std::string letters = "CCGATTTACACC";
  const Vector<char> text(letters.begin(), letters.end());
  const warpsift::pattern_set pattern(warpsift::alphabet::dna, "GATTACA");
  const auto hits = warpsift::search(policy, text.begin(), text.end(), pattern, {1});
  const warpsift::prepared_text<> prepared(policy, letters.data(), letters.data() + letters.size());
  const bool found = hits.size() == 1 && hits[0].start == 2 && hits[0].end == 10 &&
                     warpsift::search(policy, prepared, pattern, {1}) == hits;

  Vector<std::uint64_t> counts(256);
  warpsift::histogram(policy, text.begin(), text.end(), counts.begin());
  Vector<int> doubled(text.size());
  warpsift::widening_add(policy, text.begin(), text.end(), text.begin(), doubled.begin());
  int* square = thrust::raw_pointer_cast(doubled.data());
  warpsift::divide_where_positive(policy, cuda::std::mdspan(square, 2, 2), cuda::std::mdspan(square + 4, 2, 2),
                                  warpsift::triangle::lower);
  Vector<std::uint64_t> product(2);
  warpsift::bigint::multiply(policy, counts.begin() + 'C', counts.begin() + 'D', counts.begin() + 'T',
                             counts.begin() + 'U', product.begin());
  return found && warpsift::sum(policy, counts.begin(), counts.end()) == 12 && doubled[0] == 0 &&
         doubled[1] == 2 * 'C' && doubled[2] == 0 && product[0] == 15;
}

}  // namespace user
