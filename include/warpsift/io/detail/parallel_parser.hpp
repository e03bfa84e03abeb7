// Parses a sequence file in pieces side by side, and hands them over in order.
//
// One thread cuts the input and helpers parse the pieces, with the same parser that reads a whole file. From the first
// piece that does not parse alone, that parser takes over on the caller's thread. So records and messages are the same.
#pragma once

#include <warpsift/detail/base/thread_pool.hpp>
#include <warpsift/io/detail/cuts.hpp>
#include <warpsift/record_batch.hpp>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <type_traits>

namespace warpsift::io::detail {

template <class Handler, class = void>
inline constexpr bool takes_batches = false;
template <class Handler>
inline constexpr bool
    takes_batches<Handler, std::void_t<decltype(std::declval<Handler&>().append(record_batch<char>()))>> = true;

class parallel_parser {
 public:
  /// `input` stands at the first record. Pieces of a plain regular file are read by the helpers too.
  parallel_parser(file_source& file, line_cursor& input, sequence_format format, warpsift::detail::thread_pool& helpers)
      : file_(file),
        input_(input.bytes()),
        format_(format),
        helpers_(helpers),
        line_(input.line()),
        in_place_(input_.origin() == &file && file.size() >= 0),
        offset_(in_place_ ? file.position() - static_cast<off_t>(input_.pending(0).size()) : 0),
        piece_size_(
            static_cast<std::size_t>(in_place_ ? std::clamp<off_t>(file.size() / 64, 1 << 19, 4 << 20) : 2 << 20)),
        ring_(helpers.size() + 8),
        cutter_([this] { cut_all(); }) {}

  ~parallel_parser() {
    file_.cancel();
    change([&] { stopping_ = true; });
    cutter_.join();
    for (const piece& each : ring_) {
      if (each.parsed.valid()) each.parsed.wait();
    }
  }

  parallel_parser(const parallel_parser&) = delete;
  parallel_parser& operator=(const parallel_parser&) = delete;

  template <class Handler>
  void parse(Handler& handler) {
    for (const piece* each = current(); each != nullptr && each->usable; each = next()) {
      if constexpr (takes_batches<Handler>) {
        handler.append(each->records);
      } else {
        each->records.replay(handler);
      }
      line_ += each->lines;
    }
    parsing_ = false;
    const auto read_on = [this, each = current(), done = std::size_t{0}](char* to, std::size_t size) mutable {
      for (; each != nullptr && done == each->size; done = 0) each = next();
      return each == nullptr ? 0 : read(*each, done, to, size);
    };
    line_cursor rest(std::make_unique<buffered_source>(source_of(file_.name(), read_on)), line_);
    sequence_parser<Handler>(rest, handler).parse(format_);
  }

 private:
  struct piece {
    off_t offset = 0;
    std::size_t size = 0;
    std::vector<char> bytes;  ///< unless it is read in place
    cut_kind ending = cut_kind::clean;
    std::future<void> parsed;
    bool usable = false;
    record_batch<char> records;
    std::uint64_t lines = 0;
  };

  /// Gives up on a piece with so many records that they would take far more memory than its text.
  struct bounded_batch {
    record_batch<char>& records;

    void begin_record(std::string_view id) const {
      if (records.size() >= 256 << 10) throw format_error("too many records for one piece");
      records.begin_record(id);
    }

    void append(const char* first, const char* last) const { records.append(first, last); }
  };

  template <class Change>
  void change(const Change& step) {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      step();
    }
    changed_.notify_all();
  }

  /// The oldest piece, parsed; null after the last.
  const piece* current() {
    std::unique_lock<std::mutex> lock(mutex_);
    changed_.wait(lock, [&] { return taken_ < made_ || ended_; });
    if (taken_ == made_ && failure_) std::rethrow_exception(failure_);
    if (taken_ == made_) return nullptr;
    lock.unlock();
    piece& oldest = ring_[taken_ % ring_.size()];
    if (oldest.parsed.valid()) oldest.parsed.get();
    return &oldest;
  }

  const piece* next() {
    if (in_place_) file_.report(static_cast<off_t>(ring_[taken_ % ring_.size()].size));
    change([&] { ++taken_; });
    return current();
  }

  std::size_t read(const piece& from, std::size_t& done, char* to, std::size_t size) const {
    size = std::min(size, from.size - done);
    if (in_place_) {
      file_.read_at(from.offset + static_cast<off_t>(done), to, size);
    } else {
      std::memcpy(to, from.bytes.data() + done, size);
    }
    done += size;
    return size;
  }

  void parse_piece(piece& each) const {
    each.usable = false;
    if (!parsing_ || each.ending == cut_kind::blind) return;
    const auto read_piece = [&, done = std::size_t{0}](char* to, std::size_t size) mutable {
      return read(each, done, to, size);
    };
    line_cursor input(std::make_unique<buffered_source>(source_of(file_.name(), read_piece)), 0);
    each.records.clear();
    each.records.reserve(piece_size_);
    bounded_batch handler{each.records};
    sequence_parser<bounded_batch> parser(input, handler);
    try {
      parser.parse(format_);
    } catch (const format_error&) {
      return;
    }
    each.lines = input.line();
    each.usable = each.ending == cut_kind::clean || parser.ended_in_letters();
  }

  void cut_all() {
    std::exception_ptr failure;
    try {
      for (bool more = true; more;) {
        std::unique_lock<std::mutex> lock(mutex_);
        changed_.wait(lock, [&] { return made_ - taken_ < ring_.size() || stopping_; });
        if (stopping_) return;
        lock.unlock();
        piece& each = ring_[made_ % ring_.size()];
        more = in_place_ ? cut_in_place(each) : cut_from_stream(each);
        each.parsed = helpers_.submit([this, &each] { parse_piece(each); });
        change([&] { ++made_; });
      }
    } catch (...) {
      failure = std::current_exception();
    }
    change([&] {
      failure_ = failure;
      ended_ = true;
    });
  }

  /// Each of these two says whether more pieces follow.
  bool cut_in_place(piece& each) {
    const auto left = static_cast<std::size_t>(std::max<off_t>(0, file_.size() - offset_));
    const cut end =
        left <= piece_size_ ? cut{0, cut_kind::clean} : find_cut(piece_size_, format_, [&](std::size_t count) {
          carried_.resize(count);
          file_.read_at(offset_ + static_cast<off_t>(piece_size_ - count), carried_.data(), count);
          return std::string_view(carried_);
        });
    each.offset = offset_;
    each.size = std::min(left, piece_size_) - end.back;
    each.ending = end.kind;
    offset_ += static_cast<off_t>(each.size);
    return left > piece_size_;
  }

  bool cut_from_stream(piece& each) {
    constexpr std::size_t least_read = 16;
    each.bytes.resize(piece_size_);
    std::size_t size = carried_.copy(each.bytes.data(), carried_.size());
    std::size_t got = 1;
    for (; got != 0 && size + least_read <= piece_size_; size += got)
      got = input_.read(each.bytes.data() + size, piece_size_ - size);
    const std::string_view all(each.bytes.data(), size);
    const cut end = got == 0 ? cut{0, cut_kind::clean}
                             : find_cut(size, format_, [&](std::size_t count) { return all.substr(size - count); });
    each.size = size - end.back;
    each.ending = end.kind;
    carried_ = all.substr(each.size);
    return got != 0;
  }

  file_source& file_;
  buffered_source& input_;
  sequence_format format_;
  warpsift::detail::thread_pool& helpers_;
  std::uint64_t line_;
  bool in_place_;
  off_t offset_;
  std::size_t piece_size_;
  std::string carried_;
  std::vector<piece> ring_;
  std::atomic<bool> parsing_{true};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t made_ = 0;
  std::size_t taken_ = 0;
  bool ended_ = false;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::thread cutter_;
};

}  // namespace warpsift::io::detail
