// The part of a stream's text that is in memory, with its records.
#pragma once

#include <warpsift/detail/search/stream/plateaus.hpp>
#include <warpsift/record_batch.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpsift::detail::search {

/// Positions count from the first symbol in memory, so the first record may begin at a negative one.
template <class Symbol>
class stream_buffer {
 public:
  using element = std::remove_const_t<
      std::remove_pointer_t<decltype(detail::unwrap_symbols(static_cast<const Symbol*>(nullptr), 0))>>;

  [[nodiscard]] i64 size() const { return size_; }
  [[nodiscard]] bool has_record() const { return !begins_.empty(); }
  [[nodiscard]] i64 last_record_begin() const { return begins_.back(); }

  /// The memory that the records take beside their symbols.
  [[nodiscard]] std::size_t record_bytes() const { return names_.size() + 3 * sizeof(i64) * begins_.size(); }

  void begin_record(std::string_view name) {
    begins_.push_back(size());
    name_begins_.push_back(names_.size());
    names_ += name;
  }

  /// Begins the records `first..last` of a batch whose text will stand at `origin`.
  void begin_records(const record_batch<Symbol>& batch, std::size_t first, std::size_t last, i64 origin) {
    const std::size_t known = begins_.size();
    begins_.resize(known + last - first);
    name_begins_.resize(begins_.size());
    for (std::size_t i = first; i < last; ++i) {
      begins_[known + i - first] = origin + static_cast<i64>(batch.start(i));
      name_begins_[known + i - first] = names_.size() + batch.names(first, i).size();
    }
    names_ += batch.names(first, last);
  }

  /// Where the next `count` symbols go. The buffer never holds more than `most`; reserving them touches no memory.
  Symbol* extend(i64 count, i64 most) {
    if (size_ + count > capacity_) {
      capacity_ = detail::lesser(most, detail::greater(2 * (size_ + count), i64{1} << 26));
      word_buffer larger;
      auto* moved = reinterpret_cast<Symbol*>(larger.reserve(divide_up(capacity_ * i64{sizeof(Symbol)}, sizeof(u64))));
      std::copy_n(symbols_, size_, moved);
      pinned_.reset();
      memory_ = std::move(larger);
      symbols_ = moved;
    }
    return symbols_ + std::exchange(size_, size_ + count);
  }

  /// Pins the memory once, if it is well filled.
  template <class Pin>
  void pin(const Pin& with) {
    if (!pinned_ && size_ >= 4 << 20) pinned_ = with(symbols_, capacity_ * i64{sizeof(Symbol)});
  }

  /// `owned` with `margin` symbols of context on each side. It lasts until the next call.
  window<element> window_around(interval owned, i64 margin) {
    const interval part = interval{owned.begin - margin, owned.end + margin}.within({0, size()});
    const auto first = static_cast<std::size_t>(record_at(part.begin));
    offsets_.assign(1, 0);
    for (std::size_t i = first + 1; i < begins_.size() && begins_[i] < part.end; ++i) {
      offsets_.push_back(begins_[i] - part.begin);
    }
    offsets_.push_back(part.size());
    const text_layout layout{part.size(),
                             {owned.begin - part.begin, owned.end - part.begin},
                             offsets_.data(),
                             static_cast<i64>(offsets_.size()) - 1};
    return {detail::unwrap_symbols(symbols_ + part.begin, part.size()), layout, first_record_ + first,
            static_cast<u64>(part.begin - begins_[first])};
  }

  /// Where a record, by its number in the stream, lies.
  [[nodiscard]] interval bounds(u64 record) const {
    const std::size_t i = record - first_record_;
    return {begins_[i], i + 1 < begins_.size() ? begins_[i + 1] : size()};
  }

  [[nodiscard]] stream_hit<Symbol> with_text(const hit& found, cigar_view cigar) const {
    const std::size_t i = found.record - first_record_;
    const std::size_t name_end = i + 1 < begins_.size() ? name_begins_[i + 1] : names_.size();
    return {found,
            std::string_view(names_).substr(name_begins_[i], name_end - name_begins_[i]),
            {symbols_ + (begins_[i] + static_cast<i64>(found.start)), found.end - found.start},
            cigar};
  }

  /// Goes on from `full`: with its last record from `position` on, or with the next record if that one has ended.
  void follow(const stream_buffer& full, bool record_goes_on, i64 position, i64 most) {
    first_record_ = full.first_record_ + full.begins_.size() - (record_goes_on ? 1 : 0);
    size_ = 0;
    begins_.clear();
    names_.clear();
    name_begins_.clear();
    if (!record_goes_on) return;
    begin_record(std::string_view(full.names_).substr(full.name_begins_.back()));
    begins_.back() = full.begins_.back() - position;
    std::copy_n(full.symbols_ + position, full.size_ - position, extend(full.size_ - position, most));
  }

 private:
  [[nodiscard]] i64 record_at(i64 position) const {
    return detail::count_at_most(begins_.data(), static_cast<i64>(begins_.size()), position) - 1;
  }

  word_buffer memory_;
  std::shared_ptr<void> pinned_;
  Symbol* symbols_ = nullptr;
  i64 size_ = 0;
  i64 capacity_ = 0;
  u64 first_record_ = 0;
  std::vector<i64> begins_;
  std::string names_;
  std::vector<std::size_t> name_begins_;
  std::vector<i64> offsets_;
};

}  // namespace warpsift::detail::search
