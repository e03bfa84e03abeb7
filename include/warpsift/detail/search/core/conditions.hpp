// What an end within k needs besides to be a hit: its PAM, and few enough Ns.
#pragma once

#include <warpsift/detail/search/core/trace.hpp>

namespace warpsift::detail::search {

WARPSIFT_HOST_DEVICE constexpr bool is_n(u64 symbol) { return (symbol | 0x20) == 'n'; }

/// Compares with a margin, since a share such as 0.2 is not exact in binary.
WARPSIFT_HOST_DEVICE inline bool too_many_n(int count, int length, double max_fraction) {
  return count > max_fraction * length + 1e-9;
}

template <class Text>
WARPSIFT_HOST_DEVICE bool pam_follows(const strand_view<Text>& strand, const query_set& set, i64 end) {
  if (end + set.pam_length > strand.size()) return false;
  const int first = strand.pattern().minus ? set.pam_length : 0;
  for (int i = 0; i < set.pam_length; ++i) {
    if ((set.pam[first + i] >> strand.class_at(end + i) & 1) == 0) return false;
  }
  return true;
}

struct ignore_steps {
  WARPSIFT_HOST_DEVICE void operator()(cigar_op /*op*/, int /*steps*/) const {}
};

/// Traces the hit only if its Ns leave the answer open.
template <class Text>
WARPSIFT_HOST_DEVICE __attribute__((noinline)) bool has_few_n(const strand_view<Text>& strand, const query_set& set,
                                                              i64 end, int cost, workspace memory) {
  const auto count_n = [&](int length) {
    int count = 0;
    for (i64 at = detail::greater<i64>(0, end - length); at < end + set.pam_length; ++at)
      count += is_n(strand.symbol_at(at)) ? 1 : 0;
    return count;
  };
  const int shortest = strand.pattern().length - cost;
  const int longest = strand.pattern().length + cost;
  if (!too_many_n(count_n(longest), shortest + set.pam_length, set.max_n_fraction)) return true;
  if (too_many_n(count_n(shortest), longest + set.pam_length, set.max_n_fraction)) return false;
  ignore_steps ignored;
  const int length = search::trace_steps(strand, set, end, cost, memory.from(set.column_words), ignored);
  return !too_many_n(count_n(length), length + set.pam_length, set.max_n_fraction);
}

template <class Text>
WARPSIFT_HOST_DEVICE bool meets_conditions([[maybe_unused]] const strand_view<Text>& strand,
                                           [[maybe_unused]] const query_set& set, [[maybe_unused]] i64 end,
                                           [[maybe_unused]] int cost, [[maybe_unused]] workspace memory) {
  if constexpr (sizeof(value_t<Text>) == 1) {
    return search::pam_follows(strand, set, end) &&
           (!set.limits_n() || search::has_few_n(strand, set, end, cost, memory));
  } else {
    return true;  // both are for DNA
  }
}

/// What a search under `text_ambiguity::match` has to know about a range of anchors.
enum class terrain : u8 {
  plain,      ///< only A, C, G, T and U within reach
  ambiguous,  ///< seeds may miss a hit here
  barren,     ///< deep in a run of N, where everything matches and every hit is dropped
};

/// `reach` is the most text that a hit covers.
template <class Text>
WARPSIFT_HOST_DEVICE terrain survey(const Text& text, i64 size, interval anchors, i64 reach, bool limits_n) {
  const interval around = interval{anchors.begin - reach, anchors.end + reach}.within({0, size});
  u8 other = 0;
  u8 not_n = 0;
  for (i64 at = around.begin; at < around.end; ++at) {
    const auto letter = static_cast<u8>(static_cast<u8>(detail::element(text, at)) | 0x20);
    other |= static_cast<u8>(static_cast<u8>(letter != 'a') & static_cast<u8>(letter != 'c') &
                             static_cast<u8>(letter != 'g') & static_cast<u8>((letter | 1) != 'u'));
    not_n |= static_cast<u8>(letter ^ 'n');
  }
  if (not_n == 0 && limits_n) return terrain::barren;
  return other == 0 ? terrain::plain : terrain::ambiguous;
}

}  // namespace warpsift::detail::search
