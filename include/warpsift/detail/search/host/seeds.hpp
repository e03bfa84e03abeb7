// The seed filter on the host.
#pragma once

#include <warpsift/detail/search/host/planes.hpp>
#include <warpsift/detail/search/plan/seed_table.hpp>

#include <array>
#include <vector>

namespace warpsift::detail::search {

/// The seeds' words, sorted.
class seed_index {
 public:
  explicit seed_index(seed_table& table) : view_(table.view) {
    if (table.empty()) return;
    const auto slots = static_cast<std::size_t>(table.slot_count());
    starts_ = detail::large_vector<u32>(slots + 1);
    entries_ = detail::large_vector<u32>(static_cast<std::size_t>(table.entry_count()));
    in_use_.resize(slots / word_bits);
    for_each_entry(table, [&](u32 slot, u32 /*seed*/) {
      ++starts_[slot];
      in_use_[slot / word_bits] |= u64{1} << slot % word_bits;
    });
    for (std::size_t slot = 0; slot < slots; ++slot) starts_[slot + 1] += starts_[slot];
    for_each_entry(table, [&](u32 slot, u32 seed) { entries_[--starts_[slot]] = seed; });
    table.words.clear();
    view_.starts = starts_.data();
    view_.entries = entries_.data();
    view_.seeds = table.seeds.data();
  }

  seed_index(const seed_index&) = delete;
  seed_index& operator=(const seed_index&) = delete;

  [[nodiscard]] const seed_view& view() const { return view_; }

  /// A bit for each word that has entries. Unlike the table, it fits in a core's cache.
  [[nodiscard]] const u64* in_use() const { return in_use_.data(); }

 private:
  template <class Work>
  void for_each_entry(const seed_table& table, const Work& work) const {
    constexpr std::size_t ahead = 16;  // the table is far larger than a cache, and is hit at random
    for (const seed_words& list : table.words) {
      for (u32 i = 0; i + 1 < list.bounds.size(); ++i) {
        for (std::size_t at = list.bounds[i]; at < list.bounds[i + 1]; ++at) {
          __builtin_prefetch(&starts_[list.slots[std::min(at + ahead, list.slots.size() - 1)]], 1);
          work(list.slots[at], list.first_seed + i);
        }
      }
    }
  }

  seed_view view_;
  std::vector<u32> starts_;
  std::vector<u32> entries_;
  std::vector<u64> in_use_;
};

/// Calls `(*found)(query, anchors)` for each seed whose piece ends in `positions` and whose window matches. It works
/// in passes, each of which fetches what the next one needs.
struct scan_seeds {
  static constexpr int blocks = 32;
  static constexpr int margin = seed_margin_blocks * block_symbols;

  template <int Bytes, class Text, class Found>
  WARPSIFT_ALWAYS_INLINE static void run(const Text* text, i64 size, interval positions, seed_view table,
                                         const u64* in_use, simd_level level, const Found* found) {
    tile codes;                                                           // NOLINT(*-member-init)
    std::array<lookup, std::size_t{blocks} * block_symbols + 1> lookups;  // NOLINT(*-member-init)
    for (i64 first = positions.begin; first < positions.end; first += i64{blocks} * block_symbols) {
      const auto count = static_cast<int>(detail::lesser<i64>(blocks, divide_up(positions.end - first, block_symbols)));
      encode(*text, size, first - margin, count, table, level, codes);
      for (int place = 0; place < table.place_count; ++place) {
        const std::size_t used = look_up(codes, count, table, place, in_use, lookups.data());
        for (std::size_t i = 0; i < used; ++i) __builtin_prefetch(table.entries + table.starts[lookups[i].slot]);
        for (std::size_t i = 0; i < used; ++i) {
          const auto [position, slot] = lookups[i];
          for (u32 at = table.starts[slot]; at < table.starts[slot + 1]; ++at) {
            const seed& piece = table.seeds[table.entries[at]];
            if (table.window_matches(codes.data(), position, piece))
              (*found)(piece.query, table.anchors(piece, first - margin + position));
          }
        }
      }
    }
  }

 private:
  static constexpr int tile_blocks = blocks + 2 * seed_margin_blocks + 1;
  using tile = std::array<code_block, tile_blocks>;

  struct lookup {
    int position;
    u32 slot;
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

  WARPSIFT_ALWAYS_INLINE static std::size_t look_up(const tile& codes, int count, const seed_view& table, int place,
                                                    const u64* in_use, lookup* out) {
    constexpr int run = 32;
    std::size_t used = 0;
    for (int first = margin; first < margin + count * block_symbols; first += run) {
      const u64 low = bits_from(codes.data(), code_block::low, first + 1 - table.length);
      const u64 high = bits_from(codes.data(), code_block::high, first + 1 - table.length);
      const auto try_position = [&](int i) {
        const u32 slot = table.slot_of(place, table.word_of(low >> i, high >> i));
        out[used] = {first + i, slot};
        used += in_use[slot / word_bits] >> slot % word_bits & 1;
      };
      u32 wanted = table.with_pam(codes.data(), place, first);
      if (wanted == ~u32{0}) {
        WARPSIFT_UNROLL
        for (int i = 0; i < run; ++i) try_position(i);
      } else {
        for (; wanted != 0; wanted &= wanted - 1) try_position(__builtin_ctz(wanted));
      }
    }
    return used;
  }
};

}  // namespace warpsift::detail::search
