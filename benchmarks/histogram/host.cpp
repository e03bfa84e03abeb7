// The byte histogram on the host, beside a plain loop.
#include <warpsift/histogram.hpp>

#include <thrust/system/omp/execution_policy.h>

#include "cases.hpp"

namespace bench {
namespace {

using counts = std::array<std::uint64_t, 256>;

__attribute__((noinline)) void plain_loop(const unsigned char* bytes, std::size_t size, counts& out) {
  out = {};
  for (std::size_t i = 0; i < size; ++i) ++out[bytes[i]];
}

void add_all_cores(const std::string& kind) {
  add_race("histogram/" + kind + "/" + size_name(gib) + "/all_cores", "GB/s", host_seconds, [=](race& timed) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(bytes_of_kind(kind).data());
    counts found{};
    counts plain{};
    const auto openmp_loop = [&] {
      plain = {};
      std::uint64_t* const bins = plain.data();
#pragma omp parallel for reduction(+ : bins[ : 256])
      for (std::size_t i = 0; i < gib; ++i) ++bins[bytes[i]];
    };
    timed.run({on_all_cores("", gib, [&] { warpsift::histogram(thrust::omp::par, bytes, bytes + gib, found.begin()); }),
               peer("an OpenMP loop", gib, openmp_loop)},
              [&] { require(found == plain, "histogram"); });
  });
}

const bool histogram_registered = [] {
  for (const std::string kind : byte_kinds) {
    for (const std::size_t size : {std::size_t{1} << 10, std::size_t{1} << 14, std::size_t{1} << 20, gib}) {
      add_race("histogram/" + kind + "/" + size_name(size) + "/one_core", "GB/s", host_seconds, [=](race& timed) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(bytes_of_kind(kind).data());
        const auto amount = static_cast<double>(size);
        counts found{};
        counts plain{};
        timed.run({ours("", amount, {{"core_memory", amount}},
                        [&] { warpsift::histogram(thrust::seq, bytes, bytes + size, found.begin()); }),
                   peer("a plain loop", amount, [&] { plain_loop(bytes, size, plain); })},
                  [&] { require(found == plain, "histogram"); });
      });
    }
    add_all_cores(kind);
  }
  return true;
}();

}  // namespace
}  // namespace bench
