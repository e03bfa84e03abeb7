// warpsift count: how often each byte occurs.
#include <warpsift/io/byte_reader.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <memory>
#include <numeric>
#include <sstream>

#include "byte_counter.hpp"
#include "commands.hpp"

namespace cli {
namespace {

using byte_totals = std::array<std::uint64_t, 256>;

byte_totals count_files(const job& settings) {
  const counter_choice counter = choose_counter(settings);
  byte_totals totals{};
  std::vector<std::uint32_t> counts(256);
  progress_bar bar(settings.stored_bytes(), false);
  for (const std::string& path : settings.files) {
    warpsift::io::read_bytes(path, counter.batch_bytes, [&](std::string_view bytes) {
      bar.advance(bytes.size());
      counter.count(bytes, {0, static_cast<std::int64_t>(bytes.size())}, counts);
      for (std::size_t byte = 0; byte < 256; ++byte) totals[byte] += counts[byte];
    });
  }
  return totals;
}

/// A double quote is escaped too, since readers of tables take it for the start of a quoted field.
std::string symbol_of(std::size_t byte) {
  if (byte == ' ') return "space";
  if (byte == '\t' || byte == '\n' || byte == '\r') return {'\\', "tn??r"[byte - '\t']};
  if (byte > ' ' && byte <= '~' && byte != '"') return {static_cast<char>(byte)};
  return {'\\', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
}

std::string as_table(const byte_totals& totals) {
  std::ostringstream out;
  out << "byte\tsymbol\tcount\n";
  for (std::size_t byte = 0; byte < 256; ++byte) {
    if (totals[byte] != 0) out << byte << '\t' << symbol_of(byte) << '\t' << totals[byte] << '\n';
  }
  return out.str();
}

std::string as_bars(const byte_totals& totals, int columns) {
  const std::uint64_t most = *std::max_element(totals.begin(), totals.end());
  const auto all = static_cast<double>(std::accumulate(totals.begin(), totals.end(), std::uint64_t{0}));
  const auto digits = static_cast<int>(std::to_string(most).size());
  const double longest = std::max(1, columns - digits - 16);
  std::ostringstream out;
  out << std::fixed << std::setprecision(2);
  for (std::size_t byte = 0; byte < 256; ++byte) {
    if (totals[byte] == 0) continue;
    const auto count = static_cast<double>(totals[byte]);
    const auto length = static_cast<std::size_t>(std::max(1.0, longest * count / static_cast<double>(most)));
    out << std::setw(5) << symbol_of(byte) << ' ' << std::setw(digits) << totals[byte] << ' ' << std::setw(6)
        << 100 * count / all << "% " << std::string(length, '#') << '\n';
  }
  return out.str();
}

}  // namespace

void add_count(CLI::App& app) {
  const auto settings = std::make_shared<job>();
  CLI::App& count = *app.add_subcommand("count", "Count how often each byte occurs");
  add_job_options(count, *settings, "Any files, counted together and as they are stored");
  count.footer(
      "Draws bars on a terminal. Otherwise prints a header and a tab-separated row for each byte that occurs:\nbyte "
      "symbol count.");
  count.callback([settings] {
    settings->run([&](warpsift::io::output_file& output) {
      const byte_totals totals = count_files(*settings);
      output.write(output.is_terminal() ? as_bars(totals, output.columns()) : as_table(totals));
    });
  });
}

}  // namespace cli
