// warpsift search: files -> search_stream -> TSV.
#include <warpsift/io/pattern_reader.hpp>
#include <warpsift/io/tsv_writer.hpp>
#include <warpsift/search_stream.hpp>

#include <thrust/system/omp/execution_policy.h>

#include <cmath>
#include <future>
#include <memory>
#include <optional>
#include <stdexcept>

#include "commands.hpp"
#include "gpu.hpp"

namespace cli {
namespace {

using stream = warpsift::search_stream<char>;

/// Opens its stream when the first record comes, so that the readers are already at work while CUDA starts.
class late_stream {
 public:
  explicit late_stream(std::function<stream()> open) : open_(std::move(open)) {}

  stream& get() { return stream_ ? *stream_ : stream_.emplace(open_()); }

  void begin_record(std::string_view id) { get().begin_record(id); }
  void append(const char* first, const char* last) { get().append(first, last); }
  void append(const warpsift::record_batch<char>& batch) { get().append(batch); }

 private:
  std::function<stream()> open_;
  std::optional<stream> stream_;
};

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

  /// A scan takes time in proportion to the rows that it needs to tell a match from chance. Seeds cost a lookup, and
  /// a check for each chance match of a piece.
  [[nodiscard]] time_per_byte cost(const warpsift::pattern_set& patterns) const {
    const bool dna = letters == warpsift::alphabet::dna;
    const double queries =
        static_cast<double>(patterns.size()) * (dna && options.strands == warpsift::strands::both ? 2 : 1);
    const double rows = queries * (14 + 2.5 * options.max_cost);
    const double checks = queries * 3e-4 * std::pow(6.0, options.max_cost - 3) *
                          std::pow(0.5, std::min(30.0, static_cast<double>(patterns[0].size())) - 20);
    const double on_core = dna ? std::min(rows * 3e-12, 1.2e-9 + checks * 30e-9) : rows * 3e-12;
    return {on_core, 1 / 30e9 + on_core / 200};
  }

  /// CUDA starts while the patterns' tables are built.
  [[nodiscard]] stream open_stream(const warpsift::pattern_set& patterns, const stream::sink& sink) const {
    warpsift::stream_limits limits;
    limits.expected_size = static_cast<std::size_t>(settings.expected_bytes()) + 1;
    if (settings.wants_gpu(cost(patterns))) {
      const std::shared_future<std::string> problem = std::async(std::launch::async, gpu_problem);
      try {
        stream on_gpu = gpu_search_stream(patterns, options, sink, limits);
        if (settings.accepts_gpu(problem.get())) return on_gpu;
      } catch (const warpsift::cuda_error& cause) {
        static_cast<void>(settings.accepts_gpu(problem.get().empty() ? cause.what() : problem.get()));
      }
    }
    if (settings.start_threads() == 1) return {thrust::seq, patterns, options, sink, limits};
    return {thrust::omp::par, patterns, options, sink, limits};
  }

  void run() const {
    if (typed_patterns.empty() && pattern_file.empty()) throw CLI::RequiredError("a pattern (-p or -f)");
    settings.run(
        [&](warpsift::io::output_file& output) {
          const warpsift::io::named_patterns named = load_patterns();
          check_lengths(named);
          warpsift::io::tsv_writer writer(output, named.names);
          late_stream hits([&] { return open_stream(named.patterns, std::ref(writer)); });
          settings.read_sequences(hits, output);
          hits.get().finish();
        },
        pattern_file);
  }
};

}  // namespace

void add_search(CLI::App& app) {
  using warpsift::engine;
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
  add_choice<warpsift::metric>(search, "--metric", command->options.metric,
                               {{"edit", warpsift::metric::edit}, {"hamming", warpsift::metric::hamming}},
                               "hamming counts substitutions only, and reports every place within k");
  const auto add_pam = [&](const std::string& name, warpsift::pam_side side, const std::string& help) {
    const auto set = [command, name, side](const std::string& pam) {
      if (pam.empty()) throw CLI::ValidationError(name, "the PAM is empty");
      command->options.pam = pam;
      command->options.pam_side = side;
    };
    return search.add_option_function<std::string>(name, set, help)->type_name("SEQUENCE");
  };
  CLI::Option* pam3 =
      add_pam("--pam", warpsift::pam_side::three_prime, "Letters that must follow the pattern exactly, such as NGG");
  add_pam("--pam5", warpsift::pam_side::five_prime, "Letters that must precede it exactly, such as TTTV")
      ->excludes(pam3);
  add_choice<warpsift::text_ambiguity>(
      search, "--text-ambiguity", command->options.text_ambiguity,
      {{"mismatch", warpsift::text_ambiguity::mismatch}, {"match", warpsift::text_ambiguity::match}},
      "Whether N and other ambiguous letters in the files match any base they stand for");
  search
      .add_option("--max-n-frac", command->options.max_n_fraction,
                  "With --text-ambiguity match, the largest share of N in a hit")
      ->type_name("F")
      ->capture_default_str();
  add_choice<engine>(search, "--engine", command->options.engine,
                     {{"auto", engine::automatic},
                      {"single", engine::single},
                      {"sliced", engine::sliced},
                      {"seeds", engine::seeds},
                      {"diagonals", engine::diagonals}},
                     "How to scan; all give the same hits");
  search.add_flag("-i,--ignore-case", command->ignore_case, "With --alphabet text, let A-Z match a-z");
  add_job_options(search, command->settings, "FASTA or FASTQ, plain, gzip or zstd");
  search.footer(
      "Prints a header and a tab-separated row a hit: pat_id text_id cost strand start end match_region cigar.\n"
      "Positions are 0-based, half-open, on the forward strand. Status is 0 on success and 2 on any error.\n\n"
      "Examples: warpsift search -p GTGYCAGCMGCCGCGGTAA -k 2 genome.fa.gz\n"
      "          warpsift search -f guides.fa --pam NGG -k 3 -o sites.tsv genome.fa");
  search.callback([command] { command->run(); });
}

}  // namespace cli
