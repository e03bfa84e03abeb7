// The subcommands, and how they declare the options that they share.
#pragma once

#include <CLI/CLI.hpp>

#include <map>
#include <string>

#include "job.hpp"

namespace cli {

void add_search(CLI::App& app);
void add_grep(CLI::App& app, int& status);
void add_count(CLI::App& app);
void add_composition(CLI::App& app);

/// An option that takes one of a few words, of which the first is the default.
template <class Value>
void add_choice(CLI::App& command, const std::string& name, Value& value,
                const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  value = choices.front().second;
  const std::map<std::string, Value> by_word(choices.begin(), choices.end());
  command
      .add_option_function<std::string>(
          name, [&value, by_word](const std::string& word) { value = by_word.at(word); }, help)
      ->check(CLI::IsMember(words))
      ->type_name("")
      ->default_str(words.front());
}

/// CLI11's own conversion would read 010 as octal.
inline CLI::Option* add_number(CLI::App& command, const std::string& name, int& value, int least, int most,
                               const std::string& help) {
  const auto convert = [&value, name, least, most](const std::string& word) {
    const bool digits = !word.empty() && word.size() < 10 && word.find_first_not_of("0123456789") == std::string::npos;
    value = digits ? std::stoi(word) : -1;
    if (value >= least && value <= most) return;
    throw CLI::ValidationError(
        name, "'" + word + "' is not a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  };
  return command.add_option_function<std::string>(name, convert, help)->type_name("N");
}

inline void add_processor_options(CLI::App& command, job& settings) {
  add_choice<device>(command, "--device", settings.where,
                     {{"auto", device::automatic}, {"cpu", device::cpu}, {"gpu", device::gpu}},
                     "Where to run; auto takes the GPU only for jobs that repay its start");
  add_number(command, "-j,--threads", settings.threads, 1, 1024, "CPU threads (default: all cores)");
}

inline void add_job_options(CLI::App& command, job& settings, const std::string& files_help) {
  command.add_option("-o,--output", settings.output, "Write to this file, which appears only once it is whole")
      ->type_name("FILE");
  add_processor_options(command, settings);
  command.add_option("FILE", settings.files, files_help + "; - is standard input")->required()->type_name("");
}

}  // namespace cli
