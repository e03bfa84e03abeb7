#include "line_matcher.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

namespace cli {

line_matcher::line_matcher(const job& settings, const std::string& pattern, int max_cost, bool ignore_case,
                           bool wants_matches)
    : map_(pattern, ignore_case),
      whole_(open_stream(settings, patterns_of(pattern, max_cost, ignore_case),
                         {max_cost, warpsift::report::all, warpsift::strands::forward, false},
                         [this](const warpsift::stream_hit<char>& hit) { note_line_of(hit.start); })),
      by_line_(open_stream(settings, patterns_of(pattern, max_cost, ignore_case),
                           {max_cost, wants_matches ? warpsift::report::all : warpsift::report::minima,
                            warpsift::strands::forward, wants_matches},
                           [this, wants_matches](const warpsift::stream_hit<char>& hit) {
                             candidate& line = candidates_[hit.record - lines_before_];
                             line.holds = true;
                             if (wants_matches) line.matches.push_back({{hit.start, hit.end}, hit.cost});
                           })) {}

warpsift::pattern_set line_matcher::patterns_of(const std::string& pattern, int max_cost, bool ignore_case) {
  if (pattern.find('\n') != std::string::npos)
    throw std::runtime_error("the pattern holds a line end, but a match never crosses one");
  const std::string_view symbols = map_.symbols_of(pattern, room_);
  if (!symbols.empty() && static_cast<std::size_t>(max_cost) >= symbols.size()) {
    throw std::runtime_error("-k " + std::to_string(max_cost) +
                             " must be less than the length of the pattern, which is " +
                             std::to_string(symbols.size()));
  }
  return {ignore_case ? warpsift::alphabet::text_ignore_case : warpsift::alphabet::text, symbols};
}

void line_matcher::note_line_of(std::size_t position) {
  if (!candidates_.empty() && position <= candidates_.back().symbols.end) return;
  if (symbols_[position] == '\n') return;
  candidates_.push_back({{symbols_.rfind('\n', position) + 1, symbols_.find('\n', position)}, false, {}});
}

const std::vector<matching_line>& line_matcher::find(std::string_view text) {
  symbols_ = map_.symbols_of(text, room_);
  lines_before_ += candidates_.size();
  candidates_.clear();
  whole_.append(symbols_.data(), symbols_.data() + symbols_.size());
  whole_.finish();
  for (const candidate& line : candidates_) {
    by_line_.begin_record();
    by_line_.append(symbols_.data() + line.symbols.begin, symbols_.data() + line.symbols.end);
  }
  by_line_.finish();

  lines_.clear();
  span reached{0, 0};  // the same place in symbols, then in bytes
  const auto in_bytes = [&](std::size_t symbol) {
    if (symbols_.size() == text.size()) return symbol;
    reached = {symbol, symbol_map::skip(text, reached.end, symbol - reached.begin)};
    return reached.end;
  };
  for (candidate& line : candidates_) {
    if (!line.holds) continue;
    const span bytes{in_bytes(line.symbols.begin), in_bytes(line.symbols.end)};
    lines_.push_back({bytes, apart(line.matches, text.substr(bytes.begin, bytes.end - bytes.begin))});
  }
  return lines_;
}

std::vector<span> line_matcher::apart(std::vector<match>& matches, std::string_view line) {
  std::sort(matches.begin(), matches.end(), [](const match& a, const match& b) {
    return std::tie(a.cost, a.symbols.begin, b.symbols.end) < std::tie(b.cost, b.symbols.begin, a.symbols.end);
  });
  std::map<std::size_t, std::size_t> begin_by_end;
  for (const match& each : matches) {
    const auto next = begin_by_end.upper_bound(each.symbols.begin);
    if (next == begin_by_end.end() || next->second >= each.symbols.end)
      begin_by_end[each.symbols.end] = each.symbols.begin;
  }
  std::vector<span> spans;
  std::size_t symbol = 0;
  for (const auto& [end, begin] : begin_by_end) {
    const std::size_t first = symbol_map::skip(line, spans.empty() ? 0 : spans.back().end, begin - symbol);
    spans.push_back({first, symbol_map::skip(line, first, end - begin)});
    symbol = end;
  }
  return spans;
}

}  // namespace cli
