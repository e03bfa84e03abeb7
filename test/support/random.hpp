// Seeded inputs that are the same with every standard library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace test {

class random {
 public:
  explicit random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }

  std::size_t below(std::size_t limit) { return engine_() % limit; }

  bool one_in(std::size_t times) { return below(times) == 0; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string text(std::size_t size, std::string_view letters = "ACGT") {
    std::string result(size, ' ');
    for (char& letter : result) letter = letters[below(letters.size())];
    return result;
  }

  template <class T>
  std::vector<T> integers(std::size_t size) {
    std::vector<T> items(size);
    for (T& item : items) item = static_cast<T>(bits());
    return items;
  }

  /// Offsets of empty, short, medium and very long records.
  std::vector<std::int64_t> offsets(std::size_t size) {
    std::vector<std::int64_t> bounds{0, 0};
    for (std::size_t at = 0; at < size;) {
      at = std::min(size, at + below(one_in(300) ? size : pick<std::size_t>({1, 20, 20, 300, 300, 5000})));
      bounds.push_back(static_cast<std::int64_t>(at));
    }
    bounds.push_back(bounds.back());
    return bounds;
  }

  /// After at most `edits` insertions, deletions and substitutions.
  std::string edited(std::string copy, std::size_t edits, std::string_view letters = "ACGT") {
    for (; edits > 0; --edits) {
      const std::size_t at = below(copy.size() + 1);
      const std::size_t removed = below(2);
      copy.replace(at, removed, text(removed == 0 ? 1 : below(2), letters));
    }
    return copy;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace test
