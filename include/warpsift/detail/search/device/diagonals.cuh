// The diagonal automaton on the device. A team of threads takes a block of the text, which overlaps the one before;
// each thread advances one word of the automaton, and meets its neighbours' words in shared memory.
#pragma once

#include <warpsift/detail/search/core/diagonals.hpp>
#include <warpsift/detail/search/device/scan_job.cuh>

namespace warpsift::detail::search {
WARPSIFT_DEVICE_ABI_BEGIN

/// `team_size` is a power of two, and no less than any probe's words.
template <class Text>
__global__ void __launch_bounds__(scan_threads)
    diagonal_kernel(Text text, const scan_job job, const probe* probes, int team_size) {
  constexpr int classes = max_probe_rows + 1;
  __shared__ ::cuda::std::array<u8, scan_threads> class_of_byte;
  __shared__ ::cuda::std::array<u64, classes * max_probe_rows> mismatches;
  __shared__ ::cuda::std::array<::cuda::std::array<u64, scan_threads>, 2> states;
  const probe piece = probes[blockIdx.y];
  const diagonal_layout layout(piece);
  const u8* rows = job.probe_rows + piece.first_row;

  // A DNA letter's class is its set of bases, and another byte's is the last row that accepts it.
  const auto byte = static_cast<u8>(threadIdx.x);
  int own_class = 0;
  for (int row = 0; row < piece.rows; ++row) own_class = job.rule.accepts(rows[row], byte) ? row + 1 : own_class;
  class_of_byte[byte] =
      static_cast<u8>(job.rule.letters == alphabet::dna ? bases_of(static_cast<char>(byte)) : own_class);
  __syncthreads();
  bool first_of_class = true;
  for (unsigned other = 0; other < byte; ++other)
    first_of_class = first_of_class && class_of_byte[other] != class_of_byte[byte];
  for (int word = 0; first_of_class && word < team_size; ++word) {
    mismatches[class_of_byte[byte] * team_size + word] = layout.mismatches(word, rows, job.rule, byte);
  }
  __syncthreads();

  const int word = static_cast<int>(threadIdx.x) % team_size;
  const i64 begin = job.segments.origin + thread_rank() / team_size * job.segments.length;
  const u64 accepting = layout.states_in(word, piece.rows);
  u64 state = layout.inactive;
  for (i64 at = begin - round_up(piece.rows + piece.max_cost, quad_symbols); at < begin + job.segments.length;
       at += quad_symbols) {
    const auto bytes = ::cuda::std::bit_cast<::cuda::std::array<u8, quad_symbols>>(search::quad_at(text, job.size, at));
    u64 accepted = 0;
#pragma unroll
    for (int i = 0; i < quad_symbols; ++i) {
      auto& shared = states[i % 2];
      shared[threadIdx.x] = state;
      if (team_size <= warp_lanes) {
        __syncwarp();
      } else {
        __syncthreads();
      }
      const u64 below = word == 0 ? 0 : shared[threadIdx.x - 1];
      const u64 above = word + 1 == team_size ? layout.inactive : shared[threadIdx.x + 1];
      state = layout.advance(below, state, above, mismatches[class_of_byte[bytes[i]] * team_size + word]);
      accepted |= accepting & ~state;
    }
    if (accepted != 0) job.candidates.mark(piece, {at, at + quad_symbols});
  }
}

/// Scans for the `count` probes at `job.probes`, none of which has more than `words` words.
template <class Text>
void scan_diagonals(const Text& text, scan_job job, i64 count, int words, cudaStream_t stream) {
  const auto team_size = static_cast<int>(::cuda::std::bit_ceil(static_cast<unsigned>(words)));
  job.segments = search::segments_for(text, job.ends, quad_symbols, count * team_size);
  for_each_grid(divide_up(job.segments.count * team_size, scan_threads), count, [&](dim3 grid, i64 first) {
    detail::launch(diagonal_kernel<Text>, grid, scan_threads, stream, text, job, job.probes + first, team_size);
  });
}

WARPSIFT_DEVICE_ABI_END
}  // namespace warpsift::detail::search
