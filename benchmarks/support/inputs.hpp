// Inputs that benchmarks share, and the check that stops a benchmark whose answer is wrong.
#pragma once

#include <warpsift/detail/base/pages.hpp>
#include <warpsift/io/sequence_reader.hpp>

#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace bench {

inline constexpr std::size_t gib = std::size_t{1} << 30;

inline void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("wrong answer: " + what);
}

/// A file that scripts/data has put into the folder `WARPSIFT_DATA`.
inline std::string data_file(const std::string& name) {
  const char* folder = std::getenv("WARPSIFT_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return std::string(folder != nullptr ? folder : ".deps/data") + "/" + name;
}

/// SplitMix64: random bits that depend only on the index, so that any number of threads makes the same input.
inline std::uint64_t scrambled(std::uint64_t index) {
  std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// A container whose element i is `make(i)`.
template <class Container, class Make>
Container generated(std::size_t size, const Make& make) {
  Container items;
  items.reserve(size);
  warpsift::detail::prefer_huge_pages(items.data(), size * sizeof(typename Container::value_type));
  items.resize(size);
#pragma omp parallel for
  for (std::size_t i = 0; i < size; ++i) items[i] = make(i);
  return items;
}

inline std::string random_dna(std::size_t size, std::uint64_t seed = 0) {
  return generated<std::string>(size, [seed](std::size_t i) { return "ACGT"[scrambled(i + (seed << 40)) & 3]; });
}

inline std::string repeated_to(const std::string& unit, std::size_t size) {
  return generated<std::string>(size, [&](std::size_t i) { return unit[i % unit.size()]; });
}

/// The first 70 Mbase of human chromosome X.
inline const std::string& chromosome_x() {
  struct collector {
    std::string letters;
    void begin_record(std::string_view /*id*/) {}
    void append(const char* first, const char* last) { letters.append(first, last); }
  };
  static const std::string letters = [] {
    collector all;
    warpsift::io::read_sequences(data_file("hs37chrXtrunc.fa.gz"), all);
    return all.letters;
  }();
  return letters;
}

/// `make()`, computed once for each `key` in a row: adjacent rows share their input.
template <class Make>
const auto& cached(const std::string& key, const Make& make) {
  static auto& last = *new std::map<std::string, decltype(make())>;  // never destroyed: CUDA may be gone by then
  if (last.count(key) == 0) {
    last.clear();
    last.emplace(key, make());
  }
  return last.at(key);
}

/// Texts are large, so only the last one is kept.
inline const std::string& cached_text(const std::string& key, const std::function<std::string()>& make) {
  return cached(key, make);
}

}  // namespace bench
