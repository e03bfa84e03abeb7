// Inflates gzip, and the blocks of BGZF side by side.
#pragma once

#include <warpsift/detail/base/thread_pool.hpp>
#include <warpsift/io/detail/source.hpp>

#include <zlib.h>

#include <deque>
#include <limits>
#include <new>

namespace warpsift::io::detail {

using warpsift::detail::thread_pool;

inline constexpr std::string_view gzip_magic = "\x1f\x8b";

/// BGZF closes with an empty block, without which a cut between two blocks would not show.
enum class bgzf_state : std::uint8_t { whole, unfinished, unchecked };

/// Any number of gzip members, which covers BGZF.
class gzip_source : public source {
 public:
  explicit gzip_source(std::unique_ptr<buffered_source> from, bgzf_state state = bgzf_state::whole)
      : source(from->name()), from_(std::move(from)), state_(state) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }

  ~gzip_source() override { inflateEnd(&stream_); }

  std::size_t read(char* to, std::size_t size) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(size, std::numeric_limits<uInt>::max()));
    stream_.next_out = reinterpret_cast<Bytef*>(to);
    stream_.avail_out = room;
    while (stream_.avail_out == room && (in_member_ || begin_member())) {
      const std::string_view input = from_->pending();
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
      stream_.avail_in = static_cast<uInt>(input.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      from_->take(input.size() - stream_.avail_in);
      if (status == Z_BUF_ERROR) refuse("the gzip data is cut short");
      if (status != Z_OK && status != Z_STREAM_END) {
        refuse(std::string("the gzip data is corrupt: ") + (stream_.msg != nullptr ? stream_.msg : zError(status)));
      }
      in_member_ = status == Z_OK;
      if (state_ != bgzf_state::unchecked)
        state_ = bgzf_ && stream_.total_out != 0 ? bgzf_state::unfinished : bgzf_state::whole;
    }
    return room - stream_.avail_out;
  }

 private:
  bool begin_member() {
    const std::string_view head = from_->pending(14);
    if (!starts_with(head, gzip_magic)) {
      check_end();
      return false;
    }
    constexpr int has_extra_field = 4;
    bgzf_ = head.size() >= 14 && (head[3] & has_extra_field) != 0 && head.substr(12, 2) == "BC";
    inflateReset(&stream_);
    in_member_ = true;
    return true;
  }

  /// Zeros may pad the file.
  void check_end() {
    for (std::string_view rest = from_->pending(); !rest.empty(); rest = from_->pending()) {
      if (rest.find_first_not_of('\0') != std::string_view::npos) refuse("other data follows the gzip data");
      from_->take(rest.size());
    }
    if (state_ == bgzf_state::unfinished) refuse("the BGZF data is cut short: its end-of-file block is missing");
  }

  std::unique_ptr<buffered_source> from_;
  bgzf_state state_;
  z_stream stream_{};
  bool in_member_ = false;
  bool bgzf_ = false;
};

/// Whatever follows the last whole block, damaged or plain gzip, is left to a `gzip_source`.
class bgzf_source : public source {
 public:
  bgzf_source(std::unique_ptr<buffered_source> from, thread_pool& helpers)
      : source(from->name()), from_(std::move(from)), helpers_(helpers) {}

  /// Zero unless a whole block comes next.
  static std::size_t block_size(buffered_source& from) {
    using namespace std::string_view_literals;
    const std::string_view head = from.pending(18);
    if (head.size() < 18 || !starts_with(head, "\x1f\x8b\x08\x04") || head.substr(10, 6) != "\6\0BC\2\0"sv) return 0;
    const std::size_t size =
        1 + static_cast<unsigned char>(head[16]) + std::size_t{256} * static_cast<unsigned char>(head[17]);
    return size >= 26 && from.pending(size).size() >= size ? size : 0;
  }

  std::size_t read(char* to, std::size_t size) override {
    while (unread_.empty()) {
      while (!rest_ && jobs_.size() < 2 * helpers_.size()) submit_blocks();
      if (jobs_.empty()) return rest_->read(to, size);
      jobs_.front().done.get();
      current_ = std::move(jobs_.front().bytes);
      jobs_.pop_front();
      unread_ = *current_;
    }
    const std::size_t count = unread_.copy(to, size);
    unread_.remove_prefix(count);
    return count;
  }

 private:
  static constexpr std::size_t job_blocks = 16;
  static constexpr std::size_t most_in_block = 65536;

  struct job {
    std::shared_ptr<std::string> bytes;  ///< the blocks, and once it is done their content
    std::future<void> done;
  };

  void submit_blocks() {
    auto bytes = std::make_shared<std::string>();
    for (std::size_t count = 0; count < job_blocks && !rest_; ++count) {
      if (const std::size_t size = block_size(*from_)) {
        *bytes += from_->pending().substr(0, size);
        from_->take(size);
        unfinished_ =
            bytes->find_first_not_of('\0', bytes->size() - 4) != std::string::npos;  // the size of its content
      } else {
        rest_ =
            std::make_unique<gzip_source>(std::move(from_), unfinished_ ? bgzf_state::unfinished : bgzf_state::whole);
      }
    }
    jobs_.push_back({bytes, helpers_.submit([bytes, name = name()] {
                       gzip_source blocks(std::make_unique<buffered_source>(memory_source(name, *bytes)),
                                          bgzf_state::unchecked);
                       std::string content(job_blocks * most_in_block + 16, '\0');
                       std::size_t size = 0;
                       while (const std::size_t got = blocks.read(content.data() + size, content.size() - size)) {
                         size += got;
                         if (size > job_blocks * most_in_block)
                           blocks.refuse("the BGZF data is corrupt: a block is too large");
                       }
                       content.resize(size);
                       *bytes = std::move(content);
                     })});
  }

  std::unique_ptr<buffered_source> from_;
  thread_pool& helpers_;
  std::deque<job> jobs_;
  std::shared_ptr<std::string> current_;
  std::string_view unread_;
  std::unique_ptr<gzip_source> rest_;
  bool unfinished_ = false;
};

}  // namespace warpsift::io::detail
