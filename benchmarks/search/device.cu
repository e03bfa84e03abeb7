// Search in a text that is already on the GPU. The host's hits are the check.
#include <warpsift/prepared.hpp>
#include <warpsift/search_plan.hpp>

#include <optional>

#include "../support/device.cuh"
#include "cases.hpp"

namespace bench {
namespace {

using warpsift::engine;

/// Ways to run a job on the GPU, which must all find what the host does.
class gpu_field {
 public:
  explicit gpu_field(search_job job)
      : job_(std::move(job)),
        patterns_(job_.patterns()),
        bounds_(job_.offsets()),
        text_(uploaded(job_.text)),
        offsets_(uploaded(bounds_)) {}

  /// `operations`: the integer operations that the engine's recurrence needs for each letter and pattern.
  gpu_field& plain(const std::string& name = "", engine chosen = engine::automatic, double operations = 0) {
    warpsift::search_options options = job_.options;
    options.engine = chosen;
    return enter(name, 1, operations, [this, options] {
      return warpsift::search(thrust::device, text_.begin(), text_.end(), division(), patterns_, options);
    });
  }

  gpu_field& prepared(double operations = 0) {
    const warpsift::prepared_text<> kept(thrust::device, job_.text.data(), job_.text.data() + job_.text.size(),
                                         warpsift::records(bounds_.begin(), bounds_.end()));
    return enter("prepared", 0.25, operations,
                 [this, kept] { return warpsift::search(thrust::device, kept, patterns_, job_.options); });
  }

  gpu_field& planned(std::uint64_t hits) {
    plan_.emplace(thrust::device, patterns_, job_.options,
                  warpsift::search_capacity{text_.size(), hits, bounds_.size()});
    return enter(hits_stay, 1, 0, [this] {
      plan_->search(thrust::device, text_.begin(), text_.end(), division());
      check(cudaDeviceSynchronize());
      return warpsift::hit_list();
    });
  }

  /// With `last_record_only`, the host checks that one, and the ways must agree on the others.
  void run(race& timed, bool last_record_only = false) {
    timed.run(field_, [&] {
      if (plan_) found_[hits_stay] = plan_->fetch(thrust::device);
      const warpsift::hit_list& hits = found_.begin()->second;
      for (const auto& each : found_) require(each.second == hits, "the GPU's ways disagree");
      require(last_record_only ? agrees_in_last_record(hits) : hits == job_.on_host(thrust::omp::par),
              "the GPU's hits are not the host's");
      timed.note("hits", static_cast<double>(hits.size()));
      const double runs = hits.empty() ? 0 : static_cast<double>(hits[hits.size() - 1].cigar_offset);
      for (contender& each : field_) {
        if (each.name != hits_stay)
          each.uses["pcie"] = static_cast<double>(hits.size() * sizeof(warpsift::hit)) + 4 * runs;
      }
    });
  }

 private:
  static constexpr const char* hits_stay = "hits stay on the GPU";

  [[nodiscard]] warpsift::records<thrust::device_vector<std::int64_t>::const_iterator> division() const {
    return {offsets_.begin(), offsets_.end()};
  }

  gpu_field& enter(const std::string& name, double bytes_a_letter, double operations,
                   const std::function<warpsift::hit_list()>& call) {
    const needs uses{{"gpu_memory", bytes_a_letter * static_cast<double>(text_.size())},
                     {"gpu_issue", operations * job_.amount()}};
    field_.push_back(ours(name, job_.amount(), uses, [this, name, call] { found_[name] = call(); }));
    return *this;
  }

  [[nodiscard]] bool agrees_in_last_record(const warpsift::hit_list& hits) const {
    const std::size_t last = bounds_.size() - 2;
    const auto wanted =
        search_job{job_.text.substr(static_cast<std::size_t>(bounds_[last])), job_.letters, job_.options}.on_host(
            thrust::omp::par);
    const auto* first =
        std::partition_point(hits.begin(), hits.end(), [&](const auto& hit) { return hit.record < last; });
    return std::equal(first, hits.end(), wanted.begin(), wanted.end(),
                      [&](warpsift::hit got, const warpsift::hit& want) {
                        got.record = 0;
                        return got == want && hits.cigar_string(got) == wanted.cigar_string(want);
                      });
  }

  search_job job_;
  warpsift::pattern_set patterns_;
  std::vector<std::int64_t> bounds_;
  thrust::device_vector<char> text_;
  thrust::device_vector<std::int64_t> offsets_;
  std::optional<warpsift::search_plan> plan_;
  std::vector<contender> field_;
  std::map<std::string, warpsift::hit_list> found_;
};

void add_gpu_row(const named_job& job, const std::string& unit, const std::function<void(gpu_field&, race&)>& body) {
  add_race(job.name + "/gpu", unit, host_seconds, [=](race& timed) {
    gpu_field field(job.make());
    body(field, timed);
  });
}

// A step of Myers' recurrence takes 7 operations for each 32-bit word, and 2 to fetch the letter's matches. A
// bit-sliced cell takes 7 for 32 lanes, and needs 16 rows to tell a 23-mer within 3 edits from chance, 48 for 56
// within 13.
constexpr double by_words(int words) { return 7 * words + 2; }
constexpr double by_slices(int rows) { return 7.0 * rows / 32; }

void add_batches(const std::string& kind) {
  add_gpu_row(plain_23mers_job(kind), "Gbase*pattern/s", [](gpu_field& field, race& timed) {
    field.plain()
        .plain("sliced", engine::sliced, by_slices(16))
        .plain("single", engine::single, by_words(1))
        .run(timed, true);
  });
  const auto add_guides = [&](const std::string& name, const std::function<std::vector<std::string>()>& guides,
                              const warpsift::search_options& options) {
    add_gpu_row({"batch/" + kind + "/" + name,
                 [=] { return search_job{genome(kind), guides(), options, chromosome_x().size()}; }},
                "Gbase*pattern/s", [](gpu_field& field, race& timed) { field.plain().run(timed, true); });
  };
  const auto specific = [] { return specific_guides(10'000); };
  add_guides("10000_guides_edit_k3", specific, guide_options(3));
  add_guides("10000_guides_hamming_k4", specific, guide_options(4, warpsift::metric::hamming));
  if (kind == "genome") add_guides("312_guides_with_repeats", [] { return any_guides(312); }, guide_options(3));
}

const bool search_registered = [] {
  for (const named_job& job : one_pattern_jobs()) {
    add_gpu_row(job, "Gbase/s", [name = job.name](gpu_field& field, race& timed) {
      if (name.find("m23") != std::string::npos) {
        field.plain("", engine::automatic, by_words(1)).prepared(by_slices(16));
      } else if (name.find("m56") != std::string::npos) {
        field.plain("", engine::automatic, by_words(2)).prepared(by_slices(48));
      } else {
        field.plain().prepared();
      }
      if (name == "search/chrX/m56_k13") field.plain("diagonals", engine::diagonals, by_words(2));
      field.run(timed);
    });
  }
  const auto run_of_a = [] {
    // NOLINTNEXTLINE(bugprone-string-constructor): it is meant to be this long
    return search_job{cached_text("A", [] { return std::string(16'000'000, 'A'); }),
                      {"AAAAAAAAAAACAAAAAAAAAAA"},
                      {3, warpsift::report::all, warpsift::strands::forward}};
  };
  add_gpu_row({"search/every_position_a_hit", run_of_a}, "Gbase/s",
              [](gpu_field& field, race& timed) { field.plain().run(timed); });
  add_batches("genome");
  add_batches("random");
  add_gpu_row(barcodes_job(100), "Gbase*pattern/s", [](gpu_field& field, race& timed) { field.plain().run(timed); });
  add_gpu_row(barcodes_job(1), "Gbase*pattern/s",
              [](gpu_field& field, race& timed) { field.plain().planned(11'000'000).run(timed); });
  for (const named_job& job : sweep_jobs(gib))
    add_gpu_row(job, "Gbase*pattern/s", [](gpu_field& field, race& timed) { field.plain().prepared().run(timed); });
  return true;
}();

}  // namespace
}  // namespace bench
