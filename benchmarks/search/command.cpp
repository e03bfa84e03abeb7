// The whole command, from start to exit, on files in the page cache. `warpsift`, its peers and GNU `time` must be on
// the path; the files go to TMPDIR.
#include <set>

#include "../support/english.hpp"
#include "../support/race.hpp"
#include "../support/work_folder.hpp"
#include "genome.hpp"

namespace bench {
namespace {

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

struct command {
  std::string name;
  std::string line;
  /// For a peer: whether its output agrees with ours.
  std::function<bool(const std::string& theirs, const std::string& ours)> agrees = nullptr;
};

std::vector<std::string> lines_of(const std::string& output) {
  std::vector<std::string> lines;
  std::istringstream in(output);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

/// ugrep wants a match to begin with the pattern's first letter, so it finds only some of the lines.
bool is_part_of(const std::string& theirs, const std::string& ours) {
  const std::vector<std::string> all = lines_of(ours);
  const std::set<std::string> known(all.begin(), all.end());
  const std::vector<std::string> some = lines_of(theirs);
  return !some.empty() &&
         std::all_of(some.begin(), some.end(), [&](const std::string& line) { return known.count(line) != 0; });
}

/// edlib-aligner draws the first of the best matches, under the positions of its first and last letter.
bool draws_our_best(const std::string& theirs, const std::string& ours) {
  for (const std::string& row : lines_of(ours)) {
    std::istringstream in(row);
    std::string word;
    int cost = -1;
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    if (in >> word >> word >> cost >> word >> start >> end && cost == 0)
      return theirs.find("(" + std::to_string(start) + " - " + std::to_string(end - 1) + ")") != std::string::npos;
  }
  return false;
}

/// Our own commands must print the same. `copies` is how often a command reads the file.
void add_commands(const std::string& name, const std::string& text_file, const std::vector<command>& commands,
                  int copies = 1) {
  add_race("command/" + name, "GB/s", host_seconds, [=](race& timed) {
    provide_inputs(text_file);
    const double bytes = copies * files().size(text_file);
    std::vector<contender> field;
    for (const command& each : commands) {
      const auto call = [&] {
        files().run("env time -f %M -o '" + each.name + ".peak' " + each.line + " " + text_file, each.name + ".out");
      };
      const std::string memory = each.name.empty() ? "core_memory" : "host_memory";
      const std::string resource = each.name == "GPU" ? "pcie" : memory;
      field.push_back(each.agrees ? peer(each.name, bytes, call) : ours(each.name, bytes, {{resource, bytes}}, call));
    }
    const auto check = [&] {
      const std::string output = files().content(commands[0].name + ".out");
      for (const command& each : commands) {
        const std::string its = files().content(each.name + ".out");
        require(each.agrees ? each.agrees(its, output) : its == output, "the output of " + each.line + " differs");
        timed.note("MiB:" + each.name, std::stod(files().content(each.name + ".peak")) / 1024);
      }
      const auto rows = std::count(output.begin(), output.end(), '\n') - (output.rfind("pat_id", 0) == 0 ? 1 : 0);
      require(rows > 0, "no hit");
      timed.note("hits", static_cast<double>(rows));
    };
    timed.run(field, check, 1.2);
  });
}

const bool commands_registered = [] {
  add_commands("chrX/one_23mer/one_core", "chrX.fa",
               {{"", "warpsift search --device cpu -j 1 --strand forward -k 3 -f one.fa"},
                {"edlib-aligner", "edlib-aligner -m HW -k 3 -p one.fa", draws_our_best}});
  for (const std::string k : {"1", "2"}) {
    add_commands("grep/k" + k + "/one_core", "english.txt",
                 {{"", "warpsift grep -j 1 -k " + k + " necessary"},
                  {"tre-agrep", "env LC_ALL=C tre-agrep -" + k + " necessary", std::equal_to<>()},
                  {"ugrep", "ugrep -a -J1 -Z" + k + " necessary", is_part_of}});
  }
  const bool has_gpu =
      std::getenv("WARPSIFT_NO_GPU") == nullptr;  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  const auto add_pair = [&](const std::string& name, const std::string& text_file, const std::string& arguments) {
    std::vector<command> both{{"all cores", "warpsift search --device cpu " + arguments}};
    if (has_gpu) both.push_back({"GPU", "warpsift search --device gpu " + arguments});
    add_commands(name, text_file, both);
  };
  add_pair("genome/one_primer", "genome.fa", "-k 3 -p GTGYCAGCMGCCGCGGTAA");
  add_pair("genome/312_guides", "genome.fa", "-k 3 --pam NGG -f guides.fa");
  add_pair("genome/312_guides_with_repeats", "genome.fa", "-k 3 --pam NGG -f repeats.fa");
  if (has_gpu) {
    add_commands("ten_genomes/312_guides", "genome.fa",
                 {{"GPU", "warpsift search --device gpu -k 3 --pam NGG -f guides.fa $(yes genome.fa | head -9)"}}, 10);
  }
  add_pair("reads/312_guides", "reads.fq", "-k 3 --pam NGG -f guides.fa");
  return true;
}();

}  // namespace
}  // namespace bench
