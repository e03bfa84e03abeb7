// transform_triangle on the host.
#pragma once

#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/base/simd.hpp>
#include <warpsift/detail/triangle/core.hpp>

#include <array>
#include <cstring>

namespace warpsift::detail::triangles {

struct transform_line {
  template <int Bytes, class A, class B, class Operation>
  WARPSIFT_ALWAYS_INLINE static void run(const A* a, const B* b, i64 line, interval part, const Operation* operation) {
    part.begin = in_blocks(*a, *b, line, part, *operation);
    for (i64 at = part.begin; at < part.end; ++at) (*a)(line, at) = (*operation)((*a)(line, at), (*b)(line, at));
  }

 private:
  /// Returns where the blocks end.
  template <class A, class B, class Operation>
  WARPSIFT_ALWAYS_INLINE static i64 in_blocks(plain_lines<A> a, plain_lines<B> b, i64 line, interval part,
                                              const Operation& operation) {
    constexpr i64 block = 32;
    A* to = &a(line, 0);
    B* from = &b(line, 0);
    i64 at = part.begin;
    for (; at + block <= part.end; at += block) {
      detail::prefetch_ahead(to, at, block);
      detail::prefetch_ahead(from, at, block);
      std::array<A, block> results;  // apart from both, so that the compiler need not fear an overlap
      for (i64 i = 0; i < block; ++i) results[static_cast<std::size_t>(i)] = operation(to[at + i], from[at + i]);
      std::memcpy(to + at, results.data(), sizeof results);
    }
    return at;
  }

  template <class A, class B, class Operation>
  static i64 in_blocks(const mapped_lines<A>& /*a*/, const mapped_lines<B>& /*b*/, i64 /*line*/, interval part,
                       const Operation& /*operation*/) {
    return part.begin;
  }
};

/// A task is several short lines or a span of a long one.
template <class Policy, class A, class B, class Operation>
void transform(on_host /*place*/, const Policy& policy, const line_set& lines, const A& a, const B& b,
               const Operation& operation) {
  constexpr i64 task_items = i64{1} << 17;
  const i64 spans = divide_up(lines.length, task_items);
  const simd_level level = active_simd();
  detail::for_each_piece(
      policy, lines.count * spans, divide_up(task_items, lines.length), [&](i64 /*task*/, interval turns) {
        for (i64 turn = turns.begin; turn < turns.end; ++turn) {
          const i64 line = lines.in_turn(turn / spans);
          const interval part = lines.part_of(line).within(interval::piece(turn % spans, task_items, lines.length));
          detail::run_simd<transform_line>(level, &a, &b, line, part, &operation);
        }
      });
}

}  // namespace warpsift::detail::triangles
