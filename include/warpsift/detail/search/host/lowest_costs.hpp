// What the threads of a search share to report only each record's best hits.
#pragma once

#include <warpsift/detail/base/config.hpp>

#include <atomic>
#include <vector>

namespace warpsift::detail::search {

/// For report `best`: the lowest cost seen so far in each record. Without records it lets every hit through.
class lowest_costs {
 public:
  lowest_costs(i64 records, int max_cost) : margins_(static_cast<std::size_t>(records)), max_cost_(max_cost) {}

  /// Notes a cost, and says whether it is the record's lowest so far.
  bool offer(i64 record, int cost) {
    if (margins_.empty()) return true;
    std::atomic<int>& margin = margins_[static_cast<std::size_t>(record)];
    int known = margin.load(std::memory_order_relaxed);
    while (known < max_cost_ - cost && !margin.compare_exchange_weak(known, max_cost_ - cost)) {
    }
    return known <= max_cost_ - cost;
  }

 private:
  std::vector<std::atomic<int>> margins_;  ///< k less the lowest cost, so that zero is the start
  int max_cost_;
};

}  // namespace warpsift::detail::search
