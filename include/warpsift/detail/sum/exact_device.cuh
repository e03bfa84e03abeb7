// The exact sum on the device: each thread has its own long number in shared memory.
#pragma once

#include <warpsift/detail/sum/device.cuh>
#include <warpsift/detail/sum/exact.hpp>

#include <cuda/std/utility>

namespace warpsift::detail::sum {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Real>
inline constexpr int exact_threads = sizeof(Real) == 4 ? 256 : 128;

/// Carried digits of this many blocks add up without overflow.
inline constexpr i64 most_exact_blocks = 1024;

template <class Result, class Iterator, class Output>
__global__ void __launch_bounds__(exact_threads<value_t<Iterator>>)
    exact_sum_kernel(Iterator first, i64 size, Output out, u64 key) {
  using real = value_t<Iterator>;
  constexpr int threads = exact_threads<real>;
  using number = exact_sum<real, threads>;
  __shared__ ::cuda::std::array<i64, number::words * threads> words;
  meeting blocks(key);
  const number mine(&words[threadIdx.x]);
  for (int word = 0; word < number::words; ++word) mine[word] = 0;
  const i64 round = thread_count() * (number::terms_between_carries / 2);
  for (i64 at = 0; at < size; at += round) {
    detail::visit<(number::narrow ? 4 : 8)>(first, {at, detail::lesser(size, at + round)}, team::grid(threads),
                                            [&](real term) { mine.add(term); });
    mine.carry();
  }

  meeting_table::room& room = blocks.enter();
  const number block(words.data());
  if (threadIdx.x < number::words) {
    i64* row = &block[static_cast<int>(threadIdx.x)];
    i64 total = 0;
    for (unsigned i = 0; i < threads; ++i) total += row[(i + threadIdx.x) % threads];  // skewed across the banks
    *row = total;
  }
  __syncthreads();
  if (threadIdx.x == 0 && !number::narrow) block.carry();
  __syncthreads();
  const auto word = static_cast<int>(threadIdx.x);
  if (word < number::words && block[word] != 0) atomic_add(&room.tallies[word], static_cast<u64>(block[word]));
  if (!blocks.arrive()) return;
  if (word < number::words) block[word] = static_cast<i64>(::cuda::std::exchange(room.tallies[word], 0));
  __threadfence();
  blocks.leave();
  if (threadIdx.x == 0) detail::store(out, 0, block.template rounded<Result>());
}

template <class Result, class Iterator, class Output>
void enqueue_exact(const Iterator& first, i64 size, const Output& out, cudaStream_t stream) {
  constexpr int threads = exact_threads<value_t<Iterator>>;
  const auto kernel = exact_sum_kernel<Result, Iterator, Output>;
  const i64 wanted = detail::lesser(divide_up(size, i64{threads} * 32), most_exact_blocks);
  detail::launch(kernel, detail::blocks_for(kernel, threads, wanted), threads, stream, first, size, out,
                 next_meeting_key());
}

template <class Result, class Policy, class Iterator>
Result exact(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size) {
  return detail::fetch_result<Result>(
      policy, [&](Result* out) { sum::enqueue_exact<Result>(first, size, out, detail::stream_of(policy)); });
}

template <class Result, class Policy, class Iterator, class Output>
void exact_into(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size, const Output& out) {
  sum::enqueue_exact<Result>(first, size, out, detail::stream_of(policy));
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::sum
