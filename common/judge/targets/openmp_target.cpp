// A submission that runs on the CPU's threads: under the real OpenMP runtime, or the checked one.
#include <algorithm>
#include <utility>

#include "common/judge/targets/target.h"
#include "common/openmp/findings.h"
#include "simulator/report/text.h"

namespace warplab::judge {
namespace {

// The plainest answer takes a few steps for each unit of work, and a clumsy one dozens.
constexpr std::uint64_t kOpenMpSteps = 20'000'000;
constexpr std::uint64_t kOpenMpStepsPerWork = 200;

// Under the shuffled schedule. Such a team splits a loop at many more places than the usual one.
constexpr int kCrowdedTeam = 71;

// Two fused multiply-adds of 16 floats in every cycle, at 4 GHz.
constexpr double kPeakFlopsPerCore = 256e9;

class OpenMpTarget : public Target {
 public:
  using Target::Target;

  Machine machine() override {
    return {.name = sim::text("CPU with ", sim::counted(job().threads, "thread")),
            .peak_flops = kPeakFlopsPerCore * job().threads,
            .peaks_are_nominal = false};
  }

  Returned call(const Call& call, const CallSettings& settings, CaseResult& result) override {
    openmp::Setup setup{.threads = threads_for(settings),
                        .max_steps = kOpenMpSteps + kOpenMpStepsPerWork * settings.work,
                        .schedule = settings.schedule,
                        .seed = settings.seed};
    std::string_view(call.function).copy(setup.function.data(), setup.function.size() - 1);
    Call wrapped{openmp::kCallEntry, {Argument<openmp::Setup>(setup)}};
    wrapped.arguments.insert(wrapped.arguments.end(), call.arguments.begin(), call.arguments.end());
    return Target::call(wrapped, settings, result);
  }

 protected:
  int threads_for(const CallSettings& settings) const {
    if (settings.threads > 0) return settings.threads;
    return settings.schedule == sim::Schedule::Shuffled ? kCrowdedTeam : job().threads;
  }

  // Calls an entry of the runtime's own.
  template <class Answer>
  Answer ask(const Call& question, CaseResult& result) {
    return sim::read_as<Answer>(Target::call(question, {}, result).value.bytes.data());
  }
};

class CheckedOpenMpTarget : public OpenMpTarget {
 public:
  CheckedOpenMpTarget(const Job& job, std::vector<std::string> command)
      : OpenMpTarget(job, std::move(command)), findings_(job.simulator) {}

  Returned call(const Call& call, const CallSettings& settings, CaseResult& result) override {
    const Returned returned = OpenMpTarget::call(call, settings, result);
    const auto summary = ask<openmp::Summary>({openmp::kSummaryEntry}, result);
    add_counts(summary.counts, threads_for(settings), result);
    result.depends_on_schedule |= summary.counts.regions > 0;
    add_races(std::min(summary.races, openmp::kMostRaces), result);
    if (summary.ending != openmp::Ending::Returned) give_up(summary, result);
    return returned;
  }

  std::string describe(sim::Schedule schedule) const override {
    if (schedule == sim::Schedule::Reversed) return "the last thread goes first, and thread 0 last";
    if (schedule == sim::Schedule::Interleaved) {
      return "every thread waits for the others before each atomic, lock or shared construct";
    }
    return sim::text("the threads take turns in no fixed order, and a team may have ",
                     kCrowdedTeam);
  }

  void end_trial(CaseResult& result) override {
    Target::end_trial(result);
    add_counts({}, 1, result);  // a rule may name any of them, in any case
    for (const sim::Finding& finding : findings_.of_races(std::exchange(races_, {}))) {
      result.findings.push_back(finding);
    }
  }

 private:
  static void add_counts(const openmp::Counts& counts, int cores, CaseResult& result) {
    auto& measures = result.measures;
    measures["steps"] += counts.steps;
    // A team that asks for more threads than there are cores gains nothing by it.
    measures["span"] += std::max(counts.span, counts.steps / cores);
    measures["busiest_steps"] += counts.busiest;
    measures["serial_steps"] += counts.serial;
    measures["falsely_shared_writes"] += counts.falsely_shared;
    measures["regions"] += counts.regions;
    measures["chunks"] += counts.chunks;
    measures["tasks"] += counts.tasks;
    measures["atomics"] += counts.atomics;
    measures["locks"] += counts.locks;
  }

  void add_races(std::uint32_t count, CaseResult& result) {
    for (std::uint32_t index = 0; index < count; ++index) {
      const Call question{openmp::kRaceEntry, {Argument<std::uint32_t>(index)}};
      races_.push_back(ask<openmp::Race>(question, result));
    }
  }

  [[noreturn]] void give_up(const openmp::Summary& summary, CaseResult& result) {
    lose();
    result.findings.push_back(findings_.of_ending(summary));
    switch (summary.ending) {
      case openmp::Ending::OutOfSteps:
        throw Failure{Outcome::Timeout, "your code never returns"};
      case openmp::Ending::Deadlock:
        throw Failure{Outcome::Failed, "your code never returns"};
      case openmp::Ending::Overrun:
        throw Failure{Outcome::Failed, "your code was stopped as it left an array"};
      case openmp::Ending::Unsupported:
        throw Failure{Outcome::Unsupported, "your code uses something that the checker lacks"};
      default:
        throw Failure{Outcome::Crashed, "your code crashed"};
    }
  }

  OpenMpFindings findings_;
  std::vector<openmp::Race> races_;  // of the trial's calls
};

}  // namespace

std::unique_ptr<Target> make_openmp_target(const Job& job, std::vector<std::string> command) {
  if (job.backend == Backend::OpenMp)
    return std::make_unique<OpenMpTarget>(job, std::move(command));
  return std::make_unique<CheckedOpenMpTarget>(job, std::move(command));
}

}  // namespace warplab::judge
