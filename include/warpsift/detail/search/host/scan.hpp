// The scan stage on the host: says where each query's hits may be anchored.
#pragma once

#include <warpsift/detail/search/compile.hpp>
#include <warpsift/detail/search/host/sliced_loops.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

namespace warpsift::detail::search {

inline constexpr scan_costs host_scan_costs{1, 3, 500};

/// What the sliced loops need to know about a search's probes. Threads share it.
class sliced_probes {
 public:
  explicit sliced_probes(const compiled_search& search)
      : bits(search.letters == alphabet::dna ? base_bits : letter_bits), level(active_simd()) {
    std::array<int, 256> class_of_row{};
    class_of_row.fill(-1);
    for (const u8 row : search.probe_rows) {
      if (class_of_row[row] < 0) class_of_row[row] = class_for(search.letters, row);
      row_classes.push_back(static_cast<u8>(class_of_row[row]));
    }
    for (const probe& each : search.probes) {
      min_shift = std::min<i64>(min_shift, each.min_shift);
      max_shift = std::max<i64>(max_shift, each.max_shift);
      warm_blocks = std::max(warm_blocks, divide_up(each.rows + each.max_cost, block_symbols));
    }
  }

  [[nodiscard]] i64 lanes() const { return i64{8} * vector_bytes(level); }

  /// How many anchors one task takes: as many as a tile whose sliced form stays in a core's cache can serve.
  [[nodiscard]] i64 task_anchors() const { return (i64{256} << 10) - (max_shift - min_shift); }

  code_bits bits;
  simd_level level;
  std::vector<code_set> classes;
  std::vector<u8> row_classes;  ///< for each of `compiled_search::probe_rows`
  i64 min_shift = 0;
  i64 max_shift = 0;
  i64 warm_blocks = 0;

 private:
  int class_for(alphabet letters, u8 row) {
    code_set codes = 0;
    for (int byte = 0; byte < 256; ++byte) {
      if (row_accepts(letters, row, static_cast<u8>(byte))) codes |= code_set{1} << bits.code_of(byte);
    }
    const auto known = std::find(classes.begin(), classes.end(), codes) - classes.begin();
    if (static_cast<std::size_t>(known) == classes.size()) classes.push_back(codes);
    return static_cast<int>(known);
  }
};

/// Uninitialised words, aligned for any vector.
class word_buffer {
 public:
  u64* reserve(i64 words) {
    if (words > capacity_) {
      words_.reset(static_cast<u64*>(::operator new(static_cast<std::size_t>(words) * sizeof(u64), alignment)));
      capacity_ = words;
    }
    return words_.get();
  }

 private:
  static constexpr std::align_val_t alignment{64};
  struct release {
    void operator()(u64* words) const { ::operator delete(words, alignment); }
  };

  std::unique_ptr<u64, release> words_;
  i64 capacity_ = 0;
};

/// One thread's scanner. The text is sliced once a task, and all probes share that.
class host_scanner {
 public:
  host_scanner(const compiled_search& search, const sliced_probes& probes) : search_(search), probes_(probes) {}

  /// Calls `candidates(query, anchors)` with disjoint ranges that cover every hit anchored in `task`.
  template <class Text, class Candidates>
  void scan(const Text& text, i64 size, interval task, const Candidates& candidates) {
    const bool worth_scanning = !search_.probes.empty() && task.size() >= 2 * probes_.lanes();
    if (worth_scanning) slice(text, size, task);
    auto piece = search_.probes.begin();
    for (u32 query = 0; query < search_.query_count(); ++query) {
      if (!worth_scanning || search_.queries[query].unfiltered) {
        candidates(query, task);
        continue;
      }
      ranges_.clear();
      for (; piece != search_.probes.end() && piece->query == query; ++piece) run_probe(*piece, task);
      for (const interval range : merged_ranges()) candidates(query, range);
    }
  }

 private:
  template <class Text>
  void slice(const Text& text, i64 size, interval task) {
    const interval ends = interval{task.begin - probes_.max_shift, task.end - probes_.min_shift}.within({0, size});
    tile_ = {ends.begin, divide_up(ends.size(), probes_.lanes() * block_symbols), probes_.warm_blocks,
             static_cast<i64>(probes_.classes.size())};
    const i64 blocks = tile_.warm_blocks + probes_.lanes() * tile_.blocks;
    u64* planes = planes_.reserve(blocks * probes_.bits.count);
    search::extract_planes(text, size, tile_.origin - tile_.warm_blocks * block_symbols, blocks, probes_.bits,
                           probes_.level, planes);
    sliced_ = buffer_.reserve((tile_.warm_blocks + tile_.blocks) * tile_.classes * probes_.lanes());
    detail::run_simd<slice_tile>(probes_.level, planes, tile_, probes_.bits.count, probes_.classes.data(), sliced_);
  }

  void run_probe(const probe& piece, interval task) {
    marks_.clear();
    detail::run_simd<scan_tile>(probes_.level, sliced_, tile_, &piece, probes_.row_classes.data() + piece.first_row,
                                &marks_);
    for (const i64 mark : marks_) {
      const interval anchors = piece.anchors({mark, mark + scan_tile::mark_columns}).within(task);
      if (!anchors.empty()) ranges_.push_back(anchors);
    }
  }

  /// Joins ranges that overlap, or are so near that walking on is cheaper than warming up again.
  const std::vector<interval>& merged_ranges() {
    constexpr i64 near = 16;
    std::sort(ranges_.begin(), ranges_.end(), [](interval a, interval b) { return a.begin < b.begin; });
    std::size_t kept = 0;
    for (const interval range : ranges_) {
      if (kept > 0 && range.begin <= ranges_[kept - 1].end + near) {
        ranges_[kept - 1].end = std::max(ranges_[kept - 1].end, range.end);
      } else {
        ranges_[kept++] = range;
      }
    }
    ranges_.resize(kept);
    return ranges_;
  }

  const compiled_search& search_;
  const sliced_probes& probes_;
  tile_shape tile_{};
  word_buffer planes_;
  word_buffer buffer_;
  u64* sliced_ = nullptr;
  std::vector<i64> marks_;
  std::vector<interval> ranges_;
};

}  // namespace warpsift::detail::search
