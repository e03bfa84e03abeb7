// How a range divides into records.
#pragma once

namespace warpsift {

/// n + 1 ascending offsets, from 0 to the size of the range, where the policy can read them.
///
///     const warpsift::records reads(offsets.begin(), offsets.end());
template <class Iterator>
struct records {
  records(Iterator first_offset, Iterator last_offset) : first(first_offset), last(last_offset) {}

  Iterator first;
  Iterator last;
};

}  // namespace warpsift
