// The seed filter on the host.
#pragma once

#include <warpsift/detail/search/host/planes.hpp>
#include <warpsift/detail/search/plan/seed_table.hpp>

#include <array>
#include <vector>

namespace warpsift::detail::search {

/// A bit for each word that has entries. Unlike the table, it fits in a core's cache.
inline std::vector<u64> words_in_use(const seed_table& table) {
  std::vector<u64> bits(table.starts.size() / word_bits);
  for (std::size_t word = 0; word + 1 < table.starts.size(); ++word) {
    bits[word / word_bits] |= (table.starts[word] != table.starts[word + 1] ? u64{1} : 0) << word % word_bits;
  }
  return bits;
}

/// Calls `(*found)(query, anchors)` for each seed whose piece ends in `positions` and whose window matches. It works
/// in passes without branches, each of which fetches what the next one needs.
struct scan_seeds {
  static constexpr int blocks = 32;
  static constexpr int margin = seed_margin_blocks * block_symbols;

  template <int Bytes, class Text, class Found>
  WARPSIFT_ALWAYS_INLINE static void run(const Text* text, i64 size, interval positions, seed_view table,
                                         const u64* in_use, simd_level level, const Found* found) {
    tile codes;                                                           // NOLINT(*-member-init)
    std::array<lookup, std::size_t{blocks} * block_symbols + 1> lookups;  // NOLINT(*-member-init)
    std::vector<lookup> checks;
    for (i64 first = positions.begin; first < positions.end; first += i64{blocks} * block_symbols) {
      const auto count = static_cast<int>(detail::lesser<i64>(blocks, divide_up(positions.end - first, block_symbols)));
      encode(*text, size, first - margin, count, table, level, codes);
      const std::size_t used = look_up(codes, count, table, in_use, lookups.data());
      std::size_t entries = 0;
      for (std::size_t i = 0; i < used; ++i) {
        const u32* start = table.starts + lookups[i].value;
        entries += start[1] - start[0];
        __builtin_prefetch(table.entries + start[0]);
      }
      std::size_t kept = 0;
      const auto check_windows = [&] {
        for (std::size_t i = 0; i < kept; ++i) {
          const seed& piece = table.seed_of(checks[i].value);
          if (!table.window_matches(codes.data(), checks[i].position, piece)) continue;
          (*found)(piece.query, table.anchors(piece, first - margin + checks[i].position));
        }
        kept = 0;
      };
      checks.resize(detail::greater(checks.size(), detail::lesser<std::size_t>(entries, 4096) + 1));
      for (std::size_t i = 0; i < used; ++i) {
        for (u32 at = table.starts[lookups[i].value]; at < table.starts[lookups[i].value + 1]; ++at) {
          checks[kept] = {lookups[i].position, table.entries[at]};
          kept += table.pam_is_near(codes.data(), lookups[i].position, table.entries[at]) ? 1U : 0U;
          if (kept == checks.size()) check_windows();
        }
      }
      check_windows();
    }
  }

 private:
  static constexpr int tile_blocks = blocks + 2 * seed_margin_blocks + 1;
  using tile = std::array<code_block, tile_blocks>;

  struct lookup {
    int position;
    u32 value;  ///< a word, or later an entry
  };

  template <class Text>
  WARPSIFT_ALWAYS_INLINE static void encode(const Text& text, i64 size, i64 from, int count, const seed_view& table,
                                            simd_level level, tile& codes) {
    std::array<u64, std::size_t{tile_blocks} * base_bits.count> planes;  // NOLINT(*-member-init)
    const auto all = static_cast<std::size_t>(count + tile_blocks - blocks);
    search::extract_planes(text, size, from, static_cast<i64>(all), base_bits, level, planes.data());
    for (std::size_t i = 0; i < all; ++i)
      codes[i] = {{planes[i * base_bits.count], planes[i * base_bits.count + 1], 0, 0}};
    for (std::size_t i = 0; table.pam_length > 0 && i + 1 < all; ++i) {
      table.find_pams(&codes[i], 0);
      table.find_pams(&codes[i], 1);
    }
  }

  WARPSIFT_ALWAYS_INLINE static std::size_t look_up(const tile& codes, int count, const seed_view& table,
                                                    const u64* in_use, lookup* out) {
    constexpr int run = 32;
    std::size_t used = 0;
    for (int first = margin; first < margin + count * block_symbols; first += run) {
      const u64 low = bits_from(codes.data(), code_block::low, first + 1 - table.length);
      const u64 high = bits_from(codes.data(), code_block::high, first + 1 - table.length);
      std::array<u32, run> words;  // NOLINT(*-member-init)
      for (std::size_t i = 0; i < run; ++i) words[i] = table.word_of(low >> i, high >> i);
      WARPSIFT_HOST_UNROLL
      for (int i = 0; i < run; ++i) {
        const u32 word = words[static_cast<std::size_t>(i)];
        out[used] = {first + i, word};
        used += in_use[word / word_bits] >> word % word_bits & 1;
      }
    }
    return used;
  }
};

}  // namespace warpsift::detail::search
