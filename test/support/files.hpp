// Temporary files, and the compressed forms of a text.
#pragma once

#include <doctest/doctest.h>
#include <zlib.h>
#include <zstd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace test {

class folder {
 public:
  folder() : path_((std::filesystem::temp_directory_path() / "warpsift-test-XXXXXX").string()) {
    REQUIRE(::mkdtemp(path_.data()) != nullptr);
  }

  ~folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  folder(const folder&) = delete;
  folder& operator=(const folder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] std::string file(const std::string& content, const std::string& name = "input") const {
    std::string path = path_ + "/" + name;
    std::ofstream(path, std::ios::binary) << content;
    return path;
  }

 private:
  std::string path_;
};

inline std::string content_of(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

/// One gzip member. As a BGZF block it holds its own size.
inline std::string gzipped(std::string text, bool bgzf_block = false) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  std::string extra("BC\2\0\0\0", 6);
  gz_header header{};
  header.extra = reinterpret_cast<Bytef*>(extra.data());
  header.extra_len = 6;
  if (bgzf_block) deflateSetHeader(&stream, &header);
  std::string packed(deflateBound(&stream, text.size()) + 32, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (bgzf_block) {
    packed[16] = static_cast<char>((packed.size() - 1) & 0xff);
    packed[17] = static_cast<char>((packed.size() - 1) >> 8);
  }
  return packed;
}

inline std::string bgzipped(const std::string& text, std::size_t block = 60'000) {
  std::string packed;
  for (std::size_t at = 0; at < text.size(); at += block) packed += gzipped(text.substr(at, block), true);
  return packed + gzipped("", true);
}

inline std::string zstd_packed(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

/// ASCII as UTF-16 with a byte-order mark.
inline std::string utf16(const std::string& text, bool big_endian = false) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : text) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

inline std::string replaced(const std::string& text, char old, const std::string& with) {
  std::string result;
  for (const char letter : text) result += letter == old ? with : std::string(1, letter);
  return result;
}

}  // namespace test
