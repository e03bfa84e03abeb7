// Big integers on the device.
#pragma once

#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/bigint/batch.cuh>
#include <warpsift/detail/bigint/multiply.hpp>

#include <thrust/iterator/discard_iterator.h>
#include <cub/device/device_scan.cuh>

namespace warpsift::detail::bigint {
WARPSIFT_DEVICE_ABI_BEGIN

template <class Work>
__global__ void for_each_kernel(i64 count, Work work) {
  for (i64 i = thread_rank(); i < count; i += thread_count()) work(i);
}

struct block_crew {
  template <class Work>
  __host__ __device__ void for_each_place(const Work& work) const {
    together([&](int worker) {
      for (int i = 0; i < tile_size / tile_workers; ++i) work(worker + i * tile_workers);
    });
  }

  template <bool Forward>
  __host__ __device__ void step(const transform_pass& pass, u64* tile, i64 block, int done) const {
    together([&](int worker) { pass.step<Forward>(tile, block, done, worker); });
  }

 private:
  template <class Work>
  __host__ __device__ static void together([[maybe_unused]] const Work& work) {
#ifdef __CUDA_ARCH__
    work(static_cast<int>(threadIdx.x));
    __syncthreads();
#endif
  }
};

template <class = void>
__global__ void __launch_bounds__(tile_workers, 2) transform_kernel(const transform_pass pass) {
  __shared__ ::cuda::std::array<u64, padded_tile_size> tile;
  pass.run(blockIdx.x, tile.data(), block_crew{});
}

inline i64 add_tiles(i64 words) { return detail::greater<i64>(1, divide_up(words, add_tile)); }

template <class Policy>
class device_runner {
 public:
  explicit device_runner(const Policy& policy) : policy_(policy), stream_(detail::stream_of(policy)) {}

  u64* allocate(i64 words) {
    memory_ = detail::allocate_scratch(policy_, words * i64{sizeof(u64)}, lifetime::call);
    return reinterpret_cast<u64*>(memory_.get());
  }

  template <class Work>
  void for_each(i64 count, const Work& work) const {
    detail::launch(for_each_kernel<Work>, grid_for(count, add_threads), add_threads, stream_, count, work);
  }

  void transform(const transform_pass& pass) const {
    detail::launch(transform_kernel<>, static_cast<unsigned>(pass.tiles()), tile_workers, stream_, pass);
  }

  template <class Source, class Output, class Carry = thrust::discard_iterator<>>
  void add(i64 words, const Source& source, bool carry, const word_view<Output>& out,
           const Carry& carry_out = {}) const {
    const i64 tiles = add_tiles(words);
    u8* statuses = nullptr;
    tile_head* heads = nullptr;
    u8* scan_memory = nullptr;
    std::size_t scan_bytes = 0;
    const auto scan = [&] {
      check(
          cub::DeviceScan::InclusiveScan(scan_memory, scan_bytes, statuses, statuses, later_decides{}, tiles, stream_),
          "carrying");
    };
    const scratch memory = detail::carve_scratch(policy_, lifetime::call, [&](carver& from) {
      if (tiles == 1) return;
      if (scan_bytes == 0) scan();  // without memory it only says how much it needs
      statuses = from.take<u8>(tiles);
      heads = from.take<tile_head>(tiles);
      scan_memory = from.take<u8>(static_cast<i64>(scan_bytes));
    });
    detail::launch(add_kernel<Source, Output, Carry>, static_cast<unsigned>(tiles), add_threads, stream_, source, out,
                   statuses, heads, carry, carry_out);
    if (tiles == 1) return;
    scan();
    detail::launch(write_heads_kernel<Output, Carry>, static_cast<unsigned>(divide_up(tiles * warp_lanes, add_threads)),
                   add_threads, stream_, out, tiles, statuses, heads, carry, carry_out);
  }

 private:
  Policy policy_;
  cudaStream_t stream_;
  scratch memory_;
};

template <class Policy, class Source, class Output, class Carry>
void add_into(on_device /*place*/, const Policy& policy, const Source& source, const word_view<Output>& out,
              const Carry& carry_out) {
  device_runner<Policy>(policy).add(out.words(), source, source.flip != 0, out, carry_out);
  detail::finish_call(policy);
}

template <class Policy, class A, class B, class Output>
void compare_into(on_device /*place*/, const Policy& policy, const word_view<A>& a, const word_view<B>& b,
                  const Output& out) {
  cudaStream_t stream = detail::stream_of(policy);
  device_runner<Policy> runner(policy);
  auto* highest = reinterpret_cast<unsigned long long*>(runner.allocate(1));
  detail::fill_bytes_async(highest, 0, 1, stream);
  detail::launch(compare_kernel<A, B>, grid_for(detail::greater(a.words(), b.words()) / 4, add_threads), add_threads,
                 stream, a, b, highest);
  detail::launch(store_sign_kernel<Output>, 1, 1, stream, highest, out);
  detail::finish_call(policy);
}

template <class Result, class Policy, class Write>
Result result_of(on_device /*place*/, const Policy& policy, const Write& write) {
  return detail::fetch_result<Result>(policy, write);
}

template <class Policy, class A, class B, class Output>
void multiply_into(on_device /*place*/, const Policy& policy, const word_view<A>& a, const word_view<B>& b,
                   const word_view<Output>& out) {
  device_runner<Policy> runner(policy);
  bigint::multiply(runner, a, b, out);
  detail::finish_call(policy);
}

template <class Policy, class Source, class Output, class Carries>
void add_batch(on_device /*place*/, const Policy& policy, i64 count, const Source& source, const word_view<Output>& out,
               const Carries& carries) {
  const auto team_size =
      static_cast<int>(::cuda::std::bit_ceil(static_cast<u64>(detail::lesser<i64>(out.words(), warp_lanes))));
  detail::launch(add_batch_kernel<Source, Output, Carries>, grid_for(count * team_size, add_threads), add_threads,
                 detail::stream_of(policy), count, source, out, carries, team_size);
  detail::finish_call(policy);
}

template <class Policy, class A, class B, class Output>
void multiply_batch(on_device /*place*/, const Policy& policy, i64 count, const word_view<A>& a, const word_view<B>& b,
                    const word_view<Output>& out) {
  cudaStream_t stream = detail::stream_of(policy);
  const i64 words = a.words();
  if (words <= small_product_words) {
    auto kernel = small_products_kernel<small_product_words, A, B, Output>;
    if (words <= 8)
      kernel = words <= 4 ? small_products_kernel<4, A, B, Output> : small_products_kernel<8, A, B, Output>;
    detail::launch(kernel, static_cast<unsigned>(divide_up(count, small_product_threads)), small_product_threads,
                   stream, count, a, b, out);
  } else {
    const auto kernel = block_products_kernel<A, B, Output>;
    const block_shape block(detail::lesser<i64>(round_up(words, warp_lanes), 256),
                            2 * words * i64{sizeof(u64) + sizeof(column)});
    detail::launch(kernel, detail::blocks_for(kernel, block, count), block, stream, count, a, b, out);
  }
  detail::finish_call(policy);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::bigint
