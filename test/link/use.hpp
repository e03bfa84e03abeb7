// One use of the headers that a .cpp and a .cu file both compile.
#pragma once

#include <warpsift/histogram.hpp>
#include <warpsift/sum.hpp>

#include <cstdint>

namespace {  // NOLINT(*-anonymous-namespace*, *-unnamed-namespace*): thrust::device differs between the two files

/// Whether the answers are right under `policy`, on memory of the kind `Vector`.
template <template <class...> class Vector, class Policy>
bool answers_are_right(const Policy& policy) {
  const Vector<std::uint8_t> bytes(100'000, 3);
  Vector<std::uint64_t> counts(256);
  warpsift::histogram(policy, bytes.begin(), bytes.end(), counts.begin());
  return counts[3] == 100'000 && warpsift::sum(policy, bytes.begin(), bytes.end()) == 300'000;
}

}  // namespace

bool plain_file_works();
