// The results of a search.
#pragma once

#include <warpsift/detail/base/pages.hpp>

#include <cuda/std/span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace warpsift {

enum class strand : char { plus = '+', minus = '-' };

/// The steps of an alignment, numbered as in BAM.
enum class cigar_op : std::uint8_t {
  insertion = 1,  ///< I: a pattern symbol with no partner
  deletion = 2,   ///< D: a text symbol with no partner
  match = 7,      ///< =
  mismatch = 8,   ///< X
};

/// A run of equal steps, packed as in BAM.
struct cigar_run {
  std::uint32_t packed;

  [[nodiscard]] WARPSIFT_HOST_DEVICE std::uint32_t length() const { return packed >> 4; }
  [[nodiscard]] WARPSIFT_HOST_DEVICE cigar_op op() const { return static_cast<cigar_op>(packed & 15); }
  [[nodiscard]] WARPSIFT_HOST_DEVICE char letter() const { return "MIDNSHP=X"[packed & 15]; }

  friend bool operator==(cigar_run a, cigar_run b) { return a.packed == b.packed; }
  friend bool operator!=(cigar_run a, cigar_run b) { return !(a == b); }
};

/// An alignment in the pattern's direction.
using cigar_view = ::cuda::std::span<const cigar_run>;

/// The CIGAR as text, such as `12=1X6=`.
inline std::string to_string(cigar_view cigar) {
  std::string text;
  for (const cigar_run run : cigar) (text += std::to_string(run.length())) += run.letter();
  return text;
}

/// One place where a pattern matches. Positions count from the start of the record on the forward strand, and
/// `end` is exclusive.
struct hit {
  std::uint64_t record;
  std::uint64_t start;
  std::uint64_t end;
  std::uint64_t cigar_offset;  ///< where this hit's runs begin among all the runs of its result
  std::uint32_t cigar_size;
  std::uint32_t pattern;
  int cost;
  warpsift::strand strand;

  /// The order of every result: record, start, end, pattern, plus before minus.
  friend bool operator<(const hit& a, const hit& b) {
    return std::tie(a.record, a.start, a.end, a.pattern, a.strand) <
           std::tie(b.record, b.start, b.end, b.pattern, b.strand);
  }

  /// Compares place, pattern, strand and cost; not where the CIGAR is stored.
  friend bool operator==(const hit& a, const hit& b) { return !(a < b) && !(b < a) && a.cost == b.cost; }
  friend bool operator!=(const hit& a, const hit& b) { return !(a == b); }
};

namespace detail {

struct hit_arrays {
  frozen_array<hit> hits;
  frozen_array<cigar_run> runs;
};

}  // namespace detail

/// Hits in order, with their CIGARs, in host memory. Copies share it.
class hit_list {
 public:
  using value_type = hit;
  using const_iterator = const hit*;

  hit_list() = default;
  hit_list(std::vector<hit> hits, std::vector<cigar_run> runs) : hits_(std::move(hits)), runs_(std::move(runs)) {}
  explicit hit_list(detail::hit_arrays arrays) : hits_(std::move(arrays.hits)), runs_(std::move(arrays.runs)) {}

  [[nodiscard]] std::size_t size() const noexcept { return hits_.size(); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] const_iterator begin() const noexcept { return hits_.begin(); }
  [[nodiscard]] const_iterator end() const noexcept { return hits_.end(); }
  [[nodiscard]] const hit& operator[](std::size_t index) const { return begin()[index]; }

  /// The alignment of one of this list's hits; empty if the search had no traceback.
  [[nodiscard]] cigar_view cigar(const hit& of) const { return {runs_.begin() + of.cigar_offset, of.cigar_size}; }

  [[nodiscard]] std::string cigar_string(const hit& of) const { return warpsift::to_string(cigar(of)); }

  friend bool operator==(const hit_list& a, const hit_list& b) { return a.hits_ == b.hits_ && a.runs_ == b.runs_; }
  friend bool operator!=(const hit_list& a, const hit_list& b) { return !(a == b); }

 private:
  detail::frozen_array<hit> hits_;
  detail::frozen_array<cigar_run> runs_;
};

/// A hit as a stream hands it over. The views last until the sink returns.
template <class Symbol>
struct stream_hit : hit {
  std::string_view record_name;
  ::cuda::std::span<const Symbol> text;  ///< the symbols from `start` to `end`, as on the forward strand
  cigar_view cigar;
};

}  // namespace warpsift
