// Histograms on the device: chooses a kernel by the size of the samples and the number of bins.
#pragma once

#include <warpsift/detail/histogram/kernels.cuh>

namespace warpsift::detail::histogram {
WARPSIFT_DEVICE_ABI_BEGIN

/// Enough blocks that none of them sees 2^32 samples.
inline i64 least_blocks(i64 size) { return (size >> 31) + 1; }

template <class Iterator, class Binner, class Counter>
void enqueue(const Iterator& first, i64 size, const Binner& binner, Counter* out, counting how, cudaStream_t stream) {
  constexpr i64 block_items = i64{2} * count_threads * packet_items<value_t<Iterator>>;
  const auto blocks = [&](auto kernel, block_shape block, i64 wanted, i64 slabs) {
    const i64 held = detail::blocks_for(kernel, block, wanted * slabs) / slabs;
    return static_cast<unsigned>(detail::greater(held, least_blocks(size)));
  };
  const i64 wanted = divide_up(size, block_items);
  constexpr bool of_bytes = sizeof(value_t<Iterator>) == 1;
  // One block clears the counters itself, and is done sooner than two launches would be.
  const bool alone = of_bytes && wanted <= 4 && binner.count <= count_threads;
  if (how == counting::replace && !alone) detail::fill_bytes_async(out, 0, binner.count, stream);
  if constexpr (of_bytes) {
    const auto kernel = count_bytes_kernel<Iterator, Binner, Counter>;
    detail::launch(kernel, alone ? 1 : blocks(kernel, count_threads, wanted, 1), count_threads, stream, first, size,
                   binner, out, alone && how == counting::replace);
  } else {
    constexpr i64 most_slabs = 6;  // reading the samples again is cheaper than atomics in global memory, up to here
    const i64 room = shared_capacity() / i64{sizeof(u32)};
    const i64 slabs = divide_up(binner.count, room);
    if (slabs > most_slabs || size < 4 * i64{binner.count}) {
      const auto kernel = count_in_place_kernel<Iterator, Binner, Counter>;
      detail::launch(kernel, blocks(kernel, count_threads, 2 * wanted, 1), count_threads, stream, first, size, binner,
                     out);
      return;
    }
    const i64 slab = divide_up(binner.count, slabs);
    int copy_bits = 0;
    while (copy_bits < 5 && slab << (copy_bits + 1) <= 8192) ++copy_bits;
    const auto kernel = count_slab_kernel<Iterator, Binner, Counter>;
    const block_shape block(count_threads, (slab << copy_bits) * i64{sizeof(u32)});
    const dim3 grid(blocks(kernel, block, detail::lesser(wanted, size / (4 * slab)), slabs),
                    static_cast<unsigned>(slabs));
    detail::launch(kernel, grid, block, stream, first, size, binner, out, static_cast<u32>(slab), copy_bits);
  }
}

/// Calls `work(counters, how)` with `size` contiguous unsigned counters: the caller's own if they are contiguous.
template <class Policy, class Output, class Work>
void with_counters(const Policy& policy, const Output& counts, i64 size, counting how, const Work& work) {
  if constexpr (std::is_pointer_v<Output>) {
    work(reinterpret_cast<std::make_unsigned_t<value_t<Output>>*>(counts), how);
  } else {
    const scratch memory = detail::allocate_scratch(policy, size * i64{sizeof(u64)}, lifetime::call);
    auto* gathered = reinterpret_cast<u64*>(memory.get());
    work(gathered, counting::replace);
    detail::launch(copy_counts_kernel<u64, Output>, grid_for(size, part_threads), part_threads,
                   detail::stream_of(policy), gathered, size, counts, how);
  }
  detail::finish_call(policy);
}

template <class Policy, class Iterator, class Binner, class Output>
void whole(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size, const Binner& binner,
           const Output& counts, counting how) {
  histogram::with_counters(policy, counts, binner.count, how, [&](auto* out, counting mode) {
    histogram::enqueue(first, size, binner, out, mode, detail::stream_of(policy));
  });
}

template <class Policy, class Iterator, class Offsets, class Binner, class Output>
void by_record(on_device /*place*/, const Policy& policy, const Iterator& first, i64 size,
               const records<Offsets>& division, const Binner& binner, const Output& counts, counting how) {
  const auto shares = detail::device_shares(policy, division, size,
                                            detail::greater(least_blocks(size), 2 * resident_threads() / part_threads));
  histogram::with_counters(policy, counts, shares.records * binner.count, how, [&](auto* out, counting mode) {
    cudaStream_t stream = detail::stream_of(policy);
    if (mode == counting::replace) detail::fill_bytes_async(out, 0, shares.records * binner.count, stream);
    detail::launch(
        count_records_kernel<Iterator, decltype(shares.offsets), Binner, std::remove_pointer_t<decltype(out)>>,
        static_cast<unsigned>(shares.shares()), part_threads, stream, first, shares, binner, out);
  });
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::histogram
