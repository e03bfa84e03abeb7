// Named records in host memory.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace warpsift {

/// Records joined into one text. It is a handler for `io::read_sequences`, so it can hold a whole file.
///
///     warpsift::record_batch<> genome;
///     warpsift::io::read_sequences("genome.fa", genome);
///
/// Symbols that come before the first record belong to the last record of the batch before.
template <class Symbol = char>
class record_batch {
 public:
  void begin_record(std::string_view name = {}) {
    starts_.push_back(text_.size());
    name_starts_.push_back(names_.size());
    names_ += name;
  }

  template <class Iterator>
  void append(Iterator first, Iterator last) {
    text_.insert(text_.end(), first, last);
  }

  /// Keeps the memory.
  void clear() {
    text_.clear();
    starts_.clear();
    names_.clear();
    name_starts_.clear();
  }

  void reserve(std::size_t symbols) { text_.reserve(symbols); }

  /// The number of records that begin here.
  [[nodiscard]] std::size_t size() const noexcept { return starts_.size(); }
  [[nodiscard]] const std::vector<Symbol>& text() const noexcept { return text_; }

  /// Where a record begins in the text; for `size()`, where the text ends.
  [[nodiscard]] std::size_t start(std::size_t record) const { return record < size() ? starts_[record] : text_.size(); }

  [[nodiscard]] std::string_view name(std::size_t record) const { return names(record, record + 1); }

  /// The names of the records `first..last`, joined.
  [[nodiscard]] std::string_view names(std::size_t first, std::size_t last) const {
    const auto at = [&](std::size_t record) { return record < size() ? name_starts_[record] : names_.size(); };
    return {names_.data() + at(first), at(last) - at(first)};
  }

  /// Makes the calls that filled this batch on another handler.
  template <class Handler>
  void replay(Handler& handler) const {
    if (start(0) > 0) handler.append(text_.data(), text_.data() + start(0));
    for (std::size_t record = 0; record < size(); ++record) {
      handler.begin_record(name(record));
      handler.append(text_.data() + start(record), text_.data() + start(record + 1));
    }
  }

 private:
  std::vector<Symbol> text_;
  std::vector<std::size_t> starts_;
  std::string names_;
  std::vector<std::size_t> name_starts_;
};

}  // namespace warpsift
