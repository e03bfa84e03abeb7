// Histograms on the GPU, beside CUB's with 32-bit counters.
#include <warpsift/histogram.hpp>

#include <cub/device/device_histogram.cuh>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

template <class Race, class Sample, class... Bins>
void race_cub(const Race& race, const Sample* samples, std::size_t size, int bins, int upper, const Bins&... even) {
  thrust::device_vector<std::uint64_t> ours(static_cast<std::size_t>(bins));
  thrust::device_vector<unsigned> theirs(ours.size());
  const auto bytes = static_cast<double>(size * sizeof(Sample));
  race({{"ours", bytes,
         [&] { warpsift::histogram(thrust::cuda::par_nosync, samples, samples + size, even..., ours.begin()); }},
        {"cub", bytes,
         [&] {
           std::size_t room = gib;
           check(cub::DeviceHistogram::HistogramEven(spare_memory(), room, samples, raw(theirs), bins + 1, 0, upper,
                                                     static_cast<int>(size)));
         }},
        device_copy(samples, size * sizeof(Sample))});
  const auto wanted = downloaded(theirs);
  require(downloaded(ours) == std::vector<std::uint64_t>(wanted.begin(), wanted.end()), "histogram");
}

const bool histogram_registered = [] {
  for (const std::string kind : byte_kinds) {
    for (const std::size_t size : size_sweep()) {
      add_race("histogram/" + kind + "/" + size_name(size) + "/gpu", device_seconds, [=](const auto& race) {
        auto bytes = uploaded(std::string_view(bytes_of_kind(kind)).substr(0, size));
        race_cub(race, reinterpret_cast<const unsigned char*>(raw(bytes)), size, 256, 256);
      });
    }
  }
  for (const int bins : {1000, 65'536}) {
    const auto setup = [=](const auto& race) {
      auto samples = uploaded(generated<std::vector<int>>(gib / 4, [=](std::size_t i) {
        return static_cast<int>(scrambled(i) % static_cast<std::uint64_t>(4 * bins));
      }));
      race_cub(race, raw(samples), samples.size(), bins, 4 * bins,
               warpsift::even_bins(static_cast<std::uint64_t>(bins), 0, 4 * bins));
    };
    add_race("histogram/i32/" + std::to_string(bins) + "_bins/gpu", device_seconds, setup, 3);
  }
  return true;
}();

}  // namespace
}  // namespace bench
