// The histogram, sum, add and division tests on the GPU, and how those calls behave on streams.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../divide/divide.cpp"
#include "../histogram/histogram.cpp"
#include "../sum/sum.cpp"
#include "../widening_add/widening_add.cpp"
// NOLINTEND(bugprone-suspicious-include)

#include <array>

#include "../support/streams.cuh"

namespace {

using test::filled;
using test::gpu;

/// Every form that leaves its result on the device.
struct calls {
  static constexpr std::size_t size = 1'000'000;
  thrust::device_vector<std::uint8_t> bytes = filled<gpu, std::uint8_t>(size, 3);
  thrust::device_vector<int> ints = filled<gpu>(size, 0);
  thrust::device_vector<float> floats = filled<gpu>(size, 6.0F);
  thrust::device_vector<std::int64_t> offsets = gpu::place(std::vector<std::int64_t>{0, 10, size});
  thrust::device_vector<std::uint64_t> counts = filled<gpu, std::uint64_t>(4 * 256 + 3, 0);
  thrust::device_vector<double> exact = filled<gpu>(1, 0.0);

  template <class Policy>
  void enqueue(const Policy& policy) {
    const warpsift::records division(offsets.begin(), offsets.end());
    const divide_tests::layout square{{1000, 1000}, {1000, 1}, 0};
    warpsift::widening_add(policy, bytes.begin(), bytes.end(), bytes.begin(), ints.begin());
    warpsift::histogram(policy, bytes.begin(), bytes.end(), counts.begin());
    warpsift::histogram(policy, bytes.begin(), bytes.end(), division, counts.begin() + 256);
    warpsift::histogram(policy, ints.begin(), ints.end(), warpsift::even_bins(256, 0, 256), counts.begin() + 768);
    warpsift::sum(policy, bytes.begin(), bytes.end(), counts.begin() + 1024);
    warpsift::sum(policy, bytes.begin(), bytes.end(), division, counts.begin() + 1025);
    warpsift::divide_where_positive(policy, square.view(floats), square.view(std::as_const(ints)),
                                    warpsift::triangle::lower);
    warpsift::reproducible_sum(policy, floats.begin(), floats.end(), exact.begin());
  }

  void check_after_two_runs() const {
    const auto got = gpu::fetch(counts);
    CHECK(std::vector{got[3], got[259], got[515], got[774], got[1024], got[1025], got[1026]} ==
          std::vector<std::uint64_t>{size, 10, size - 10, size, 3 * size, 30, 3 * size - 30});
    CHECK(gpu::fetch(exact)[0] == 499'500 * 6.0 + 500'500 * static_cast<double>(1.0F / 6));
  }
};

}  // namespace

TEST_CASE("the streaming algorithms can be captured in a graph, without allocations") {
  const test::stream work;
  calls all;
  work.replay(2, [&] { all.enqueue(work.policy()); });
  all.check_after_two_runs();
}

TEST_CASE("the streaming algorithms do not wait for their stream under par_nosync") {
  const test::stream work;
  calls all;
  CHECK(work.returns_while_busy([&] { all.enqueue(work.policy()); }));
  all.check_after_two_runs();
}

TEST_CASE("sums on many streams at once do not disturb each other") {
  constexpr std::ptrdiff_t rounds = 20;
  const std::array<test::stream, 16> streams;
  const auto bytes = filled<gpu, std::uint8_t>(400'000, 1);
  auto out = filled<gpu, std::uint64_t>(rounds * streams.size(), 0);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  std::vector<std::uint64_t> wanted;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const auto at = static_cast<std::ptrdiff_t>(i);
    warpsift::sum(streams[i % streams.size()].policy(), bytes.begin() + at, bytes.end(), out.begin() + at);
    wanted.push_back(bytes.size() - i);
  }
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  CHECK((gpu::fetch(out) == wanted));
}

TEST_CASE("sum takes its scratch from the policy's allocator") {
  test::odd_allocator allocator;
  const auto bytes = filled<gpu, std::uint8_t>(1000, 2);
  CHECK(warpsift::sum(thrust::cuda::par(allocator), bytes.begin(), bytes.end()) == 2000);
  CHECK(allocator.calls == 1);
  CHECK(allocator.live == 0);
}

TEST_CASE("a histogram of many bins fits in less shared memory") {
  constexpr int bins = 50'000;
  std::vector<int> samples(std::size_t{7} * bins);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<int>(i % bins);
  const auto placed = gpu::place(samples);
  test::on_smaller_gpus([&] {
    auto counts = filled<gpu>(bins, 0U);
    warpsift::histogram(thrust::device, placed.begin(), placed.end(), warpsift::even_bins(bins, 0, bins),
                        counts.begin());
    CHECK(gpu::fetch(counts) == std::vector<unsigned>(bins, 7));
  });
}
