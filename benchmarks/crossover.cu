// When the GPU pays for data that starts and ends in host memory: each call with its transfers, beside the host.
#include <thrust/system/omp/execution_policy.h>
#include <warpsift/histogram.hpp>
#include <warpsift/sum.hpp>
#include <warpsift/widening_add.hpp>

#include "support/device.cuh"

namespace bench {
namespace {

/// `job(policy, in, out)` reads `bytes` and writes `out_bytes`.
template <class Job>
void add_crossover(const std::string& name, std::size_t bytes, std::size_t out_bytes, const Job& job) {
  add_race("crossover/" + name + "/" + size_name(bytes), "GB/s", host_seconds, [=](race& timed) {
    const std::string in = random_dna(bytes);
    std::string out(out_bytes, '\0');
    std::string from_gpu = out;
    thrust::device_vector<char> device_in(bytes);
    thrust::device_vector<char> device_out(out_bytes);
    const pinned_memory pinned(in, bytes + out_bytes);
    const auto on_gpu = [&](const char* from, char* to) {
      check(cudaMemcpyAsync(raw(device_in), from, bytes, cudaMemcpyHostToDevice));
      job(thrust::cuda::par_nosync, raw(device_in), raw(device_out));
      check(cudaMemcpy(to, raw(device_out), out_bytes, cudaMemcpyDeviceToHost));
    };
    const auto amount = static_cast<double>(bytes);
    timed.run(
        {ours("one core", amount, {}, [&] { job(thrust::seq, in.data(), out.data()); }),
         ours("all cores", amount, {}, [&] { job(thrust::omp::par, in.data(), out.data()); }),
         ours("GPU, pageable memory", amount, {}, [&] { on_gpu(in.data(), from_gpu.data()); }),
         ours("GPU, pinned memory", amount, {}, [&] { on_gpu(pinned.get(), pinned.get() + bytes); })},
        [&] { require(out == from_gpu && out.compare(0, out_bytes, pinned.get() + bytes, out_bytes) == 0, name); },
        0.02);
  });
}

const bool crossover_registered = [] {
  for (const std::size_t bytes : {std::size_t{1} << 16, std::size_t{1} << 18, std::size_t{1} << 20,
                                  std::size_t{1} << 22, std::size_t{1} << 24, std::size_t{1} << 27}) {
    add_crossover("histogram", bytes, 2048, [=](const auto& policy, const char* in, char* out) {
      warpsift::histogram(policy, in, in + bytes, reinterpret_cast<std::uint64_t*>(out));
    });
    add_crossover("sum", bytes, 8, [=](const auto& policy, const char* in, char* out) {
      warpsift::sum(policy, in, in + bytes, reinterpret_cast<std::int64_t*>(out));
    });
    add_crossover("widening_add", bytes, 2 * bytes, [=](const auto& policy, const char* in, char* out) {
      warpsift::widening_add(policy, in, in + bytes / 2, in + bytes / 2, reinterpret_cast<int*>(out));
    });
  }
  return true;
}();

}  // namespace
}  // namespace bench
