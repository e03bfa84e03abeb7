// warpsift composition: the bases of each record.
#include <warpsift/io/tsv_row.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "byte_counter.hpp"
#include "commands.hpp"

namespace cli {
namespace {

/// Gathers records into batches. The last record of a batch may go on in the next.
class composition_writer {
 public:
  composition_writer(counter_choice counter, warpsift::io::output_file& output)
      : counter_(std::move(counter)), output_(output) {
    output_.write("text_id\tlength\tA\tC\tG\tT\tN\tother\tgc\n");
  }

  void begin_record(std::string_view id) {
    constexpr std::size_t batch_records = 1024;
    if (ids_.size() == batch_records) flush(true);
    ids_.emplace_back(id);
    offsets_.push_back(static_cast<std::int64_t>(letters_.size()));
  }

  void append(const char* first, const char* last) {
    letters_.append(first, last);
    if (letters_.size() >= counter_.batch_bytes) flush(false);
  }

  void flush(bool record_ended) {
    offsets_.push_back(static_cast<std::int64_t>(letters_.size()));
    counts_.resize(256 * ids_.size());
    counter_.count(letters_, offsets_, counts_);
    for (std::size_t record = 0; record < ids_.size(); ++record) {
      const auto of = [&](std::size_t letter) {
        return counts_[256 * record + letter] + counts_[256 * record + (letter | 0x20)];
      };
      length_ += static_cast<std::uint64_t>(offsets_[record + 1] - offsets_[record]);
      for (std::size_t i = 0; i < bases_.size(); ++i) bases_[i] += of(static_cast<std::size_t>("ACGTN"[i]));
      bases_[3] += of('U');
      if (record_ended || record + 1 < ids_.size()) write_row(ids_[record]);
    }
    ids_.erase(ids_.begin(), ids_.end() - (record_ended ? 0 : 1));
    offsets_.assign(ids_.size(), 0);
    letters_.clear();
  }

 private:
  void write_row(const std::string& id) {
    const auto [a, c, g, t, n] = bases_;
    warpsift::io::tsv_row& row = row_.text(id).number(length_);
    for (const std::uint64_t count : {a, c, g, t, n, length_ - a - c - g - t - n}) row.number(count);
    if (a + c + g + t == 0) {
      row.text("NA");
    } else {
      std::array<char, 6> digits{};
      const double gc = static_cast<double>(c + g) / static_cast<double>(a + c + g + t);
      std::to_chars(digits.data(), digits.data() + digits.size(), gc, std::chars_format::fixed, 4);
      row.text({digits.data(), digits.size()});
    }
    row.write_to(output_);
    length_ = 0;
    bases_ = {};
  }

  counter_choice counter_;
  warpsift::io::output_file& output_;
  std::string letters_;
  std::vector<std::string> ids_;
  std::vector<std::int64_t> offsets_;
  std::vector<std::uint32_t> counts_;
  std::uint64_t length_ = 0;
  std::array<std::uint64_t, 5> bases_{};
  warpsift::io::tsv_row row_;
};

}  // namespace

void add_composition(CLI::App& app) {
  const auto settings = std::make_shared<job>();
  CLI::App& composition = *app.add_subcommand("composition", "Count the bases of each record");
  add_job_options(composition, *settings, "FASTA or FASTQ, plain, gzip or zstd");
  composition.footer(
      "Prints a header and a tab-separated row a record: text_id length A C G T N other gc.\n"
      "Case does not matter, and U counts as T. gc is (G + C) / (A + C + G + T), or NA where there are none.");
  composition.callback([settings] {
    settings->run([&](warpsift::io::output_file& output) {
      composition_writer writer(choose_counter(*settings), output);
      settings->read_sequences(writer, output);
      writer.flush(true);
    });
  });
}

}  // namespace cli
