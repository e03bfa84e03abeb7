// Histograms on the GPU, beside CUB's with 32-bit counters.
#include <warpsift/histogram.hpp>

#include <cub/device/device_histogram.cuh>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

template <class Sample, class... Bins>
void race_cub(race& timed, const Sample* samples, std::size_t size, int bins, int upper, const Bins&... even) {
  thrust::device_vector<std::uint64_t> counts(static_cast<std::size_t>(bins));
  thrust::device_vector<unsigned> theirs(counts.size());
  const auto bytes = static_cast<double>(size * sizeof(Sample));
  const auto by_cub = [&] {
    std::size_t room = gib;
    check(cub::DeviceHistogram::HistogramEven(spare_memory(), room, samples, raw(theirs), bins + 1, 0, upper,
                                              static_cast<int>(size)));
  };
  timed.run(
      {streaming(
           "", bytes,
           [&] { warpsift::histogram(thrust::cuda::par_nosync, samples, samples + size, even..., counts.begin()); }),
       peer("CUB", bytes, by_cub)},
      [&] {
        const auto wanted = downloaded(theirs);
        require(downloaded(counts) == std::vector<std::uint64_t>(wanted.begin(), wanted.end()), "histogram");
      });
}

const bool histogram_registered = [] {
  for (const std::string kind : byte_kinds) {
    for (const std::size_t size : size_sweep()) {
      add_race("histogram/" + kind + "/" + size_name(size) + "/gpu", "GB/s", device_seconds, [=](race& timed) {
        auto bytes = uploaded(std::string_view(bytes_of_kind(kind)).substr(0, size));
        race_cub(timed, reinterpret_cast<const unsigned char*>(raw(bytes)), size, 256, 256);
      });
    }
  }
  for (const int bins : {1000, 65'536}) {
    const auto setup = [=](race& timed) {
      auto samples = uploaded(generated<std::vector<int>>(gib / 4, [=](std::size_t i) {
        return static_cast<int>(scrambled(i) % static_cast<std::uint64_t>(4 * bins));
      }));
      race_cub(timed, raw(samples), samples.size(), bins, 4 * bins,
               warpsift::even_bins(static_cast<std::uint64_t>(bins), 0, 4 * bins));
    };
    add_race("histogram/int/" + std::to_string(bins) + "_bins/gpu", "GB/s", device_seconds, setup);
  }
  return true;
}();

}  // namespace
}  // namespace bench
