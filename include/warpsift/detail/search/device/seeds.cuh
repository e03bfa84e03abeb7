// The seed filter on the device. Each warp turns a tile of the text into two bits a letter in shared memory. Positions
// that pass a bitmap there and have their PAM queue for their lookups, and the entries found for their checks.
#pragma once

#include <warpsift/detail/base/warp_queue.cuh>
#include <warpsift/detail/search/core/seeds.hpp>
#include <warpsift/detail/search/device/scan_job.cuh>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int tile_blocks = 64;
inline constexpr int tile_margin = seed_margin_blocks * word_bits;
inline constexpr int most_tile_positions = tile_blocks * word_bits - 2 * tile_margin;
inline constexpr int most_seed_warps = 32;

struct entry_check {
  int position;
  u32 entry;
};

/// A warp's shared memory.
struct seed_tile {
  ::cuda::std::array<code_block, tile_blocks + 1> codes;
  warp_queue<u32>::storage lookups;  ///< a position times `max_pam_places`, and a place
  warp_queue<entry_check>::storage checks;
};

/// A bit for each spelling of a word's last letters: the low bits of all ten, and the high bits of as many as shared
/// memory has room for.
struct word_filter {
  u32* words;
  int high_bits;
  int size;  ///< in words; zero where too many positions would pass

  /// `spellings` is about how many of ten letters the table has.
  [[nodiscard]] static word_filter for_device(i64 spellings) {
    const i64 room = shared_capacity() - most_seed_warps / 2 * i64{sizeof(seed_tile)};
    int bits = filter_letters;
    while (bits > 0 && (i64{128} << bits) > room) --bits;
    return {nullptr, bits, spellings > i64{1024} << bits ? 0 : 32 << bits};
  }

  __device__ void add(u32 slot, int length) const {
    const u32 low = slot >> (length - filter_letters) & 1023;
    const u32 high = slot >> (2 * length - high_bits) & ((1U << high_bits) - 1);
    if (size != 0) atomicOr(words + (high << 5 | low >> 5), 1U << (low & 31));
  }

  /// Which of the 32 positions from `first` pass. `copy` holds the words.
  __device__ u32 test(const u32* copy, const code_block* text, int first) const {
    if (size == 0) return ~0U;
    const u64 low = bits_from(text, code_block::low, first + 1 - filter_letters);
    const u64 high = bits_from(text, code_block::high, first + 1 - high_bits - 7);
    const u32 high_mask = ((1U << high_bits) - 1) << 7;
    u32 passed = 0;
#pragma unroll
    for (int i = 0; i < warp_lanes; ++i) {
      const u32 byte = (static_cast<u32>(low >> (i + 3)) & 0x7c) | (static_cast<u32>(high >> i) & high_mask);
      const u32 word = *reinterpret_cast<const u32*>(reinterpret_cast<const char*>(copy) + byte);
      passed = __funnelshift_r(passed, __funnelshift_r(word, 0, static_cast<u32>(low >> i)), 1);
    }
    return passed;
  }
};

/// Bit `Bit` of each of a quad's bytes. A dot product gathers four of them.
template <int Bit>
__device__ u16 plane_of(const uint4& quad) {
  constexpr u32 mask = 0x01010101 << Bit;
  const auto eight = [](u32 first, u32 second) {
    return __dp4a(second & mask, 0x80402010U, __dp4a(first & mask, 0x08040201U, 0U));
  };
  return static_cast<u16>((eight(quad.x, quad.y) + 256 * eight(quad.z, quad.w)) >> Bit);
}

class warp_lookups {
 public:
  __device__ warp_lookups(seed_tile& tile, const seed_view& table, const scan_job& job, i64 origin)
      : lookups_(tile.lookups),
        checks_(tile.checks),
        codes_(tile.codes.data()),
        table_(table),
        job_(job),
        origin_(origin) {}

  template <class Text>
  __device__ void load(const Text& text) {
    constexpr int in_flight = 4;
    __syncwarp();
#pragma unroll 1
    for (int first = lane(); first - lane() < blocks() * 4; first += in_flight * warp_lanes) {
      ::cuda::std::array<uint4, in_flight> quads;
#pragma unroll
      for (int i = 0; i < in_flight; ++i)
        quads[i] = search::quad_at(text, job_.size, origin_ + i64{first + i * warp_lanes} * quad_symbols);
#pragma unroll
      for (int i = 0; i < in_flight; ++i) {
        auto& planes = codes_[first / 4 + i * warp_lanes / 4].planes;
        reinterpret_cast<u16*>(&planes[code_block::low])[first % 4] = plane_of<1>(quads[i]);
        reinterpret_cast<u16*>(&planes[code_block::high])[first % 4] = plane_of<2>(quads[i]);
      }
    }
    if (lane() == 0) codes_[tile_blocks] = {};
    __syncwarp();
#pragma unroll 1
    for (int i = lane(); table_.pam_length > 0 && i < 2 * blocks(); i += warp_lanes)
      table_.find_pams(&codes_[i / 2], i % 2);
    __syncwarp();
  }

  __device__ void scan(const word_filter& filter, const u32* filter_copy) {
    constexpr int run = warp_lanes;
#pragma unroll 1
    for (int done = 0; done < positions(); done += run * warp_lanes) {
      const int first = tile_margin + done + lane() * run;
      const bool inside = first < tile_margin + positions();
      const u32 passed = inside ? filter.test(filter_copy, codes_, first) : 0;
      for (int place = 0; place < table_.place_count; ++place) {
        u32 wanted = inside ? passed & table_.with_pam(codes_, place, first) : 0;
        for (; any_lane(wanted != 0); wanted &= wanted - 1) {
          lookups_.offer(wanted != 0, (first + __ffs(static_cast<int>(wanted)) - 1) * max_pam_places + place);
          if (lookups_.full()) look_up();
        }
      }
    }
    if (!lookups_.empty()) look_up();
    if (!checks_.empty()) check();
  }

 private:
  __device__ static int lane() { return static_cast<int>(threadIdx.x % warp_lanes); }

  [[nodiscard]] __device__ int positions() const { return static_cast<int>(job_.segments.length); }

  /// With the margins and one more, from which the last one's PAMs are read.
  [[nodiscard]] __device__ int blocks() const {
    return min(tile_blocks, (positions() + 2 * tile_margin) / word_bits + 1);
  }

  __device__ void look_up() {
    u32 mine = 0;
    u32 at = 0;
    u32 end = 0;
    const bool taken = lookups_.take(mine);
    const auto position = static_cast<int>(mine / max_pam_places);
    if (taken) {
      const u32* start =
          table_.starts + table_.slot_of(static_cast<int>(mine % max_pam_places), table_.word_at(codes_, position));
      at = __ldg(start);
      end = __ldg(start + 1);
    }
    for (; any_lane(at < end); ++at) {
      checks_.offer(at < end, {position, at});
      if (checks_.full()) check();
    }
  }

  __device__ void check() {
    entry_check mine{};
    if (!checks_.take(mine)) return;
    const seed piece = table_.seeds[__ldg(table_.entries + mine.entry)];
    if (table_.window_matches(codes_, mine.position, piece))
      job_.candidates.mark(piece.query, table_.anchors(piece, origin_ + mine.position));
  }

  warp_queue<u32> lookups_;
  warp_queue<entry_check> checks_;
  code_block* codes_;
  const seed_view& table_;
  const scan_job& job_;
  i64 origin_;
};

template <class Text>
__global__ void __launch_bounds__(most_seed_warps* warp_lanes)
    seed_kernel(Text text, const scan_job job, const __grid_constant__ seed_view table, const word_filter filter) {
  extern __shared__ uint4 seed_memory[];  // NOLINT(modernize-avoid-c-arrays): the filter, then a tile for each warp
  for (unsigned i = threadIdx.x; i < filter.size / 4U; i += blockDim.x)
    seed_memory[i] = reinterpret_cast<const uint4*>(filter.words)[i];
  __syncthreads();
  seed_tile& own = reinterpret_cast<seed_tile*>(seed_memory + filter.size / 4)[threadIdx.x / warp_lanes];
  for (i64 tile = blockIdx.x + i64{threadIdx.x / warp_lanes} * gridDim.x; tile < job.segments.count;
       tile += thread_count() / warp_lanes) {
    warp_lookups work(own, table, job, job.segments.origin + tile * job.segments.length - tile_margin);
    work.load(text);
    work.scan(filter, reinterpret_cast<const u32*>(seed_memory));
  }
}

template <class Text>
void scan_for_seeds(const Text& text, scan_job job, const seed_view& table, const word_filter& filter,
                    cudaStream_t stream) {
  if (job.ends.empty()) return;
  const i64 origin = search::aligned_down(text, job.ends.begin, quad_symbols);
  const i64 filter_bytes = i64{4} * filter.size;
  const i64 warps = detail::lesser<i64>(most_seed_warps, (shared_capacity() - filter_bytes) / i64{sizeof(seed_tile)});
  const block_shape block(warps * warp_lanes, filter_bytes + warps * i64{sizeof(seed_tile)});
  const i64 resident = detail::resident_blocks(seed_kernel<Text>, block);
  // Thousands of queries leave room for only a short stretch of text a round, and each warp is to have its share.
  const i64 tiles = resident * warps * divide_up(job.ends.end - origin, resident * warps * most_tile_positions);
  const i64 length = round_up(divide_up(job.ends.end - origin, tiles), word_bits);
  job.segments = {origin, length, divide_up(job.ends.end - origin, length)};
  const i64 blocks = detail::lesser(job.segments.count, resident);
  detail::launch(seed_kernel<Text>, static_cast<unsigned>(blocks), block, stream, text, job, table, filter);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
