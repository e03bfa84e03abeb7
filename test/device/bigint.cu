// The big-integer tests on the GPU, the largest operands, and calls that neither wait nor allocate.
#include "../bigint/bigint.cpp"  // NOLINT(bugprone-suspicious-include)
#include "../support/streams.cuh"

TEST_CASE("all-ones squares are exact at every length up to the limit" * doctest::test_suite("huge")) {
  for (std::size_t words = 1 << 21; words <= warpsift::bigint::max_operand_bits / 64; words *= 2) {
    std::size_t free = 0;
    std::size_t total = 0;
    REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
    if (free < 128 * words) {
      MESSAGE("SKIPPED: too little device memory for operands of ", words, " words");
      break;
    }
    bigint_tests::check_square_of_ones<test::gpu>(words);
  }
}

TEST_CASE("with an arena, big integers neither wait nor allocate") {
  namespace big = warpsift::bigint;
  constexpr std::size_t words = 3000;
  const test::stream work;
  const auto ones = test::filled<test::gpu>(words, ~std::uint64_t{0});
  auto out = test::filled<test::gpu, std::uint64_t>(3 * words, 5);
  auto flags = test::filled<test::gpu>(2, 5);
  thrust::device_vector<char> memory(big::scratch_bytes(8 * words, 8 * words));
  warpsift::arena scratch(thrust::raw_pointer_cast(memory.data()), memory.size());
  const auto enqueue = [&] {
    const auto policy = thrust::cuda::par_nosync(scratch).on(work.handle());
    big::add(policy, ones.begin(), ones.end(), ones.begin(), ones.end(), out.begin(), flags.begin());
    big::compare(policy, out.begin(), out.begin() + words, ones.begin(), ones.end(), flags.begin() + 1);
    big::multiply(policy, out.begin(), out.begin() + words, ones.begin(), ones.end(), out.begin() + words);
  };
  work.replay(2, enqueue);
  CHECK(work.returns_while_busy(enqueue));
  CHECK(test::gpu::fetch(flags) == std::vector<int>{1, -1});
  CHECK(test::gpu::fetch(out)[words] == 2);

  warpsift::arena small(thrust::raw_pointer_cast(memory.data()), 10);
  CHECK_THROWS_AS(big::add(thrust::cuda::par(small), ones.begin(), ones.end(), ones.begin(), ones.end(), out.begin(),
                           flags.begin()),
                  warpsift::overflow_error);
}
