// Writes hits as SAM: each pattern is a read, and each record a reference.
#pragma once

#include <warpsift/detail/base/spool.hpp>
#include <warpsift/io/detail/hit_text.hpp>
#include <warpsift/io/named_patterns.hpp>
#include <warpsift/io/output_file.hpp>
#include <warpsift/io/tsv_row.hpp>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace warpsift::io {

inline constexpr std::size_t max_sam_references = std::size_t{1} << 25;

/// A sink for hits with a traceback. SAM names every reference and its length first, so nothing is written before
/// `finish`; rows beyond 64 MiB wait in a temporary file. The output and the patterns must outlive it.
class sam_writer {
 public:
  sam_writer(output_file& to, const named_patterns& patterns, search_options options)
      : to_(to), patterns_(patterns), options_(std::move(options)), seen_(patterns.names.size()) {
    if (patterns.patterns.alphabet() != alphabet::dna) throw invalid_argument("SAM holds only DNA");
  }

  /// Call it for each record. Throws `format_error` for an id that SAM cannot hold.
  void add_reference(std::string_view id, std::uint64_t length) {
    if (length == 0) return;
    if (id.empty() || id.front() == '*' || id.front() == '=')
      throw format_error("SAM cannot hold the record id '" + std::string(id) + "'");
    if (hashes_.size() == max_sam_references) {
      throw format_error("SAM output is limited to " + std::to_string(max_sam_references) + " records; use TSV or BED");
    }
    hashes_.push_back(std::hash<std::string_view>()(id));
    const std::array<std::uint64_t, 2> sizes{id.size(), length};
    references_.write(sizes.data(), sizes.size());
    references_.write(id.data(), id.size());
  }

  /// A pattern's first hit is its primary alignment. The read shows the PAM as the text has it.
  void operator()(const stream_hit<char>& found) {
    constexpr unsigned reverse = 16;
    constexpr unsigned secondary = 256;
    const bool minus = found.strand == strand::minus;
    const std::size_t pam = options_.pam.size();
    const std::string& region = detail::region_of(found, region_);
    std::string read = detail::with_pam(
        patterns_.patterns[found.pattern],
        region.substr(options_.pam_side == pam_side::five_prime ? 0 : region.size() - pam, pam), options_.pam_side);
    for (char& letter : read) letter = "NACMGRSVTWYHKDBN"[bases_of(letter)];
    runs_.assign(found.cigar.begin(), found.cigar.end());
    if (minus) {
      detail::reverse_complement(read);
      std::reverse(runs_.begin(), runs_.end());
    }
    std::string name = patterns_.names.at(found.pattern).substr(0, 254);
    std::replace_if(name.begin(), name.end(), [](char byte) { return byte < '!' || byte > '~' || byte == '@'; }, '_');
    row_.text(name).number((minus ? reverse : 0) | (seen_[found.pattern] ? secondary : 0)).text(found.record_name);
    row_.number(found.start + 1).number(255).cigar({runs_.data(), runs_.size()}).text("*").number(0).number(0);
    row_.text(read).text("*").text("NM:i:" + std::to_string(found.cost)).write_to(rows_);
    seen_[found.pattern] = true;
  }

  /// Throws `format_error` if two records have one id.
  void finish() {
    std::sort(hashes_.begin(), hashes_.end());
    std::set<std::string> suspects;
    for_each_reference([&](const std::string& id, std::uint64_t /*length*/) {
      const auto [first, last] = std::equal_range(hashes_.begin(), hashes_.end(), std::hash<std::string_view>()(id));
      if (last - first > 1 && !suspects.insert(id).second)
        throw format_error("SAM cannot hold two records with the id '" + id + "'");
    });
    to_.write("@HD\tVN:1.6\tSO:coordinate\n");
    for_each_reference([&](const std::string& id, std::uint64_t length) {
      row_.text("@SQ").text("SN:" + id).text("LN:" + std::to_string(length)).write_to(to_);
    });
    rows_.waiting.rewind();
    for (std::string piece; rows_.bytes > 0; rows_.bytes -= piece.size()) {
      piece.resize(std::min<std::uint64_t>(rows_.bytes, 1 << 20));
      rows_.waiting.read(piece.data(), piece.size());
      to_.write(piece);
    }
  }

 private:
  static constexpr std::size_t memory_limit = std::size_t{64} << 20;

  struct waiting_rows {
    warpsift::detail::spool waiting{memory_limit};
    std::uint64_t bytes = 0;

    void write(std::string_view row) {
      waiting.write(row.data(), row.size());
      bytes += row.size();
    }
  };

  template <class Each>
  void for_each_reference(const Each& each) {
    references_.rewind();
    std::string id;
    for (std::size_t i = 0; i < hashes_.size(); ++i) {
      std::array<std::uint64_t, 2> sizes{};
      references_.read(sizes.data(), sizes.size());
      id.resize(sizes[0]);
      references_.read(id.data(), id.size());
      each(id, sizes[1]);
    }
  }

  output_file& to_;
  const named_patterns& patterns_;
  search_options options_;
  std::vector<bool> seen_;
  std::vector<std::size_t> hashes_;
  warpsift::detail::spool references_{memory_limit};
  waiting_rows rows_;
  tsv_row row_;
  std::string region_;
  std::vector<cigar_run> runs_;
};

}  // namespace warpsift::io
