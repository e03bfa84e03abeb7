// The part of a stream's text that is in memory, with its records.
#pragma once

#include <warpsift/detail/search/stream/plateaus.hpp>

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

  [[nodiscard]] i64 size() const { return static_cast<i64>(symbols_.size()); }
  [[nodiscard]] bool has_record() const { return !begins_.empty(); }
  [[nodiscard]] i64 last_record_begin() const { return begins_.back(); }

  /// The memory that the records take beside their symbols.
  [[nodiscard]] std::size_t record_bytes() const { return names_.size() + 3 * sizeof(i64) * begins_.size(); }

  void begin_record(std::string_view name) {
    begins_.push_back(size());
    name_begins_.push_back(names_.size());
    names_ += name;
  }

  /// The buffer never holds more than `most` symbols. Reserving them touches no memory.
  template <class Iterator>
  void append(Iterator first, Iterator last, i64 most) {
    symbols_.reserve(static_cast<std::size_t>(detail::lesser(most, i64{1} << 28)));
    symbols_.insert(symbols_.end(), first, last);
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
    return {detail::unwrap_symbols(symbols_.data() + part.begin, part.size()), layout, first_record_ + first,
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
            {symbols_.data() + (begins_[i] + static_cast<i64>(found.start)), found.end - found.start},
            cigar};
  }

  /// Forgets all but the last record, and that record's symbols before `position`.
  void keep_from(i64 position) {
    symbols_.erase(symbols_.begin(), symbols_.begin() + position);
    names_.erase(0, name_begins_.back());
    first_record_ += begins_.size() - 1;
    begins_.assign(1, begins_.back() - position);
    name_begins_.assign(1, 0);
  }

  void clear() {
    first_record_ += begins_.size();
    symbols_.clear();
    begins_.clear();
    names_.clear();
    name_begins_.clear();
  }

 private:
  [[nodiscard]] i64 record_at(i64 position) const {
    return detail::count_at_most(begins_.data(), static_cast<i64>(begins_.size()), position) - 1;
  }

  std::vector<Symbol> symbols_;
  u64 first_record_ = 0;
  std::vector<i64> begins_;
  std::string names_;
  std::vector<std::size_t> name_begins_;
  std::vector<i64> offsets_;
};

}  // namespace warpsift::detail::search
