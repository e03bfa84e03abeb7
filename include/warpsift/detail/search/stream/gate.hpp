// The last stage of a stream: holds hits back while text that is still to come may take them away.
#pragma once

#include <warpsift/detail/base/spool.hpp>
#include <warpsift/hit.hpp>

#include <functional>
#include <limits>
#include <set>
#include <string>
#include <vector>

namespace warpsift::detail::search {

/// A hit waits if only its record's best are wanted, or if it or an earlier one is in doubt.
template <class Symbol>
class hit_gate {
 public:
  using sink = std::function<void(const stream_hit<Symbol>&)>;

  hit_gate(sink to, bool best_only, std::size_t memory_limit)
      : sink_(std::move(to)), best_only_(best_only), waiting_(memory_limit) {}

  /// Hits come in order. A record's doubts are settled before a hit of a later record comes.
  void pass(const stream_hit<Symbol>& found, bool record_in_doubt) {
    if (found.record != record_) {
      release();
      record_ = found.record;
      lowest_ = std::numeric_limits<int>::max();
      while (!struck_.empty() && struck_.begin()->record < record_) struck_.erase(struck_.begin());
    }
    if (!best_only_ && !record_in_doubt) {
      release();
      deliver(found);
      return;
    }
    if (struck_.erase(found) != 0 || (best_only_ && found.cost > lowest_)) return;
    if (best_only_ && found.cost < lowest_ && !record_in_doubt) {
      if (!doubted_) forget();
      lowest_ = found.cost;
    }
    doubted_ = doubted_ || record_in_doubt;
    if (count_++ == 0) name_ = found.record_name;
    waiting_.write(static_cast<const hit*>(&found), 1);
    waiting_.write(found.text.data(), found.text.size());
    waiting_.write(found.cigar.data(), found.cigar.size());
  }

  /// Takes back a hit that was in doubt, whether or not it has come yet.
  void strike(const hit& doubted) { struck_.insert(doubted); }

  /// Delivers all that waits.
  void release() {
    if (best_only_ && doubted_) {
      for_each_waiting([&](const stream_hit<Symbol>& found) {
        if (struck_.count(found) == 0) lowest_ = detail::lesser(lowest_, found.cost);
      });
    }
    for_each_waiting([&](const stream_hit<Symbol>& found) {
      if (!best_only_ || found.cost == lowest_) deliver(found);
    });
    forget();
  }

 private:
  template <class Each>
  void for_each_waiting(const Each& each) {
    if (count_ != 0) waiting_.rewind();
    for (u64 i = 0; i < count_; ++i) {
      hit found{};
      waiting_.read(&found, 1);
      text_.resize(found.end - found.start);
      cigar_.resize(found.cigar_size);
      waiting_.read(text_.data(), text_.size());
      waiting_.read(cigar_.data(), cigar_.size());
      each({found, name_, {text_.data(), text_.size()}, {cigar_.data(), cigar_.size()}});
    }
  }

  void deliver(const stream_hit<Symbol>& found) {
    if (struck_.empty() || struck_.erase(found) == 0) sink_(found);
  }

  void forget() {
    waiting_.clear();
    count_ = 0;
    doubted_ = false;
  }

  sink sink_;
  bool best_only_;
  spool waiting_;
  u64 count_ = 0;
  u64 record_ = std::numeric_limits<u64>::max();
  int lowest_ = 0;        ///< of the hits that are certain
  bool doubted_ = false;  ///< some that wait are not
  std::string name_;
  std::set<hit> struck_;
  std::vector<Symbol> text_;
  std::vector<cigar_run> cigar_;
};

}  // namespace warpsift::detail::search
