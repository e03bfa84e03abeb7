// Sorts the seeds' words into their table on the device.
#pragma once

#include <warpsift/detail/base/scratch.cuh>
#include <warpsift/detail/base/transfer.cuh>
#include <warpsift/detail/search/device/seeds.cuh>
#include <warpsift/detail/search/plan/seed_table.hpp>

#include <cub/device/device_scan.cuh>

#include <vector>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

struct seed_sort {
  const u32* slots;
  const u32* bounds;  ///< of each seed's slots
  i64 seeds;
  int length;
  u32* starts;
  u32* entries;
  word_filter filter;
};

/// A warp a seed. The first pass counts each slot's entries; the second, after a prefix sum, places them.
template <class = void>
__global__ void sort_seeds_kernel(const seed_sort job, bool counted) {
  for (i64 seed = thread_rank() / warp_lanes; seed < job.seeds; seed += thread_count() / warp_lanes) {
    for (u32 at = job.bounds[seed] + threadIdx.x % warp_lanes; at < job.bounds[seed + 1]; at += warp_lanes) {
      const u32 slot = job.slots[at];
      if (counted) {
        job.entries[atomicAdd(job.starts + slot + 1, 1)] = static_cast<u32>(seed);
      } else {
        atomicAdd(job.starts + slot + 1, 1);
        job.filter.add(slot, job.length);
      }
    }
  }
}

class device_seed_index {
 public:
  device_seed_index() = default;

  /// Takes the table's words.
  template <class Policy>
  device_seed_index(const Policy& policy, seed_table& table, lifetime life) : view(table.view) {
    cudaStream_t stream = detail::stream_of(policy);
    const i64 slot_count = table.slot_count();
    seed_sort job{nullptr,
                  nullptr,
                  static_cast<i64>(table.seeds.size()),
                  view.length,
                  nullptr,
                  nullptr,
                  word_filter::for_device(table.entry_count() >> 2 * (view.length - filter_letters))};
    seed* seeds = nullptr;
    memory_ = detail::carve_scratch(policy, life, [&](carver& from) {
      seeds = from.take<seed>(job.seeds);
      job.starts = from.take<u32>(slot_count + 1);
      job.entries = from.take<u32>(table.entry_count());
      job.filter.words = from.take<u32>(job.filter.size);
    });
    u32* slots = nullptr;
    u32* bounds = nullptr;
    std::size_t cub_bytes = 0;
    u8* cub_memory = nullptr;
    const auto add_up = [&] {  // only asks for its bytes while it has none
      check(cub::DeviceScan::ExclusiveSum(cub_memory, cub_bytes, job.starts + 1, static_cast<int>(slot_count), stream),
            "sorting seeds");
    };
    add_up();
    const scratch unsorted = detail::carve_scratch(policy, lifetime::call, [&](carver& from) {
      job.slots = slots = from.take<u32>(table.entry_count());
      job.bounds = bounds = from.take<u32>(job.seeds + 1);
      cub_memory = from.take<u8>(static_cast<i64>(cub_bytes));
    });
    std::vector<u32> all_bounds{0};
    for (const seed_words& list : table.words) {
      const u32 before = all_bounds.back();
      detail::upload(slots + before, list.slots.data(), static_cast<i64>(list.slots.size()), stream);
      for (std::size_t i = 1; i < list.bounds.size(); ++i) all_bounds.push_back(before + list.bounds[i]);
    }
    table.words.clear();
    detail::copy_async(bounds, all_bounds.data(), job.seeds + 1, stream);
    detail::copy_async(seeds, table.seeds.data(), job.seeds, stream);
    detail::fill_bytes_async(job.starts, 0, slot_count + 1, stream);
    detail::fill_bytes_async(job.filter.words, 0, job.filter.size, stream);
    const unsigned blocks = grid_for(job.seeds * warp_lanes, scan_threads);
    detail::launch(sort_seeds_kernel<>, blocks, scan_threads, stream, job, false);
    add_up();
    detail::launch(sort_seeds_kernel<>, blocks, scan_threads, stream, job, true);
    synchronize(stream);  // a user's allocator may hand the unsorted words' memory to another stream
    view.seeds = seeds;
    view.starts = job.starts;
    view.entries = job.entries;
    filter = job.filter;
  }

  seed_view view{};
  word_filter filter{};

 private:
  scratch memory_;
};

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
