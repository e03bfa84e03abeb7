// warpsift grep: the lines within k edits of a pattern, printed as grep prints them.
#include <warpsift/io/byte_reader.hpp>

#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>

#include "commands.hpp"
#include "line_matcher.hpp"

namespace cli {
namespace {

enum class colouring : std::uint8_t { automatic, always, never };

struct grep_options {
  job settings;
  std::string pattern;
  int max_cost = 0;
  bool ignore_case = false;
  bool count = false;
  bool line_numbers = false;
  bool invert = false;
  bool list_files = false;
  bool only_matches = false;
  bool as_text = false;
  std::optional<bool> file_names;
  colouring colour = colouring::automatic;
};

class file_grep {
 public:
  file_grep(const grep_options& options, warpsift::io::output_file& output, bool coloured, const std::string& path)
      : options_(options), output_(output), coloured_(coloured), name_(path == "-" ? "(standard input)" : path) {}

  /// Whether the rest of the file matters.
  bool take(std::string_view text, const std::vector<matching_line>& found) {
    binary_ = binary_ || (!options_.as_text && text.find('\0') != std::string_view::npos);
    std::size_t at = 0;
    for (const matching_line& line : found) {
      pass_over(text.substr(at, line.bytes.begin - at));
      ++line_;
      if (!options_.invert) select(text.substr(line.bytes.begin, line.bytes.end - line.bytes.begin), line.matches);
      at = line.bytes.end + 1;
    }
    pass_over(text.substr(at));
    output_.flush();
    return selected_ == 0 || !(options_.list_files || withheld_);
  }

  /// Whether a line was selected.
  bool finish() {
    if (options_.list_files) {
      if (selected_ > 0) paint(name_, "35");
      if (selected_ > 0) output_.write("\n");
    } else if (options_.count) {
      write_prefix(false);
      output_.write(std::to_string(selected_) + "\n");
    } else if (withheld_) {
      std::cerr << "warpsift: " << name_ << ": binary file matches\n";
    }
    return selected_ > 0;
  }

 private:
  /// Lines without a match.
  void pass_over(std::string_view lines) {
    if (!options_.invert && options_.line_numbers)
      line_ += static_cast<std::uint64_t>(std::count(lines.begin(), lines.end(), '\n'));
    while (options_.invert && !lines.empty()) {
      const std::size_t end = lines.find('\n');
      ++line_;
      select(lines.substr(0, end), {});
      lines.remove_prefix(end + 1);
    }
  }

  void select(std::string_view line, const std::vector<span>& matches) {
    ++selected_;
    if (options_.count || options_.list_files) return;
    withheld_ = binary_;
    if (withheld_) return;
    std::size_t at = 0;
    if (!options_.only_matches) write_prefix(options_.line_numbers);
    for (const span& match : matches) {
      if (options_.only_matches) write_prefix(options_.line_numbers);
      if (!options_.only_matches) output_.write(line.substr(at, match.begin - at));
      paint(line.substr(match.begin, match.end - match.begin), "01;31");
      if (options_.only_matches) output_.write("\n");
      at = match.end;
    }
    if (options_.only_matches) return;
    output_.write(line.substr(at));
    output_.write("\n");
  }

  void write_prefix(bool with_number) {
    if (options_.file_names.value_or(options_.settings.files.size() > 1)) {
      paint(name_, "35");
      paint(":", "36");
    }
    if (!with_number) return;
    paint(std::to_string(line_), "32");
    paint(":", "36");
  }

  void paint(std::string_view text, const char* colour) {
    if (coloured_) output_.write(std::string("\x1b[") + colour + "m\x1b[K");
    output_.write(text);
    if (coloured_) output_.write("\x1b[m\x1b[K");
  }

  const grep_options& options_;
  warpsift::io::output_file& output_;
  bool coloured_;
  std::string name_;
  std::uint64_t line_ = 0;
  std::uint64_t selected_ = 0;
  bool binary_ = false;
  bool withheld_ = false;
};

/// As grep does, it goes on after a file that it cannot read.
int run_grep(grep_options& options) {
  if (options.settings.files.empty()) options.settings.files = {"-"};
  warpsift::io::output_file output("-");
  const bool coloured =
      options.colour == colouring::always || (options.colour == colouring::automatic && wants_colour(output));
  const bool shows_matches =
      !options.count && !options.list_files && !options.invert && (coloured || options.only_matches);
  line_matcher matcher(options.settings, options.pattern, options.max_cost, options.ignore_case, shows_matches);
  const std::size_t piece = static_cast<std::size_t>(options.settings.start_threads()) * 250'000;
  bool selected = false;
  bool failed = false;
  for (const std::string& path : options.settings.files) {
    file_grep file(options, output, coloured, path);
    bool reading = true;
    try {
      check_input(path, "-");
      warpsift::io::read_lines(path, piece, [&](std::string_view text) {
        reading = false;
        const bool goes_on = file.take(text, matcher.find(text));
        reading = true;
        return goes_on;
      });
    } catch (const std::runtime_error& cause) {
      if (!reading) throw;
      std::cerr << "warpsift: " << cause.what() << '\n';
      failed = true;
      continue;
    }
    selected = file.finish() || selected;
  }
  output.commit();
  if (failed) return 2;
  return selected ? 0 : 1;
}

}  // namespace

void add_grep(CLI::App& app, int& status) {
  const auto options = std::make_shared<grep_options>();
  CLI::App& grep = *app.add_subcommand("grep", "Print the lines of a text that hold a pattern within k edits");
  grep.set_help_flag("--help", "Print this help message and exit");
  add_number(grep, "-k", options->max_cost, 0, static_cast<int>(warpsift::max_pattern_length) - 1,
             "The most characters that may be changed, added or dropped")
      ->required();
  grep.add_flag("-i,--ignore-case", options->ignore_case, "Let upper and lower case match");
  grep.add_flag("-c,--count", options->count, "Print only how many lines each file has selected");
  grep.add_flag("-n,--line-number", options->line_numbers, "Print each line's number");
  grep.add_flag("-v,--invert-match", options->invert, "Select the lines without a match");
  grep.add_flag("-l,--files-with-matches", options->list_files, "Print only the names of files with a selected line");
  grep.add_flag_callback(
          "-H,--with-filename", [options] { options->file_names = true; }, "Print the file's name with each line")
      ->trigger_on_parse();
  grep.add_flag_callback(
          "-h,--no-filename", [options] { options->file_names = false; }, "Never print it")
      ->trigger_on_parse();
  grep.add_flag("-o,--only-matching", options->only_matches, "Print only the matches, one a line");
  grep.add_flag("-a,--text", options->as_text, "Print lines of files that hold zero bytes too");
  add_choice<colouring>(grep, "--color", options->colour,
                        {{"auto", colouring::automatic}, {"always", colouring::always}, {"never", colouring::never}},
                        "When to highlight matches");
  add_processor_options(grep, options->settings);
  grep.add_option("PATTERN", options->pattern,
                  "Plain UTF-8 text, not a regular expression; put -- before one that begins with -")
      ->required()
      ->type_name("");
  grep.add_option("FILE", options->settings.files, "Text, plain, gzip or zstd; without one, or with -, standard input")
      ->type_name("");
  grep.footer(
      "Status is 0 if a line was selected, 1 if none was, and 2 on any error.\n\nExample: warpsift grep -k 1 -n "
      "necessary notes.txt");
  grep.callback([options, &status] { status = run_grep(*options); });
}

}  // namespace cli
