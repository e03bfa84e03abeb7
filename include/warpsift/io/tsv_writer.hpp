// Writes hits as tab-separated rows.
#pragma once

#include <warpsift/alphabet.hpp>
#include <warpsift/hit.hpp>
#include <warpsift/io/tsv_row.hpp>

#include <string>
#include <vector>

namespace warpsift::io {

/// Writes a header, then a row for each hit it is called with:
/// `pat_id text_id cost strand start end match_region cigar`.
class tsv_writer {
 public:
  tsv_writer(output_file& to, std::vector<std::string> pattern_names) : to_(to), names_(std::move(pattern_names)) {
    to_.write("pat_id\ttext_id\tcost\tstrand\tstart\tend\tmatch_region\tcigar\n");
  }

  void operator()(const stream_hit<char>& found) {
    const bool minus = found.strand == strand::minus;
    region_.assign(found.text.data(), found.text.size());
    if (minus) {
      std::reverse(region_.begin(), region_.end());
      for (char& letter : region_) letter = complement(letter);
    }
    row_.text(names_.at(found.pattern)).text(found.record_name).number(static_cast<std::uint64_t>(found.cost));
    row_.text(minus ? "-" : "+").number(found.start).number(found.end).text(region_).text(to_string(found.cigar));
    row_.write_to(to_);
  }

 private:
  output_file& to_;
  std::vector<std::string> names_;
  tsv_row row_;
  std::string region_;
};

}  // namespace warpsift::io
