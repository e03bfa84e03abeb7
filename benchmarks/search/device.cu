// One pattern in a text that is already on the GPU. The host's hits are the check.
#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

void time_device(benchmark::State& state, const std::string& key, const std::string& text,
                 const thrust::device_vector<char>& resident, const warpsift::pattern_set& patterns,
                 const warpsift::search_options& options) {
  const auto call = [&] {
    return warpsift::search(thrust::device, resident.begin(), resident.end(), patterns, options);
  };
  warpsift::search_options on_host = options;
  on_host.engine = warpsift::engine::automatic;
  const auto& wanted =
      cached(key, [&] { return warpsift::search(thrust::omp::par, text.begin(), text.end(), patterns, on_host); });
  require(call() == wanted, "the GPU's hits are not the host's");
  time_search(state, static_cast<double>(text.size()), call);
}

const bool search_registered = [] {
  for (const std::string kind : search_texts) {
    for (const search_case& work : search_cases) {
      const std::string name = "search/" + kind + "/" + work.name() + "/gpu";
      add(name, [=](benchmark::State& state) {
        const std::string& text = search_text(kind);
        time_device(state, name, text, uploaded(text), work.patterns(), work.options());
      })->UseRealTime();
    }
  }
  add("search/chrX/m56_k13/gpu_diagonals", [](benchmark::State& state) {
    warpsift::search_options options = search_cases[1].options();
    options.engine = warpsift::engine::diagonals;
    const std::string& text = search_text("chrX");
    time_device(state, "diagonals", text, uploaded(text), search_cases[1].patterns(), options);
  })->UseRealTime();
  for (const int millions : {1, 4, 16}) {
    const std::string name = "search/every_position_a_hit/" + std::to_string(millions) + "M/gpu";
    add(name, [=](benchmark::State& state) {
      const std::string text(static_cast<std::size_t>(millions) * 1'000'000, 'A');
      time_device(state, name, text, uploaded(text), {warpsift::alphabet::dna, "AAAAAAAAAAACAAAAAAAAAAA"},
                  {3, warpsift::report::all, warpsift::strands::forward});
    })->UseRealTime();
  }
  return true;
}();

}  // namespace
}  // namespace bench
