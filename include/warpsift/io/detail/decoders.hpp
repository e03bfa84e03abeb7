// Undoes compression and UTF-16, each known by the first bytes of the input.
#pragma once

#include <warpsift/io/detail/gzip.hpp>

#include <iconv.h>
#include <zstd.h>

#include <new>

namespace warpsift::io::detail {

class zstd_source : public source {
 public:
  explicit zstd_source(std::unique_ptr<buffered_source> from)
      : source(from->name()), from_(std::move(from)), stream_(ZSTD_createDStream()) {
    if (stream_ == nullptr) throw std::bad_alloc();
  }

  ~zstd_source() override { ZSTD_freeDStream(stream_); }

  std::size_t read(char* to, std::size_t size) override {
    ZSTD_outBuffer output{to, size, 0};
    while (output.pos == 0) {
      const std::string_view pending = from_->pending();
      if (pending.empty() && between_frames_) break;
      ZSTD_inBuffer input{pending.data(), pending.size(), 0};
      const std::size_t status = ZSTD_decompressStream(stream_, &output, &input);
      if (ZSTD_isError(status) != 0)
        refuse(std::string("cannot decompress the zstd data: ") + ZSTD_getErrorName(status));
      from_->take(input.pos);
      between_frames_ = status == 0;
      if (pending.empty() && output.pos == 0 && !between_frames_) refuse("the zstd data is cut short");
    }
    return output.pos;
  }

 private:
  std::unique_ptr<buffered_source> from_;
  ZSTD_DStream* stream_;
  bool between_frames_ = false;
};

/// Converts to UTF-8.
class utf16_source : public source {
 public:
  utf16_source(std::unique_ptr<buffered_source> from, const char* encoding)
      : source(from->name()), from_(std::move(from)), converter_(::iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw_system_error(name(), "convert from UTF-16");
  }

  ~utf16_source() override { ::iconv_close(converter_); }

  std::size_t read(char* to, std::size_t size) override {
    const std::string_view pending = from_->pending(4);  // a whole surrogate pair
    if (pending.empty()) return 0;
    char* input = const_cast<char*>(pending.data());
    std::size_t unread = pending.size();
    std::size_t room = size;
    ::iconv(converter_, &input, &unread, &to, &room);
    if (room == size) refuse("the UTF-16 text is cut short or corrupt");
    from_->take(pending.size() - unread);
    return size - room;
  }

 private:
  std::unique_ptr<buffered_source> from_;
  iconv_t converter_;
};

inline bool is_zstd(std::string_view head) {
  const bool skippable_frame = head.size() >= 4 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  return skippable_frame || starts_with(head, "\x28\xb5\x2f\xfd");
}

/// The input as UTF-8 or other 8-bit text. With `helpers`, they inflate the blocks of BGZF.
inline std::unique_ptr<buffered_source> decoded(std::unique_ptr<source> from, thread_pool* helpers = nullptr) {
  constexpr int max_layers = 4;  // a download may be compressed twice; an archive can be made to contain itself
  auto input = std::make_unique<buffered_source>(std::move(from));
  for (int layer = 0; layer < max_layers; ++layer) {
    const bool blocks = helpers != nullptr && bgzf_source::block_size(*input) != 0;
    const std::string_view head = input->pending(4);
    if (blocks) {
      from = std::make_unique<bgzf_source>(std::move(input), *helpers);
    } else if (starts_with(head, gzip_magic)) {
      from = std::make_unique<gzip_source>(std::move(input));
    } else if (is_zstd(head)) {
      from = std::make_unique<zstd_source>(std::move(input));
    } else if (starts_with(head, "\xff\xfe") || starts_with(head, "\xfe\xff")) {
      const char* encoding = head[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
      from = std::make_unique<utf16_source>(std::move(input), encoding);
    } else {
      break;
    }
    input = std::make_unique<buffered_source>(std::move(from));
  }
  return input;
}

}  // namespace warpsift::io::detail
