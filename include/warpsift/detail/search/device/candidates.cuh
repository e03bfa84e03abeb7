// Where the scan stage notes that a hit may be, and how the resolve stage finds those places.
#pragma once

#include <warpsift/detail/base/warp_queue.cuh>
#include <warpsift/detail/search/core/cells.hpp>
#include <warpsift/detail/search/core/probe.hpp>

#include <cuda/std/bit>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// A bitmap of the grid's cells for each query from `first_query`. They are mostly empty, so the words that are not
/// are listed too, and only those are read and cleared.
struct candidate_cells {
  cell_grid grid;
  u32 first_query;
  u32* bitmaps;
  const u32* barren;  ///< cells that need no look, or null
  u32* marked;
  u32* marked_count;

  /// `at` counts through all bitmaps, and `word` through one.
  __device__ void mark_word(i64 at, i64 word, u32 bits) const {
    if (barren != nullptr) bits &= ~barren[word];
    if (bits != 0 && atomicOr(bitmaps + at, bits) == 0) marked[atomicAdd(marked_count, 1)] = static_cast<u32>(at);
  }

  __device__ void mark(u32 query, interval anchors) const {
    const interval cells = grid.cells_of(anchors);
#pragma unroll 1
    for (i64 cell = cells.begin; cell < cells.end; cell = (cell | 31) + 1) {
      const auto count = static_cast<int>(detail::lesser<i64>(cells.end - cell, 32));
      mark_word((query - first_query) * grid.words() + (cell >> 5), cell >> 5, ~0U >> (32 - count) << (cell & 31));
    }
  }

  __device__ void mark(const probe& piece, interval last_symbols) const {
    mark(piece.query, piece.anchors(last_symbols));
  }
};

template <class = void>
__global__ void clear_marked_kernel(const candidate_cells cells, int kinds, i64 words) {
  for (i64 i = thread_rank(); i < *cells.marked_count; i += thread_count()) {
    for (int kind = 0; kind < kinds; ++kind) cells.bitmaps[kind * words + cells.marked[i]] = 0;
  }
}

/// Clears the candidates, and the same words of the bitmaps that follow them: `kinds` in all, `words` apart.
template <class Unused = void>
void clear_marked(const candidate_cells& cells, int kinds, i64 words, cudaStream_t stream) {
  constexpr int threads = 256;
  detail::launch(clear_marked_kernel<Unused>, grid_for(words, threads), threads, stream, cells, kinds, words);
  detail::fill_bytes_async(cells.marked_count, 0, 1, stream);
}

/// Hands a warp the set bits in its share of the marked words. Few words are spread thin, but over no more
/// warps than keep the schedulers busy.
class bit_walker {
 public:
  __device__ bit_walker(const candidate_cells& cells, const u32* bitmaps) : marked_(cells.marked), bitmaps_(bitmaps) {
    const i64 warps = thread_count() / warp_lanes;
    const i64 lane = threadIdx.x % warp_lanes;
    const i64 lanes = detail::clamped<i64>(divide_up(3 * i64{*cells.marked_count}, warps), 1, warp_lanes);
    count_ = lane < lanes ? *cells.marked_count : 0;
    step_ = warps * lanes;
    next_ = thread_rank() / warp_lanes * lanes + lane;
  }

  /// Offers at most one bit a lane, by its number. False once there are no more.
  __device__ bool offer_to(warp_queue<i64>& queue) {
    for (; !any_lane(bits_ != 0); next_ += step_) {
      if (!any_lane(next_ < count_)) return false;
      if (next_ >= count_) continue;
      word_ = marked_[next_];
      bits_ = bitmaps_[word_];
    }
    queue.offer(bits_ != 0, word_ * 32 + ::cuda::std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return true;
  }

 private:
  const u32* marked_;
  const u32* bitmaps_;
  i64 count_;
  i64 step_;
  i64 next_;
  i64 word_ = 0;
  u32 bits_ = 0;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
