// warpsift search: files -> search_stream -> TSV.
#include <warpsift/io/pattern_reader.hpp>
#include <warpsift/io/sequence_reader.hpp>
#include <warpsift/io/tsv_writer.hpp>
#include <warpsift/search_stream.hpp>

#include <thrust/system/omp/execution_policy.h>

#include <memory>
#include <stdexcept>

#include "commands.hpp"
#include "gpu.hpp"

namespace cli {
namespace {

struct search_command {
  job settings;
  std::vector<std::string> typed_patterns;
  std::string pattern_file;
  warpsift::alphabet letters = warpsift::alphabet::dna;
  bool ignore_case = false;
  warpsift::search_options options;

  [[nodiscard]] warpsift::io::named_patterns load_patterns() const {
    const auto alphabet =
        letters == warpsift::alphabet::text && ignore_case ? warpsift::alphabet::text_ignore_case : letters;
    if (typed_patterns.empty()) return warpsift::io::read_patterns(pattern_file, alphabet);
    warpsift::io::named_patterns named{warpsift::pattern_set(alphabet), typed_patterns};
    for (const std::string& pattern : typed_patterns) {
      try {
        named.patterns.add(pattern);
      } catch (const warpsift::invalid_argument& cause) {
        throw std::runtime_error("-p '" + shortened(pattern) + "': " + cause.what());
      }
    }
    return named;
  }

  static std::string shortened(const std::string& name) { return name.size() > 64 ? name.substr(0, 60) + "..." : name; }

  /// The library would refuse these too, but it knows no names.
  void check_lengths(const warpsift::io::named_patterns& named) const {
    for (std::size_t i = 0; i < named.names.size(); ++i) {
      if (named.patterns[i].size() > static_cast<std::size_t>(options.max_cost)) continue;
      throw std::runtime_error("-k " + std::to_string(options.max_cost) + " must be less than the length of pattern " +
                               shortened(named.names[i]) + ", which is " + std::to_string(named.patterns[i].size()));
    }
  }

  /// Both scans take time in proportion to the rows that they need to tell a match from chance.
  [[nodiscard]] time_per_byte cost(const warpsift::pattern_set& patterns) const {
    const bool both = letters == warpsift::alphabet::dna && options.strands == warpsift::strands::both;
    const double rows = static_cast<double>(patterns.size()) * (both ? 2 : 1) * (14 + 2.5 * options.max_cost);
    return {rows * 3e-12, rows * 2e-14};
  }

  [[nodiscard]] warpsift::search_stream<char> open_stream(const warpsift::pattern_set& patterns,
                                                          const warpsift::search_stream<char>::sink& sink) const {
    if (settings.takes_gpu(cost(patterns))) return gpu_search_stream(patterns, options, sink);
    if (settings.start_threads() == 1) return {thrust::seq, patterns, options, sink};
    return {thrust::omp::par, patterns, options, sink};
  }

  void run() const {
    if (typed_patterns.empty() && pattern_file.empty()) throw CLI::RequiredError("a pattern (-p or -f)");
    settings.run(
        [&](warpsift::io::output_file& output) {
          const warpsift::io::named_patterns named = load_patterns();
          check_lengths(named);
          warpsift::io::tsv_writer writer(output, named.names);
          warpsift::search_stream<char> stream = open_stream(named.patterns, std::ref(writer));
          for (const std::string& path : settings.files) warpsift::io::read_sequences(path, stream);
          stream.finish();
        },
        pattern_file);
  }
};

}  // namespace

void add_search(CLI::App& app) {
  using warpsift::report;
  const auto command = std::make_shared<search_command>();
  CLI::App& search = *app.add_subcommand("search", "Find every place where a pattern matches within k edits");
  CLI::Option* typed = search.add_option("-p,--pattern", command->typed_patterns, "A pattern; repeat for more")
                           ->type_name("SEQUENCE")
                           ->allow_extra_args(false);
  search.add_option("-f,--pattern-file", command->pattern_file, "Patterns as FASTA, or one a line")
      ->type_name("FILE")
      ->excludes(typed);
  add_number(search, "-k", command->options.max_cost, 0, static_cast<int>(warpsift::max_pattern_length) - 1,
             "The most edits a hit may have; less than each pattern's length")
      ->required();
  add_choice<report>(search, "--report", command->options.report,
                     {{"minima", report::minima}, {"all", report::all}, {"best", report::best}},
                     "minima: one hit a match; all: every end within k; best: each record's cheapest minima");
  add_choice<warpsift::strands>(search, "--strand", command->options.strands,
                                {{"both", warpsift::strands::both}, {"forward", warpsift::strands::forward}},
                                "Which strands of DNA to search");
  add_choice<warpsift::alphabet>(search, "--alphabet", command->letters,
                                 {{"dna", warpsift::alphabet::dna}, {"text", warpsift::alphabet::text}},
                                 "dna: IUPAC codes in either case; text: exact bytes, for proteins too");
  search.add_flag("-i,--ignore-case", command->ignore_case, "With --alphabet text, let A-Z match a-z");
  add_job_options(search, command->settings, "FASTA or FASTQ, plain, gzip or zstd");
  search.footer(
      "Prints a header and a tab-separated row a hit: pat_id text_id cost strand start end match_region cigar.\n"
      "Positions are 0-based, half-open, on the forward strand. Status is 0 on success and 2 on any error.\n\n"
      "Example: warpsift search -p GTGYCAGCMGCCGCGGTAA -k 2 genome.fa.gz");
  search.callback([command] { command->run(); });
}

}  // namespace cli
