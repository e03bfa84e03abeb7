// The seed filter on the device. A block turns a tile of the text into two bits a letter in shared memory, and each
// thread looks up one position at a time.
#pragma once

#include <warpsift/detail/search/core/seeds.hpp>
#include <warpsift/detail/search/device/scan_job.cuh>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int tile_blocks = scan_threads * quad_symbols / word_bits;
inline constexpr int tile_margin = seed_margin_blocks * word_bits;
inline constexpr int tile_positions = tile_blocks * word_bits - 2 * tile_margin;

/// Bit `Bit` of each of a quad's bytes. The product gathers four of them in its top byte.
template <int Bit>
__device__ u16 plane_of(const uint4& quad) {
  const auto four = [](u32 bytes) { return (bytes >> Bit & 0x01010101) * 0x01020408 >> 24; };
  return static_cast<u16>(four(quad.x) | four(quad.y) << 4 | four(quad.z) << 8 | four(quad.w) << 12);
}

/// Entries that wait for their window's check. Only a few lanes at a time have one, so a warp gathers 32 first.
class window_queue {
 public:
  struct item {
    int position;
    u32 entry;
  };
  using storage = ::cuda::std::array<item, 2 * warp_lanes>;

  __device__ window_queue(storage& items, const code_block* codes, const seed_view& table, const scan_job& job,
                          i64 origin)
      : items_(items), codes_(codes), table_(table), job_(job), origin_(origin) {}

  /// For the whole warp.
  __device__ void offer(bool wanted, item next) {
    const u32 lanes = __ballot_sync(all_lanes, wanted);
    if (wanted) items_[size_ + __popc(lanes & ((1U << lane()) - 1))] = next;
    size_ += __popc(lanes);
    if (size_ >= warp_lanes) check_some();
  }

  __device__ void check_some() {
    __syncwarp();
    const int taken = detail::lesser(size_, warp_lanes);
    size_ -= taken;
    if (lane() < taken) {
      const item mine = items_[size_ + lane()];
      const seed piece = table_.seed_of(mine.entry);
      if (table_.window_matches(codes_, mine.position, piece)) {
        job_.candidates.mark(piece.query, table_.anchors(piece, origin_ + mine.position));
      }
    }
    __syncwarp();
  }

 private:
  __device__ static int lane() { return static_cast<int>(threadIdx.x % warp_lanes); }

  storage& items_;
  const code_block* codes_;
  const seed_view& table_;
  const scan_job& job_;
  i64 origin_;
  int size_ = 0;
};

template <class Text>
__global__ void __launch_bounds__(scan_threads)
    seed_kernel(Text text, const scan_job job, const __grid_constant__ seed_view table) {
  __shared__ ::cuda::std::array<code_block, tile_blocks + 1> codes;
  __shared__ ::cuda::std::array<window_queue::storage, scan_threads / warp_lanes> queues;
  const i64 origin = job.segments.origin + i64{blockIdx.x} * tile_positions - tile_margin;
  const uint4 quad = search::quad_at(text, job.size, origin + i64{threadIdx.x} * quad_symbols);
  auto& planes = codes[threadIdx.x / 4].planes;
  reinterpret_cast<u16*>(&planes[code_block::low])[threadIdx.x % 4] = plane_of<1>(quad);
  reinterpret_cast<u16*>(&planes[code_block::high])[threadIdx.x % 4] = plane_of<2>(quad);
  if (threadIdx.x == 0) codes.back() = {};
  __syncthreads();
  if (table.pam_length > 0) {
    if (threadIdx.x < 2 * tile_blocks) table.find_pams(&codes[threadIdx.x / 2], static_cast<int>(threadIdx.x % 2));
    __syncthreads();
  }

  window_queue queue(queues[threadIdx.x / warp_lanes], codes.data(), table, job, origin);
#pragma unroll 1
  for (int position = tile_margin + static_cast<int>(threadIdx.x); position < tile_margin + tile_positions;
       position += scan_threads) {
    const u32* start = table.starts + table.word_at(codes.data(), position);
    const u32 end = __ldg(start + 1);
    for (u32 at = __ldg(start); __any_sync(all_lanes, at < end); ++at) {
      const u32 entry = at < end ? __ldg(table.entries + at) : 0;
      queue.offer(at < end && table.pam_is_near(codes.data(), position, entry), {position, entry});
    }
  }
  queue.check_some();
}

template <class Text>
void scan_for_seeds(const Text& text, scan_job job, const seed_view& table, cudaStream_t stream) {
  job.segments.origin = search::aligned_down(text, job.ends.begin, quad_symbols);
  const auto tiles = static_cast<unsigned>(divide_up(job.ends.end - job.segments.origin, tile_positions));
  detail::launch(seed_kernel<Text>, tiles, scan_threads, stream, text, job, table);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
