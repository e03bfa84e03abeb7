// The resolve stage on the device: a thread for each candidate cell, and an unordered list of sites out.
#pragma once

#include <warpsift/detail/base/warp_queue.cuh>
#include <warpsift/detail/search/core/resolve.hpp>
#include <warpsift/detail/search/device/candidates.cuh>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

inline constexpr int resolve_threads = 128;

/// What a search leaves in device memory beside its hits.
struct search_state {
  u64 found;  ///< every hit, also those for which there was no room
  u32 bad_offsets;
};

enum class resolve_pass : u8 {
  hits,  ///< list the hits, and note which cells are flat and which have an open site
  open,  ///< decide the open sites, looking back over flat cells a word of the bitmap at a time
};

struct resolve_job {
  text_layout layout;
  query_set set;
  candidate_cells candidates;
  u32 queries;
  u32* flat;  ///< each of these holds a bitmap for each query, as the candidates do
  u32* open;
  bool seeks_lowest;  ///< this round only finds each record's lowest cost
  int* lowest;        ///< for each record; null unless the report is `best`
  site* sites;
  i64 capacity;
  search_state* state;
  u64* memory;  ///< a workspace for each thread of the grid
  resolve_pass pass;
};

/// Takes one thread's hits. Counts and lowest costs are gathered in the thread, so that a text full of hits does not
/// queue up on one address.
class site_writer {
 public:
  __device__ explicit site_writer(const resolve_job& job) : job_(job) {}

  __device__ void operator()(i64 record, const site& found) {
    if (job_.seeks_lowest) {
      if (record != record_ || found.cost < cost_) atomicMin(job_.lowest + record, found.cost);
      cost_ = record == record_ ? min(cost_, found.cost) : found.cost;
      record_ = record;
    } else if (job_.lowest == nullptr || job_.lowest[record] == found.cost) {
      append(found);
    }
  }

  __device__ void finish() const {
    if (unlisted_ != 0) atomic_add(&job_.state->found, unlisted_);
  }

 private:
  __device__ void append(const site& found) {
    if (full_) {
      ++unlisted_;
      return;
    }
    const auto slot = static_cast<i64>(atomic_add(&job_.state->found, 1));
    full_ = slot >= job_.capacity;
    if (!full_) job_.sites[slot] = found;
  }

  const resolve_job& job_;
  u64 unlisted_ = 0;
  i64 record_ = -1;
  int cost_ = 0;
  bool full_ = false;
};

/// `word` counts through the bitmaps of all the job's queries.
template <class Text>
__device__ void resolve_cell(const Text& text, const resolve_job& job, i64 word, int bit, site_writer& writer) {
  const i64 bitmap = word / job.candidates.grid.words();
  const i64 cell = (word - bitmap * job.candidates.grid.words()) * 32 + bit;
  const u32 query = job.candidates.first_query + static_cast<u32>(bitmap);
  const workspace memory{job.memory + thread_rank(), thread_count()};
  const resolved_range result =
      search::resolve(text, job.layout, job.set, query, job.candidates.grid.anchors({cell, cell + 1}), memory,
                      [&](i64 record, const site& found) {
                        if (job.pass != resolve_pass::open) writer(record, found);
                      });
  if (job.pass == resolve_pass::hits && !job.set.every_end) {
    if (result.flat) atomicOr(job.flat + word, 1U << bit);
    if (result.open.exists()) atomicOr(job.open + word, 1U << bit);
  } else if (job.pass == resolve_pass::open) {
    const interval flat = run_beside(job.flat + bitmap * job.candidates.grid.words(), job.candidates.grid.cells(), cell,
                                     job.set.queries[query].backward);
    if (search::entered_downwards(text, job.layout, job.set, result.open, job.candidates.grid.anchors(flat), memory)) {
      writer(result.open.record, result.open.place);
    }
  }
}

template <class Text>
__global__ void __launch_bounds__(resolve_threads, 5)
    resolve_kernel(Text text, const __grid_constant__ resolve_job job) {
  __shared__ ::cuda::std::array<warp_queue<i64>::storage, resolve_threads / warp_lanes> storage;
  if (job.state->bad_offsets != 0) return;
  warp_queue<i64> cells(storage[threadIdx.x / warp_lanes]);
  bit_walker walker(job.candidates, job.pass == resolve_pass::open ? job.open : job.candidates.bitmaps);
  site_writer writer(job);
  while (true) {
    while (!cells.full() && walker.offer_to(cells)) {
    }
    if (cells.empty()) break;
    i64 cell = 0;
    if (cells.take(cell)) search::resolve_cell(text, job, cell / 32, static_cast<int>(cell % 32), writer);
  }
  writer.finish();
}

/// Runs one pass on at most `threads` threads, for which `job.memory` has room.
template <class Text>
void resolve_cells(const Text& text, resolve_job job, resolve_pass pass, i64 threads, cudaStream_t stream) {
  const i64 words = job.candidates.grid.words() * job.queries;
  job.pass = pass;
  const unsigned blocks = detail::blocks_for(resolve_kernel<Text>, resolve_threads,
                                             divide_up(detail::lesser(words * warp_lanes, threads), resolve_threads));
  detail::launch(resolve_kernel<Text>, blocks, resolve_threads, stream, text, job);
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
