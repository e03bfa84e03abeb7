// The seed filter on the device. A block turns a tile of the text into two bits a letter in shared memory, and each
// warp takes a part of it: positions with a PAM queue for their lookups, and the entries found for their checks.
#pragma once

#include <warpsift/detail/base/warp_queue.cuh>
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

class warp_lookups {
 public:
  struct item {
    int position;
    u32 index;  ///< of a place, or later of an entry
  };
  using queue = warp_queue<item>;
  using storage = ::cuda::std::array<queue::storage, 2>;

  __device__ warp_lookups(storage& room, const code_block* codes, const seed_view& table, const scan_job& job,
                          i64 origin)
      : lookups_(room[0]), checks_(room[1]), codes_(codes), table_(table), job_(job), origin_(origin) {}

  __device__ void scan(int first, int last) {
    const auto lane = static_cast<int>(threadIdx.x % warp_lanes);
    for (int place = 0; place < table_.place_count; ++place) {
      const u32 lanes_run =
          first + lane * warp_lanes < last ? table_.with_pam(codes_, place, first + lane * warp_lanes) : 0;
#pragma unroll 1
      for (int run = 0; first + run * warp_lanes < last; ++run) {
        const u32 wanted = __shfl_sync(all_lanes, lanes_run, run);
        lookups_.offer((wanted >> lane & 1) != 0, {first + run * warp_lanes + lane, static_cast<u32>(place)});
        if (lookups_.full()) look_up();
      }
    }
    look_up();
    check();
  }

 private:
  __device__ void look_up() {
    item mine{};
    u32 at = 0;
    u32 end = 0;
    if (lookups_.take(mine)) {
      const u32* start =
          table_.starts + table_.slot_of(static_cast<int>(mine.index), table_.word_at(codes_, mine.position));
      at = __ldg(start);
      end = __ldg(start + 1);
    }
    for (; any_lane(at < end); ++at) {
      checks_.offer(at < end, {mine.position, at});
      if (checks_.full()) check();
    }
  }

  __device__ void check() {
    item mine{};
    if (!checks_.take(mine)) return;
    const seed piece = table_.seeds[__ldg(table_.entries + mine.index)];
    if (table_.window_matches(codes_, mine.position, piece))
      job_.candidates.mark(piece.query, table_.anchors(piece, origin_ + mine.position));
  }

  queue lookups_;
  queue checks_;
  const code_block* codes_;
  const seed_view& table_;
  const scan_job& job_;
  i64 origin_;
};

template <class Text>
__global__ void __launch_bounds__(scan_threads)
    seed_kernel(Text text, const scan_job job, const __grid_constant__ seed_view table) {
  __shared__ ::cuda::std::array<code_block, tile_blocks + 1> codes;
  __shared__ ::cuda::std::array<warp_lookups::storage, scan_threads / warp_lanes> queues;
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

  constexpr int warp_positions = tile_positions / (scan_threads / warp_lanes);
  const auto warp = static_cast<int>(threadIdx.x / warp_lanes);
  const int first = tile_margin + warp * warp_positions;
  warp_lookups(queues[warp], codes.data(), table, job, origin).scan(first, first + warp_positions);
}

template <class Text>
void scan_for_seeds(const Text& text, scan_job job, const seed_view& table, cudaStream_t stream) {
  job.segments.origin = search::aligned_down(text, job.ends.begin, quad_symbols);
  const auto tiles = static_cast<unsigned>(divide_up(job.ends.end - job.segments.origin, tile_positions));
  detail::launch(seed_kernel<Text>, tiles, scan_threads, stream, text, job, table);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
