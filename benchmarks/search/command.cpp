// The whole command, from start to exit, on files in the page cache. `warpsift`, its peers and GNU `time` must be on
// the path; the files go to TMPDIR.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "../support/english.hpp"
#include "../support/race.hpp"
#include "genome.hpp"

namespace bench {
namespace {

class work_folder {
 public:
  work_folder() : path_(std::filesystem::temp_directory_path() / ("warpsift-benchmark-" + std::to_string(::getpid()))) {
    std::filesystem::create_directory(path_);
  }

  ~work_folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  work_folder(const work_folder&) = delete;
  work_folder& operator=(const work_folder&) = delete;

  /// `write(std::ostream&)` is called unless the file is there.
  template <class Write>
  void provide(const std::string& name, const Write& write) const {
    if (std::filesystem::exists(path_ / name)) return;
    std::ofstream out(path_ / name, std::ios::binary);
    write(out);
    require(out.flush().good(), "cannot write " + name);
    ::sync();
  }

  [[nodiscard]] std::string content(const std::string& name) const {
    std::ostringstream all;
    all << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return all.str();
  }

  /// Leaves the output in `name`, and the peak memory in KiB in `name.peak`.
  void run(const std::string& command, const std::string& name) const {
    const std::string line =
        "cd '" + path_.string() + "' && env time -f %M -o " + name + ".peak " + command + " > " + name;
    require(std::system(line.c_str()) == 0, line + " failed");  // NOLINT(concurrency-mt-unsafe)
  }

 private:
  std::filesystem::path path_;
};

const work_folder& files() {
  static const work_folder folder;
  return folder;
}

void write_fasta(std::ostream& out, const std::string& name, std::string_view letters) {
  std::string lines = ">" + name + "\n";
  for (std::size_t at = 0; at < letters.size(); at += 60) (lines += letters.substr(at, 60)) += '\n';
  out << lines;
}

void provide_inputs(const std::string& text_file) {
  const auto write_all = [](const std::vector<std::string>& patterns, std::ostream& out) {
    for (const std::string& pattern : patterns) write_fasta(out, pattern, pattern);
  };
  if (text_file == "genome.fa" || text_file == "reads.fq")
    files().provide("guides.fa", [&](std::ostream& out) { write_all(specific_guides(312), out); });
  if (text_file == "genome.fa")
    files().provide("repeats.fa", [&](std::ostream& out) { write_all(any_guides(312), out); });
  files().provide("one.fa", [&](std::ostream& out) { write_all({chromosome_x().substr(30'000'000, 23)}, out); });
  if (text_file == "english.txt") files().provide(text_file, [](std::ostream& out) { out << english(); });
  if (text_file == "chrX.fa")
    files().provide(text_file, [](std::ostream& out) { write_fasta(out, "X", chromosome_x()); });
  files().provide(text_file, [&](std::ostream& out) {
    const std::string_view text = genome("genome");
    const bool reads = text_file == "reads.fq";
    for (std::size_t at = 0, step = reads ? 150 : chromosome_x().size(); at < (reads ? 1'500'000'000 : text.size());
         at += step) {
      if (reads) {
        out << "@read" << at / step << '\n' << text.substr(at, step) << "\n+\n" << std::string(step, 'I') << '\n';
      } else {
        write_fasta(out, "copy" + std::to_string(at / step), text.substr(at, step));
      }
    }
  });
}

/// Shows the seconds (the median of three runs, or one run of the longest jobs) and the peak memory of each command.
/// They must print the same.
void add_commands(const std::string& name, const std::string& text_file,
                  const std::map<std::string, std::string>& commands) {
  add("command/" + name, [=](benchmark::State& state) {
    provide_inputs(text_file);
    std::string output;
    for (const auto& each : commands) {
      const std::string& label = each.first;
      if (label == "gpu" && std::getenv("WARPSIFT_NO_GPU") != nullptr) continue;  // NOLINT(concurrency-mt-unsafe)
      std::vector<double> seconds(name.find("repeats") == std::string::npos && name.find("ten") != 0 ? 3 : 1);
      for (double& time : seconds) time = host_seconds([&] { files().run(each.second + " " + text_file, label); }, 1);
      std::sort(seconds.begin(), seconds.end());
      state.counters[label + "_s"] = seconds[seconds.size() / 2];
      state.counters[label + "_MiB"] = std::stod(files().content(label + ".peak")) / 1024;
      if (label == "edlib" || label == "ugrep") continue;  // they report less, or in another form
      require(output.empty() || output == files().content(label), "the outputs differ");
      output = files().content(label);
    }
    if (output.empty()) {
      state.SkipWithError("skipped: no GPU");
      return;
    }
    const auto rows = std::count(output.begin(), output.end(), '\n') - 1;
    require(rows > 0, "no hit");
    for ([[maybe_unused]] auto round : state) state.counters["hits"] = static_cast<double>(rows);
  })->Iterations(1);
}

const bool commands_registered = [] {
  add_commands("chrX/one_core", "chrX.fa",
               {{"warpsift", "warpsift search --device cpu -j 1 --strand forward -k 3 -f one.fa"},
                {"edlib", "edlib-aligner -m HW -k 3 -p one.fa"}});
  const auto add_pair = [](const std::string& name, const std::string& text_file, const std::string& arguments) {
    add_commands(
        name, text_file,
        {{"cpu", "warpsift search --device cpu " + arguments}, {"gpu", "warpsift search --device gpu " + arguments}});
  };
  add_pair("genome/one_primer", "genome.fa", "-k 3 -p GTGYCAGCMGCCGCGGTAA");
  add_pair("genome/312_guides", "genome.fa", "-k 3 --pam NGG -f guides.fa");
  add_pair("genome/312_guides_with_repeats", "genome.fa", "-k 3 --pam NGG -f repeats.fa");
  add_commands("ten_genomes/312_guides", "genome.fa",
               {{"gpu", "warpsift search --device gpu -k 3 --pam NGG -f guides.fa $(yes genome.fa | head -9)"}});
  for (const std::string k : {"1", "2"}) {
    add_commands("grep/k" + k, "english.txt",
                 {{"warpsift", "warpsift grep -j 1 -k " + k + " necessary"},
                  {"tre_agrep", "env LC_ALL=C tre-agrep -" + k + " necessary"},
                  {"ugrep", "ugrep -a -J1 -Z" + k + " necessary"}});
  }
  add_pair("reads/312_guides", "reads.fq", "-k 3 --pam NGG -f guides.fa");
  return true;
}();

}  // namespace
}  // namespace bench
