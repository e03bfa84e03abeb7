// Checks record offsets, and shares records out evenly by their items.
#pragma once

#include <warpsift/detail/base/iterator.hpp>
#include <warpsift/records.hpp>

#include <vector>

namespace warpsift::detail {

inline constexpr const char* bad_offsets_message = "record offsets must ascend from 0 to the size of the range";

template <class Offsets>
i64 record_count(const records<Offsets>& offsets) {
  const i64 count = detail::checked_size(offsets.first, offsets.last);
  if (count == 0) throw invalid_argument(bad_offsets_message);
  return count - 1;
}

/// Whether offset `index` of `records + 1` is where it may be in a range of `size`.
template <class Offsets>
WARPSIFT_HOST_DEVICE bool offset_is_valid(const Offsets& offsets, i64 index, i64 records, i64 size) {
  const auto offset = static_cast<i64>(detail::element(offsets, index));
  if (index == records && offset != size) return false;
  return index == 0 ? offset == 0 : offset >= static_cast<i64>(detail::element(offsets, index - 1));
}

/// The part of a record that lies in one share.
struct record_part {
  i64 record;
  interval items;
  bool continued;   ///< the record began in an earlier share
  bool unfinished;  ///< it goes on in the next

  [[nodiscard]] WARPSIFT_HOST_DEVICE bool whole() const { return !continued && !unfinished; }
};

/// Records cut into shares of equal length, so that one long record among many short ones keeps every worker busy.
/// Whatever the offsets hold, each part lies inside its share.
template <class Offsets>
struct record_shares {
  Offsets offsets;
  i64 records;
  i64 size;
  i64 share_size;

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 shares() const { return detail::greater<i64>(1, divide_up(size, share_size)); }

  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 offset(i64 record) const {
    return static_cast<i64>(detail::element(offsets, record));
  }

  /// The records that begin in a share, and the one before if it reaches into it.
  [[nodiscard]] WARPSIFT_HOST_DEVICE interval records_in(i64 share) const {
    const interval items = interval::piece(share, share_size, size);
    const i64 first = first_from(items.begin);
    return {first > 0 && offset(first) > items.begin ? first - 1 : first,
            share + 1 == shares() ? records : first_from(items.end)};
  }

  [[nodiscard]] WARPSIFT_HOST_DEVICE record_part part(i64 share, i64 record) const {
    const interval items = interval::piece(share, share_size, size);
    const interval bounds{offset(record), offset(record + 1)};
    const i64 begin = detail::clamped(bounds.begin, items.begin, items.end);
    return {record,
            {begin, detail::clamped(bounds.end, begin, items.end)},
            bounds.begin<items.begin, bounds.end> items.end};
  }

 private:
  /// The first record that begins at `position` or later.
  [[nodiscard]] WARPSIFT_HOST_DEVICE i64 first_from(i64 position) const {
    interval left{0, records};
    while (!left.empty()) {
      const i64 middle = left.begin + left.size() / 2;
      left = offset(middle) < position ? interval{middle + 1, left.end} : interval{left.begin, middle};
    }
    return left.begin;
  }
};

/// Checks offsets in host memory.
template <class Offsets>
record_shares<Offsets> host_shares(const records<Offsets>& division, i64 size, i64 share_size) {
  const i64 count = detail::record_count(division);
  for (i64 i = 0; i <= count; ++i) {
    if (!detail::offset_is_valid(division.first, i, count, size)) throw invalid_argument(bad_offsets_message);
  }
  return {division.first, count, size, share_size};
}

template <class Offsets>
std::vector<i64> copy_of_offsets(const records<Offsets>& division, i64 size) {
  const auto checked = detail::host_shares(division, size, size + 1);
  std::vector<i64> offsets;
  offsets.reserve(static_cast<std::size_t>(checked.records) + 1);
  for (i64 i = 0; i <= checked.records; ++i) offsets.push_back(checked.offset(i));
  return offsets;
}

}  // namespace warpsift::detail
