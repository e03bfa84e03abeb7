// Big integers on the host.
#pragma once

#include <warpsift/detail/base/pages.hpp>
#include <warpsift/detail/base/parallel.hpp>
#include <warpsift/detail/bigint/host_crew.hpp>
#include <warpsift/detail/bigint/multiply.hpp>

#include <array>
#include <vector>

namespace warpsift::detail::bigint {

inline constexpr i64 host_piece = i64{1} << 15;

/// Returns the carry out.
template <class Source, class Output>
bool add_range(const Source source, interval range, bool carry, const word_view<Output> out) {
  const auto next = [&](addends words) {
    const u64 sum = words.sum() + (carry ? 1 : 0);
    carry =
        (static_cast<int>(words.generates()) | (static_cast<int>(words.propagates()) & static_cast<int>(carry))) != 0;
    return sum;
  };
  i64 word = range.begin;
  for (const i64 end = detail::lesser(range.end, detail::lesser(source.plain_words(), out.direct_words())); word < end;
       ++word) {
    out.direct()[word] = next(source.plain(word));
  }
  for (; word < range.end; ++word) out.set(word, next(source(word)));
  return carry;
}

template <class Policy>
class host_runner {
 public:
  explicit host_runner(const Policy& policy) : policy_(policy) {}

  u64* allocate(i64 words) { return memory_.reserve(words); }

  template <class Work>
  void for_each(i64 count, const Work& work) const {
    detail::for_each_piece(policy_, count, 2048, [&](i64 /*piece*/, interval range) {
      const Work own = work;  // a copy, which no store can alias
      for (i64 i = range.begin; i < range.end; ++i) own(i);
    });
  }

  void transform(const transform_pass& pass) const {
    detail::for_each_piece(policy_, pass.tiles(), 2, [&](i64 /*piece*/, interval range) {
      const transform_pass own = pass;
      std::array<u64, padded_tile_size> tile;  // NOLINT(*-member-init)
      for (i64 index = range.begin; index < range.end; ++index) own.run(index, tile.data(), host_crew{active_simd()});
    });
  }

  /// A carry into a piece reaches only up to its first word that does not propagate. That head is written last, once
  /// the carries are known, so each word is read once and written once however far a carry runs.
  template <class Source, class Output>
  // NOLINTNEXTLINE(modernize-use-nodiscard): a product has no carry
  bool add(i64 words, const Source& source, bool carry, const word_view<Output>& out) const {
    if (!runs_on_all_cores<Policy> || words <= host_piece) return bigint::add_range(source, {0, words}, carry, out);
    struct head {
      i64 end;
      u64 last_sum;
      bool carry;  ///< out of the piece, and later into it
    };
    std::vector<head> heads(static_cast<std::size_t>(divide_up(words, host_piece)));
    detail::for_each_piece(policy_, words, host_piece, [&](i64 piece, interval range) {
      i64 word = range.begin;
      for (const i64 end = detail::lesser(range.end, source.plain_words());
           word < end && source.plain(word).propagates();)
        ++word;
      while (word < range.end && source(word).propagates()) ++word;
      const addends last = word < range.end ? source(word) : addends{};
      heads[static_cast<std::size_t>(piece)] = {
          word, last.sum(), bigint::add_range(source, {word + 1, range.end}, last.generates(), out)};
    });
    for (std::size_t piece = 0; piece < heads.size(); ++piece) {
      const bool stops = heads[piece].end < interval::piece(static_cast<i64>(piece), host_piece, words).end;
      const bool own = std::exchange(heads[piece].carry, carry);
      carry = stops ? own : carry;
    }
    detail::for_each_piece(policy_, words, host_piece, [&](i64 piece, interval range) {
      const head its = heads[static_cast<std::size_t>(piece)];
      const word_view<Output> to = out;
      for (i64 word = range.begin; word < its.end; ++word) to.set(word, its.carry ? 0 : ~u64{0});
      if (its.end < range.end) to.set(its.end, its.last_sum + (its.carry ? 1 : 0));
    });
    return carry;
  }

 private:
  Policy policy_;
  word_buffer memory_;
};

template <class Policy, class Source, class Output, class Carry>
void add_into(on_host /*place*/, const Policy& policy, const Source& source, const word_view<Output>& out,
              const Carry& carry_out) {
  const bool subtracts = source.flip != 0;
  detail::store(carry_out, 0, host_runner<Policy>(policy).add(out.words(), source, subtracts, out) != subtracts);
}

template <class Policy, class A, class B, class Output>
void compare_into(on_host /*place*/, const Policy& policy, const word_view<A>& a, const word_view<B>& b,
                  const Output& out) {
  const i64 words = detail::greater(a.words(), b.words());
  std::atomic<i64> highest{-1};
  const auto search_down = [&](interval from_top) {
    for (i64 word = words - 1 - from_top.begin; word >= words - from_top.end && highest < word;) {
      for (const i64 stop = detail::greater(words - from_top.end, word - 255); word >= stop; --word) {
        if (a[word] == b[word]) continue;
        for (i64 known = highest; known < word && !highest.compare_exchange_weak(known, word);) {
        }
        return;
      }
    }
  };
  search_down({0, detail::lesser<i64>(words, 256)});  // nearly every comparison ends here, before any thread starts
  if (highest < 0)
    detail::for_each_piece(policy, words, host_piece, [&](i64 /*piece*/, interval range) { search_down(range); });
  const int sign = highest >= 0 && a[highest] > b[highest] ? 1 : -1;
  detail::store(out, 0, highest < 0 ? 0 : sign);
}

/// Calls `write(Result*)` and returns what it wrote.
template <class Result, class Policy, class Write>
Result result_of(on_host /*place*/, const Policy& /*policy*/, const Write& write) {
  Result result{};
  write(&result);
  return result;
}

template <class Policy, class A, class B, class Output>
void multiply_into(on_host /*place*/, const Policy& policy, const word_view<A>& a, const word_view<B>& b,
                   const word_view<Output>& out) {
  host_runner<Policy> runner(policy);
  bigint::multiply(runner, a, b, out);
}

template <class Policy, class Source, class Output, class Carries>
void add_batch(on_host /*place*/, const Policy& policy, i64 count, const Source& source, const word_view<Output>& out,
               const Carries& carries) {
  detail::for_each_piece(policy, count, divide_up(host_piece, out.words()), [&](i64 /*piece*/, interval range) {
    for (i64 i = range.begin; i < range.end; ++i)
      detail::store(carries, i, bigint::add_range(source.nth(i), {0, out.words()}, false, out.nth(i)));
  });
}

template <class Policy, class A, class B, class Output>
void multiply_batch(on_host /*place*/, const Policy& policy, i64 count, const word_view<A>& a, const word_view<B>& b,
                    const word_view<Output>& out) {
  detail::for_each_piece(policy, count, divide_up(4 * host_piece, a.words() * a.words()),
                         [&](i64 /*piece*/, interval range) {
                           std::vector<column> columns(static_cast<std::size_t>(out.words()));
                           for (i64 i = range.begin; i < range.end; ++i) {
                             const make_column<word_view<A>, word_view<B>> work{a.nth(i), b.nth(i), columns.data()};
                             for (i64 place = 0; place < out.words(); ++place) work(place);
                             bigint::add_range(overlapping_words<column_values>{{columns.data()}, out.words()},
                                               {0, out.words()}, false, out.nth(i));
                           }
                         });
}

}  // namespace warpsift::detail::bigint
