// Runs the benchmarks, and ends with status 1 at the first wrong answer.
#include <warpsift/detail/base/simd.hpp>

#include <benchmark/benchmark.h>
#include <thrust/version.h>

#include <array>
#include <exception>
#include <iostream>

namespace {

void describe_build() {
  const auto level = static_cast<std::size_t>(warpsift::detail::supported_simd());
  benchmark::AddCustomContext("simd", std::array{"no AVX2", "AVX2", "AVX-512"}.at(level));
  benchmark::AddCustomContext("cccl", std::to_string(THRUST_MAJOR_VERSION) + "." +
                                          std::to_string(THRUST_MINOR_VERSION) + "." +
                                          std::to_string(THRUST_SUBMINOR_VERSION));
  benchmark::AddCustomContext("compiler", WARPSIFT_COMPILER);
  benchmark::AddCustomContext("cuda", WARPSIFT_CUDA_VERSION);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    describe_build();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
