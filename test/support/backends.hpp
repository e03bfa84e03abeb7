// The policies that a test runs under. A test file is compiled twice: by the C++ compiler for the host policies, and
// by the CUDA compiler for the device.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <doctest/doctest.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cstddef>
#include <vector>

#ifdef __CUDACC__
#include <thrust/device_vector.h>
#else
#include <thrust/system/omp/execution_policy.h>
#include <thrust/system/tbb/execution_policy.h>
#endif

namespace test {

#ifdef __CUDACC__

struct gpu {
  static auto policy() { return thrust::device; }

  /// A copy in memory that the policy can read.
  template <class Range>
  static auto place(const Range& items) {
    const std::vector<typename Range::value_type> flat(items.begin(), items.end());
    return thrust::device_vector<typename Range::value_type>(flat);
  }

  template <class T>
  static std::vector<T> fetch(const thrust::device_vector<T>& items) {
    std::vector<T> copy(items.size());
    thrust::copy(items.begin(), items.end(), copy.begin());
    return copy;
  }
};

#define TEST_BACKENDS test::gpu
#define TEST_FAST_BACKENDS test::gpu

#else

struct host_memory {
  template <class Range>
  static auto place(const Range& items) {
    return std::vector<typename Range::value_type>(items.begin(), items.end());
  }

  template <class T>
  static std::vector<T> fetch(const std::vector<T>& items) {
    return items;
  }
};

struct one_core : host_memory {
  static auto policy() { return thrust::seq; }
};

struct openmp : host_memory {
  static auto policy() { return thrust::omp::par; }
};

struct tbb : host_memory {
  static auto policy() { return thrust::tbb::par; }
};

// The host policies differ only in who runs the tasks, so a slow build with sanitizers may keep to one.
#ifdef WARPSIFT_TEST_OPENMP_ONLY
#define TEST_BACKENDS test::openmp
#else
#define TEST_BACKENDS test::one_core, test::openmp, test::tbb
#endif
#define TEST_FAST_BACKENDS test::openmp

#endif

/// `size` copies of a value where the back end can read them.
template <class B, class T>
auto filled(std::size_t size, T value) {
  return decltype(B::place(std::vector<T>()))(size, value);
}

template <class T>
struct always {
  T value;

  WARPSIFT_HOST_DEVICE T operator()(std::int64_t /*index*/) const { return value; }
};

/// An endless range of one value. Thrust's own is deprecated in newer releases, and older ones lack its successor.
template <class T>
auto repeating(T value) {
  return thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0), always<T>{value});
}

/// Sizes on both sides of each switch between loops and kernels.
inline const std::vector<std::size_t> awkward_sizes{0,    1,    15,     17,     255,     257,     1000,     4095,
                                                    4200, 8193, 33'000, 70'001, 140'000, 600'001, 3'000'003};

inline constexpr std::size_t past_32_bits = (std::size_t{1} << 32) + 77;

}  // namespace test

/// A test for every policy. Its body sees the back end as `B`.
#define POLICY_TEST(name) TEST_CASE_TEMPLATE(name, B, TEST_BACKENDS)

/// A test of billions of items. It runs once, on all cores or the GPU, in the suite `huge`.
#define HUGE_TEST(name) TEST_CASE_TEMPLATE((name) * doctest::test_suite("huge"), B, TEST_FAST_BACKENDS)
