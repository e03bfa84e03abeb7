// Batches of products on the device: a thread for each small one, and a block for each larger one.
#pragma once

#include <warpsift/detail/bigint/add.cuh>
#include <warpsift/detail/bigint/schoolbook.hpp>

namespace warpsift::detail::bigint {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int small_product_threads = 64;
inline constexpr int small_product_words = 16;

/// A warp loads and stores its 32 numbers together, so that its accesses coalesce.
template <int Words, class A, class B, class Output>
__global__ void __launch_bounds__(small_product_threads)
    small_products_kernel(i64 count, word_view<A> a, word_view<B> b, word_view<Output> out) {
  __shared__ ::cuda::std::array<::cuda::std::array<u64, 2 * Words + 1>, small_product_threads>
      rows;  // odd, for the banks
  const auto lane = static_cast<int>(threadIdx.x % warp_lanes);
  auto* own = &rows[threadIdx.x - lane];
  const i64 first = thread_rank() - lane;
  if (first >= count) return;
  const bool packed = first + warp_lanes <= count && a.limbs == Words * a.per_word && a.direct_words() == Words &&
                      b.direct_words() == Words && out.direct_words() == 2 * Words;
  if (packed) {
#pragma unroll
    for (int i = 0; i < Words; ++i) {
      const int at = i * warp_lanes + lane;
      own[at / Words][at % Words] = __ldg(a.direct() + first * Words + at);
      own[at / Words][Words + at % Words] = __ldg(b.direct() + first * Words + at);
    }
  } else {
#pragma unroll 1
    for (int at = lane; at < warp_lanes * Words; at += warp_lanes) {
      const i64 number = detail::lesser(first + at / Words, count - 1);
      own[at / Words][at % Words] = a.nth(number)[at % Words];
      own[at / Words][Words + at % Words] = b.nth(number)[at % Words];
    }
  }
  __syncwarp();
  bigint::multiply_in_place<Words>(own[lane].data());
  __syncwarp();
  if (packed) {
#pragma unroll
    for (int i = 0; i < 2 * Words; ++i) {
      const int at = i * warp_lanes + lane;
      out.direct()[first * 2 * Words + at] = own[at / (2 * Words)][at % (2 * Words)];
    }
  } else {
#pragma unroll 1
    for (int at = lane; at < warp_lanes * 2 * Words && first + at / (2 * Words) < count; at += warp_lanes) {
      out.nth(first + at / (2 * Words)).set(at % (2 * Words), own[at / (2 * Words)][at % (2 * Words)]);
    }
  }
}

/// Shared memory holds both operands and the product's columns. A thread takes two columns, half the product apart,
/// which together are as long as any other two.
template <class A, class B, class Output>
__global__ void block_products_kernel(i64 count, word_view<A> a, word_view<B> b, word_view<Output> out) {
  extern __shared__ u64 product_words[];  // NOLINT(modernize-avoid-c-arrays)
  const i64 words = a.words();
  auto* columns = reinterpret_cast<column*>(product_words + 2 * words);
  const u64* left = product_words;
  const u64* right = product_words + words;
  for (i64 number = blockIdx.x; number < count; number += gridDim.x) {
    for (i64 word = threadIdx.x; word < words; word += blockDim.x) {
      product_words[word] = a.nth(number)[word];
      product_words[words + word] = b.nth(number)[word];
    }
    __syncthreads();
    for (i64 place = threadIdx.x; place < words; place += blockDim.x) {
      columns[place] = bigint::column_of(left, words, right, words, place);
      columns[words + place] = bigint::column_of(left, words, right, words, words + place);
    }
    __syncthreads();
    if (threadIdx.x < warp_lanes)
      bigint::add_in_team(overlapping_words<column_values>{{columns}, 2 * words}, out.nth(number), warp_lanes, false);
  }
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::bigint
