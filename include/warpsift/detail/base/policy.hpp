// Sorts Thrust's execution policies into the three places where work can run.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <thrust/execution_policy.h>
#include <thrust/system/omp/detail/execution_policy.h>
#include <thrust/system/tbb/detail/execution_policy.h>
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrust/system/cuda/detail/execution_policy.h>
#endif

#include <type_traits>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define WARPSIFT_HAS_DEVICE 1
#else
#define WARPSIFT_HAS_DEVICE 0
#endif

namespace warpsift::detail {

// An algorithm overloads on these tags. Its device overload lives in a header that only a CUDA compiler sees, so no
// function has two bodies, and .cpp and .cu users link together in any order.
struct on_host {};
struct on_one_core : on_host {};
struct on_all_cores : on_host {};
struct on_device {};

// The omp and tbb policies derive from the cpp one, which derives from the sequential one; the nearest base wins.
template <class Derived>
on_one_core place_of(const thrust::system::detail::sequential::execution_policy<Derived>*);
template <class Derived>
on_all_cores place_of(const thrust::system::omp::execution_policy<Derived>*);
template <class Derived>
on_all_cores place_of(const thrust::system::tbb::execution_policy<Derived>*);
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
template <class Derived>
on_device place_of(const thrust::cuda_cub::execution_policy<Derived>*);
#endif
void place_of(...);

template <class Policy>
using place_t = decltype(detail::place_of(static_cast<const Policy*>(nullptr)));

template <class Policy>
inline constexpr bool runs_on_device = std::is_same_v<place_t<Policy>, on_device>;

template <class Policy>
inline constexpr bool runs_on_all_cores = std::is_same_v<place_t<Policy>, on_all_cores>;

/// How long memory is held.
enum class lifetime : u8 {
  call,    ///< released in stream order, without waiting
  object,  ///< may outlive the stream and serve other streams
};

/// Turns a wrong first argument into one readable compile error.
template <class Policy>
struct checked_place {
  using type = place_t<Policy>;
  static_assert(!std::is_void_v<type>, "warpsift: the first argument must be a Thrust execution policy");
  static_assert(WARPSIFT_HAS_DEVICE != 0 || !runs_on_device<Policy>,
                "warpsift: a CUDA policy needs a CUDA compiler; build this file with nvcc, or use a host policy");
};

template <class Policy>
using checked_place_t = typename checked_place<Policy>::type;

}  // namespace warpsift::detail
