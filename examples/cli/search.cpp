// warpsift search: files -> search_stream -> a writer.
#include <warpsift/io/hit_writers.hpp>
#include <warpsift/io/pattern_reader.hpp>
#include <warpsift/io/sam_writer.hpp>

#include <memory>
#include <optional>
#include <stdexcept>

#include "commands.hpp"
#include "open_stream.hpp"

namespace cli {
namespace {

enum class format : std::uint8_t { tsv, bed, sam, alignment, numbered };

/// Feeds the records to a stream, and their lengths to a SAM writer if there is one. It opens the stream when the first
/// record comes, so that the readers are already at work while CUDA starts.
class record_feed {
 public:
  record_feed(std::function<stream()> open, warpsift::io::sam_writer* sam)
      : open_(std::move(open)), lengths_{sam, {}, 0} {}

  void begin_record(std::string_view id) {
    opened().begin_record(id);
    if (lengths_.sam != nullptr) lengths_.begin_record(id);
  }

  void append(const char* first, const char* last) {
    opened().append(first, last);
    lengths_.append(first, last);
  }

  void append(const warpsift::record_batch<char>& batch) {
    opened().append(batch);
    if (lengths_.sam != nullptr) batch.replay(lengths_);
  }

  void finish() {
    opened().finish();
    if (lengths_.sam == nullptr) return;
    lengths_.begin_record({});
    lengths_.sam->finish();
  }

 private:
  struct record_lengths {
    warpsift::io::sam_writer* sam;
    std::string id;
    std::uint64_t length;

    void begin_record(std::string_view next) {
      sam->add_reference(id, std::exchange(length, 0));
      id = next;
    }

    void append(const char* first, const char* last) { length += static_cast<std::uint64_t>(last - first); }
  };

  stream& opened() { return stream_ ? *stream_ : stream_.emplace(open_()); }

  std::function<stream()> open_;
  std::optional<stream> stream_;
  record_lengths lengths_;
};

struct search_command {
  job settings;
  std::vector<std::string> typed_patterns;
  std::string pattern_file;
  warpsift::alphabet letters = warpsift::alphabet::dna;
  bool ignore_case = false;
  warpsift::search_options options;
  format form = format::tsv;
  int group = 1;
  int groups = 1;

  [[nodiscard]] warpsift::io::named_patterns load_patterns() const {
    const auto alphabet =
        letters == warpsift::alphabet::text && ignore_case ? warpsift::alphabet::text_ignore_case : letters;
    if (typed_patterns.empty()) return warpsift::io::read_patterns(pattern_file, alphabet);
    warpsift::io::named_patterns named{warpsift::pattern_set(alphabet), typed_patterns};
    for (const std::string& pattern : typed_patterns) {
      try {
        named.patterns.add(alphabet == warpsift::alphabet::dna ? warpsift::io::typed_pattern(pattern) : pattern);
      } catch (const warpsift::invalid_argument& cause) {
        throw std::runtime_error(
            "-p '" + shortened(pattern) + "': " + cause.what() +
            (pattern.find_first_of("EFILPQ") == std::string::npos ? "" : "; for a protein, add --alphabet text"));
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

  /// Adjacent patterns, so that the groups' rows keep their order when they are merged.
  [[nodiscard]] warpsift::io::named_patterns own_group(warpsift::io::named_patterns all) const {
    if (groups == 1) return all;
    const auto border = [&](int index) {
      return all.names.size() * static_cast<std::size_t>(index) / static_cast<std::size_t>(groups);
    };
    warpsift::io::named_patterns part{warpsift::pattern_set(all.patterns.alphabet()), {}};
    for (std::size_t i = border(group - 1); i < border(group); ++i) {
      part.patterns.add(std::string(all.patterns[i].begin(), all.patterns[i].end()));
      part.names.push_back(all.names[i]);
    }
    return part;
  }

  void search(warpsift::io::output_file& output) const {
    namespace io = warpsift::io;
    io::named_patterns all = load_patterns();
    check_lengths(all);
    const io::named_patterns named = own_group(std::move(all));
    std::optional<io::sam_writer> sam;
    stream::sink sink;
    if (form == format::sam) {
      sink = std::ref(sam.emplace(output, named, options));
    } else if (form == format::bed) {
      sink = io::bed_writer(output, named);
    } else if (form == format::alignment) {
      sink = io::alignment_writer(output, named, options, wants_colour(output));
    } else {
      sink = io::tsv_writer(output, named, form == format::numbered);
    }
    if (named.patterns.empty()) return;
    record_feed feed([&] { return open_stream(settings, named.patterns, options, sink); }, sam ? &*sam : nullptr);
    settings.read_sequences(feed, output);
    feed.finish();
  }

  void run() const {
    if (typed_patterns.empty() && pattern_file.empty()) throw CLI::RequiredError("a pattern (-p or -f)");
    if (group > groups) throw CLI::ValidationError("--group", "it is more than --groups");
    settings.run([&](warpsift::io::output_file& output) { search(output); }, pattern_file);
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
  search
      .add_option("-f,--pattern-file", command->pattern_file,
                  "Patterns as FASTA, one a line, or a table of name and sequence")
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
      command->options.pam = warpsift::io::typed_pattern(pam);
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
  add_choice<format>(
      search, "--format", command->form,
      {{"tsv", format::tsv},
       {"bed", format::bed},
       {"sam", format::sam},
       {"alignment", format::alignment},
       {"numbered", format::numbered}},
      "alignment is for reading, and coloured on a terminal; numbered is tsv with record and pattern numbers");
  CLI::Option* groups = add_number(search, "--groups", command->groups, 1, 1'000'000,
                                   "Divide the patterns into this many groups, for a cluster");
  groups->needs(
      add_number(search, "--group", command->group, 1, 1'000'000, "Search for this group only, counting from 1")
          ->needs(groups));
  add_job_options(search, command->settings, "FASTA or FASTQ, plain, gzip or zstd");
  search.footer(
      "Prints a header and a tab-separated row a hit: pat_id text_id cost strand start end match_region cigar.\n"
      "Positions are 0-based, half-open, on the forward strand. Status is 0 on success and 2 on any error.\n\n"
      "Examples: warpsift search -p GTGYCAGCMGCCGCGGTAA -k 2 genome.fa.gz\n"
      "          warpsift search -f guides.fa --pam NGG -k 3 -o sites.tsv genome.fa");
  search.callback([command] { command->run(); });
}

}  // namespace cli
