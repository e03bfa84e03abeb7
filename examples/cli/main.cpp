// The warpsift command: parses the command line, runs a subcommand, and turns any failure into status 2.
#include <warpsift/version.hpp>

#include <CLI/CLI.hpp>

#include <csignal>
#include <exception>
#include <iostream>
#include <new>
#include <string>
#include <vector>

#include "commands.hpp"

namespace {

constexpr int failure = 2;

/// Last first, as CLI11 takes them. As with grep, a bare --color means --color=auto.
std::vector<std::string> arguments_of(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const bool has_value = word + 1 != words.end() && (word[1] == "auto" || word[1] == "always" || word[1] == "never");
    if (*word == "--color" && !has_value) *word += "=auto";
  }
  return {words.rbegin(), words.rend()};
}

int run(int argc, char** argv) {
  const std::string version = "warpsift " + std::to_string(WARPSIFT_VERSION_MAJOR) + "." +
                              std::to_string(WARPSIFT_VERSION_MINOR) + "." + std::to_string(WARPSIFT_VERSION_PATCH);
  CLI::App app("Exhaustive approximate search on the CPU or an NVIDIA GPU.", "warpsift");
  app.require_subcommand(1);
  app.set_version_flag("--version", version);
  int status = 0;
  cli::add_search(app);
  cli::add_grep(app, status);
  cli::add_count(app);
  cli::add_composition(app);
  for (CLI::App* command : app.get_subcommands({})) command->set_version_flag("--version", version);
  try {
    app.parse(arguments_of(argc, argv));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    std::cerr << "warpsift: " << error.what() << "\nRun with --help for more information.\n";
    return failure;
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // a closed pipe ends the program quietly, whatever the parent set
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "warpsift: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "warpsift: " << error.what() << '\n';
  }
  return failure;
}
