// Sinks for a `search_stream<char>` that write a row for each hit. The output and the patterns must outlive them.
#pragma once

#include <warpsift/io/detail/hit_text.hpp>
#include <warpsift/io/named_patterns.hpp>
#include <warpsift/io/output_file.hpp>
#include <warpsift/io/tsv_row.hpp>

#include <string>

namespace warpsift::io {

/// A header, then `pat_id text_id cost strand start end match_region cigar`. `numbered` adds the columns
/// `record pattern`, the numbers by which rows are ordered.
class tsv_writer {
 public:
  tsv_writer(output_file& to, const named_patterns& patterns, bool numbered = false)
      : to_(to), patterns_(patterns), numbered_(numbered) {
    to_.write("pat_id\ttext_id\tcost\tstrand\tstart\tend\tmatch_region\tcigar");
    to_.write(numbered ? "\trecord\tpattern\n" : "\n");
  }

  void operator()(const stream_hit<char>& found) {
    row_.text(patterns_.names.at(found.pattern)).text(found.record_name).number(static_cast<std::uint64_t>(found.cost));
    row_.text(detail::sign_of(found))
        .number(found.start)
        .number(found.end)
        .text(detail::region_of(found, region_))
        .cigar(found.cigar);
    if (numbered_) row_.number(found.record).number(found.pattern);
    row_.write_to(to_);
  }

 private:
  output_file& to_;
  const named_patterns& patterns_;
  bool numbered_;
  tsv_row row_;
  std::string region_;
};

/// BED6, with the cost as the score. A record without an id is called `.`.
class bed_writer {
 public:
  bed_writer(output_file& to, const named_patterns& patterns) : to_(to), patterns_(patterns) {}

  void operator()(const stream_hit<char>& found) {
    row_.text(found.record_name.empty() ? "." : found.record_name).number(found.start).number(found.end);
    row_.text(patterns_.names.at(found.pattern))
        .number(static_cast<std::uint64_t>(found.cost))
        .text(detail::sign_of(found));
    row_.write_to(to_);
  }

 private:
  output_file& to_;
  const named_patterns& patterns_;
  tsv_row row_;
};

/// The pattern above the text, for people to read. It needs hits with a traceback.
class alignment_writer {
 public:
  alignment_writer(output_file& to, const named_patterns& patterns, search_options options, bool coloured)
      : to_(to), patterns_(patterns), options_(std::move(options)), coloured_(coloured) {}

  void operator()(const stream_hit<char>& found) {
    const std::string pattern = detail::with_pam(patterns_.patterns[found.pattern], options_.pam, options_.pam_side);
    detail::region_of(found, region_);
    std::string above = "  pattern ";
    std::string marks = "          ";
    std::string below = "  text    ";
    std::size_t in_pattern = 0;
    std::size_t in_text = 0;
    for (const cigar_run run : found.cigar) {
      const auto next = [&](const std::string& letters, std::size_t& at, cigar_op gap) {
        if (run.op() == gap) return painted(std::string(run.length(), '-'), run.op());
        return painted(letters.substr(std::exchange(at, at + run.length()), run.length()), run.op());
      };
      above += next(pattern, in_pattern, cigar_op::deletion);
      marks.append(run.length(), run.op() == cigar_op::match ? '|' : ' ');
      below += next(region_, in_text, cigar_op::insertion);
    }
    std::string title = patterns_.names.at(found.pattern) + " in " + std::string(found.record_name) + " at ";
    title += std::to_string(found.start) + "-" + std::to_string(found.end) + " (" + static_cast<char>(found.strand) +
             "), cost " + std::to_string(found.cost);
    for (const std::string& line : {title, above, marks, below, std::string()}) row_.text(line).write_to(to_);
  }

 private:
  [[nodiscard]] std::string painted(const std::string& letters, cigar_op op) const {
    if (!coloured_ || op == cigar_op::match) return letters;
    return (op == cigar_op::mismatch ? "\x1b[1;31m" : "\x1b[1;34m") + letters + "\x1b[m";
  }

  output_file& to_;
  const named_patterns& patterns_;
  search_options options_;
  bool coloured_;
  tsv_row row_;
  std::string region_;
};

}  // namespace warpsift::io
