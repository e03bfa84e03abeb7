// The host's engine for a probe at a time: the text is sliced once a task, and all probes share that.
#pragma once

#include <warpsift/detail/search/compile.hpp>
#include <warpsift/detail/search/host/sliced_loops.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace warpsift::detail::search {

/// What the sliced loops need to know about a search's probes. Threads share it.
class sliced_probes {
 public:
  explicit sliced_probes(const compiled_search& search)
      : bits(search.rule.letters == alphabet::dna && !search.rule.any_shared_base ? base_bits : letter_bits),
        level(active_simd()),
        shifts(shifts_of(search.scans.probes)) {
    std::array<int, 256> class_of_row{};
    class_of_row.fill(-1);
    for (const u8 row : search.scans.probe_rows) {
      if (class_of_row[row] < 0) class_of_row[row] = class_for(search.rule, row);
      row_classes.push_back(static_cast<u8>(class_of_row[row]));
    }
    for (const probe& each : search.scans.probes) {
      warm_blocks = std::max(warm_blocks, divide_up(each.rows + each.max_cost, block_symbols));
    }
  }

  /// Where the matches of hits anchored in `anchors` end.
  [[nodiscard]] interval ends_for(interval anchors, i64 size) const {
    return interval{anchors.begin - shifts.end, anchors.end - shifts.begin}.within({0, size});
  }

  [[nodiscard]] i64 lanes() const { return i64{8} * vector_bytes(level); }

  /// How many anchors one task takes: as many as a tile whose sliced form stays in a core's cache can serve.
  [[nodiscard]] i64 task_anchors() const { return (i64{256} << 10) - shifts.size(); }

  code_bits bits;
  simd_level level;
  interval shifts;
  std::vector<code_set> classes;
  std::vector<u8> row_classes;  ///< for each of `scan_plan::probe_rows`
  i64 warm_blocks = 0;

 private:
  int class_for(row_rule rule, u8 row) {
    code_set codes = 0;
    for (int byte = 0; byte < 256; ++byte) {
      if (rule.accepts(row, static_cast<u8>(byte))) codes |= code_set{1} << bits.code_of(byte);
    }
    const auto known = std::find(classes.begin(), classes.end(), codes) - classes.begin();
    if (static_cast<std::size_t>(known) == classes.size()) classes.push_back(codes);
    return static_cast<int>(known);
  }
};

class single_scanner {
 public:
  explicit single_scanner(const sliced_probes& probes) : probes_(probes) {}

  template <class Text>
  void slice(const Text& text, i64 size, interval ends) {
    tile_ = {ends.begin, divide_up(ends.size(), probes_.lanes() * block_symbols), probes_.warm_blocks,
             static_cast<i64>(probes_.classes.size())};
    const i64 blocks = tile_.warm_blocks + probes_.lanes() * tile_.blocks;
    u64* planes = planes_.reserve(blocks * probes_.bits.count);
    search::extract_planes(text, size, tile_.origin - tile_.warm_blocks * block_symbols, blocks, probes_.bits,
                           probes_.level, planes);
    sliced_ = buffer_.reserve((tile_.warm_blocks + tile_.blocks) * tile_.classes * probes_.lanes());
    detail::run_simd<slice_tile>(probes_.level, planes, tile_, probes_.bits.count, probes_.classes.data(), sliced_);
  }

  /// Calls `matched(piece, last_symbols)` for the probe's matches in what was sliced last.
  template <class Matched>
  void scan(const probe& piece, const Matched& matched) {
    marks_.clear();
    detail::run_simd<scan_tile>(probes_.level, sliced_, tile_, &piece, probes_.row_classes.data() + piece.first_row,
                                &marks_);
    for (const i64 mark : marks_) matched(piece, interval{mark, mark + scan_tile::mark_columns});
  }

 private:
  const sliced_probes& probes_;
  tile_shape tile_{};
  word_buffer planes_;
  word_buffer buffer_;
  u64* sliced_ = nullptr;
  std::vector<i64> marks_;
};

}  // namespace warpsift::detail::search
