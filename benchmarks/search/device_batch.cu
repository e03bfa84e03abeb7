// Many patterns in a text that is already on the GPU. The host's hits in the last record are the check.
#include <warpsift/search_plan.hpp>

#include "../support/device.cuh"
#include "cases.hpp"
#include "genome.hpp"

namespace bench {
namespace {

using warpsift::engine;

void time_batch(benchmark::State& state, const std::string& kind, const std::vector<std::string>& letters,
                warpsift::search_options options) {
  const std::string& text = genome(kind);
  const auto& resident = cached(kind, [&] { return uploaded(text); });
  const std::vector<std::int64_t> bounds = genome_offsets();
  const auto offsets = uploaded(bounds);
  const warpsift::pattern_set patterns(warpsift::alphabet::dna, letters);
  const auto call = [&] {
    return warpsift::search(thrust::device, resident.begin(), resident.end(),
                            warpsift::records(offsets.begin(), offsets.end()), patterns, options);
  };
  static_cast<void>(call());
  const auto hits = time_search(state, static_cast<double>(text.size() * letters.size()), call);

  options.engine = engine::automatic;
  const auto wanted =
      warpsift::search(thrust::omp::par, text.begin() + bounds[bounds.size() - 2], text.end(), patterns, options);
  const auto first =
      std::partition_point(hits.begin(), hits.end(), [&](const auto& hit) { return hit.record < bounds.size() - 2; });
  require(std::equal(first, hits.end(), wanted.begin(), wanted.end(),
                     [&](warpsift::hit got, const warpsift::hit& want) {
                       got.record = 0;
                       return got == want && hits.cigar_string(got) == wanted.cigar_string(want);
                     }),
          "the GPU's hits are not the host's");
}

/// Every `period`-th read begins with a barcode, one in three of them with a letter missing.
void time_barcodes(benchmark::State& state, std::size_t period, bool hits_stay) {
  constexpr std::size_t reads = 10'000'000;
  constexpr std::size_t length = 150;
  std::vector<std::string> barcodes;
  for (std::uint64_t i = 1; i <= 96; ++i) barcodes.push_back(random_dna(24, i));
  const auto text = generated<std::string>(reads * length, [&](std::size_t i) {
    const std::size_t read = i / length;
    const std::size_t at = i % length + (read % 3 == 0 && i % length > 9 ? 1 : 0);
    return read % period == 0 && at < 24 ? barcodes[scrambled(~read) % 96][at] : "ACGT"[scrambled(i) & 3];
  });
  const auto bounds = generated<std::vector<std::int64_t>>(
      reads + 1, [](std::size_t i) { return static_cast<std::int64_t>(i * length); });
  const auto resident = uploaded(text);
  const auto offsets = uploaded(bounds);
  const warpsift::records division(offsets.begin(), offsets.end());
  const warpsift::pattern_set patterns(warpsift::alphabet::dna, barcodes);
  const warpsift::search_options options{4, warpsift::report::minima, warpsift::strands::forward};
  const auto wanted = warpsift::search(thrust::omp::par, text.begin(), text.end(),
                                       warpsift::records(bounds.begin(), bounds.end()), patterns, options);
  warpsift::search_plan plan(thrust::device, patterns, options,
                             {text.size(), wanted.size() + wanted.size() / 20, reads});
  const auto call = [&] {
    if (!hits_stay)
      return warpsift::search(thrust::device, resident.begin(), resident.end(), division, patterns, options);
    plan.search(thrust::device, resident.begin(), resident.end(), division);
    check(cudaDeviceSynchronize());
    return warpsift::hit_list();
  };
  static_cast<void>(call());
  const auto hits = time_search(state, 96.0 * reads * length, call);
  state.counters["hits"] = static_cast<double>(wanted.size());
  require((hits_stay ? plan.fetch(thrust::device) : hits) == wanted, "the GPU's hits are not the host's");
}

const bool batches_registered = [] {
  const auto add_row = [](const std::string& name, const auto& body) {
    add("batch/" + name + "/gpu", body)->UseRealTime()->Iterations(2);
  };
  for (const std::string kind : {"genome", "random"}) {
    for (const engine each : {engine::automatic, engine::single, engine::sliced}) {
      add_row(kind + "/312_23mers_k3/" + engine_name(each), [=](benchmark::State& state) {
        warpsift::search_options options{3, warpsift::report::minima, warpsift::strands::forward};
        options.engine = each;
        time_batch(state, kind, plain_23mers(312), options);
      });
    }
    add_row(kind + "/10000_guides_edit_k3",
            [=](benchmark::State& state) { time_batch(state, kind, specific_guides(10'000), guide_options(3)); });
    add_row(kind + "/10000_guides_hamming_k4", [=](benchmark::State& state) {
      time_batch(state, kind, specific_guides(10'000), guide_options(4, warpsift::metric::hamming));
    });
    for (const std::size_t count : {78U, 156U, 312U}) {
      if (kind == "random") break;
      add_row(kind + "/" + std::to_string(count) + "_guides_with_repeats",
              [=](benchmark::State& state) { time_batch(state, kind, any_guides(count), guide_options(3)); });
    }
  }
  add_row("barcodes/in_every_read/hits_stay", [](benchmark::State& state) { time_barcodes(state, 1, true); });
  add_row("barcodes/in_every_read/hits_to_host", [](benchmark::State& state) { time_barcodes(state, 1, false); });
  add_row("barcodes/in_1_percent/hits_to_host", [](benchmark::State& state) { time_barcodes(state, 100, false); });
  return true;
}();

}  // namespace
}  // namespace bench
