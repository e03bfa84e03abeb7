// The byte histogram on the host, beside a plain loop.
#include <warpsift/histogram.hpp>

#include "../support/host.hpp"
#include "cases.hpp"

namespace bench {
namespace {

using counts = std::array<std::uint64_t, 256>;

__attribute__((noinline)) void plain_loop(const unsigned char* bytes, std::size_t size, counts& out) {
  out = {};
  for (std::size_t i = 0; i < size; ++i) ++out[bytes[i]];
}

const bool histogram_registered = [] {
  for (const std::string kind : byte_kinds) {
    for (const std::size_t size : {std::size_t{1} << 10, std::size_t{1} << 14, std::size_t{1} << 20, gib}) {
      const auto setup = [=](const auto& race) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(bytes_of_kind(kind).data());
        const auto amount = static_cast<double>(size);
        counts one{};
        counts all{};
        counts plain{};
        race({{"one_core", amount, [&] { warpsift::histogram(thrust::seq, bytes, bytes + size, one.begin()); }},
              {"all_cores", amount, [&] { warpsift::histogram(thrust::omp::par, bytes, bytes + size, all.begin()); }},
              {"plain_loop", amount, [&] { plain_loop(bytes, size, plain); }}});
        require(one == plain && all == plain, "histogram");
      };
      add_race("histogram/" + kind + "/" + size_name(size) + "/host", host_seconds, setup, size == gib ? 3 : 15);
    }
  }
  return true;
}();

}  // namespace
}  // namespace bench
