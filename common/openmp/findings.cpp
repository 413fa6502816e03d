#include "common/openmp/findings.h"

#include <algorithm>
#include <set>

#include "simulator/report/text.h"

namespace warplab::judge {
namespace {

std::string describe_access(const openmp::RacingAccess& access) {
  return sim::text(access.writes != 0 ? "written" : "read",
                   access.is_atomic != 0 ? " atomically" : "", " by thread ", access.thread);
}

const char* advice_on_race(const openmp::Race& race, bool is_on_one_line) {
  if (race.earlier.is_atomic != 0 || race.later.is_atomic != 0) {
    return "While any thread updates a variable atomically, every use of it must be atomic. To "
           "read the final value, wait until after a barrier or the end of the region.";
  }
  if (is_on_one_line) {
    return "If this line adds to a total, give each thread a total of its own, with a `reduction` "
           "clause. Otherwise declare the variable inside the loop, so that it is private.";
  }
  return "If the variable is a temporary, declare it inside the loop, so that it is private. If it "
         "carries a value from one iteration to the next, work that value out from the index.";
}

}  // namespace

OpenMpFindings::OpenMpFindings(const sim::runtime::SessionOptions& options)
    : executable_(options.executable), sites_(executable_, options.device.library_dirs) {
  // The runner is linked at fixed addresses, so those in memory are those in its file.
  executable_.loaded_at({.bias = 0, .begin = 1, .end = UINT32_MAX});
}

sim::SourceLocation OpenMpFindings::line_of(const openmp::Frames& frames) {
  sim::runtime::protocol::CallStack stack{.depth = frames.size()};
  std::ranges::copy(frames, stack.addresses.begin());
  return sites_.line_of(sites_.intern(stack));
}

sim::Finding OpenMpFindings::of_race(const openmp::Race& race) {
  const sim::SourceLocation earlier = line_of(race.earlier.where);
  const sim::SourceLocation later = line_of(race.later.where);
  if (race.is_false_sharing != 0) {
    return {
        .kind = sim::Kind::FalseSharing,
        .severity = sim::Severity::Warning,
        .where = later,
        .message = "threads keep writing to neighbouring variables",
        .label = describe_access(race.later),
        .related = {{earlier, describe_access(race.earlier)}},
        .explanation =
            "The values are right. But cores hand memory to each other in lines of 64 bytes, so "
            "each of these writes takes the line away from another core.",
        .advice = "Add up in a local variable, and write the shared array once at the end."};
  }
  return {.kind = sim::Kind::Race,
          .where = later,
          .message = "two threads use one variable at once, and at least one of them writes it",
          .label = describe_access(race.later),
          .related = {{earlier, describe_access(race.earlier)}},
          .explanation =
              "Threads share whatever was declared outside the parallel region, and nothing makes "
              "one of these two wait for the other. Which goes first is a matter of luck, and so "
              "is the result.",
          .advice = advice_on_race(race, earlier == later),
          .count = race.count};
}

std::vector<sim::Finding> OpenMpFindings::of_races(const std::vector<openmp::Race>& races) {
  std::vector<std::pair<std::uint64_t, sim::Finding>> candidates;
  candidates.reserve(races.size());
  for (const openmp::Race& race : races) candidates.emplace_back(race.address, of_race(race));
  // Two lines say more about a variable than one does.
  std::stable_partition(candidates.begin(), candidates.end(), [](const auto& candidate) {
    return candidate.second.where != candidate.second.related[0].where;
  });

  std::vector<sim::Finding> findings;
  std::set<std::uint64_t> addresses;
  std::set<std::set<sim::SourceLocation>> lines;
  for (const auto& [address, finding] : candidates) {
    if (finding.kind == sim::Kind::FalseSharing) findings.push_back(finding);
    if (finding.kind != sim::Kind::Race || !addresses.insert(address).second) continue;
    if (lines.insert({finding.where, finding.related[0].where}).second) findings.push_back(finding);
  }
  std::ranges::stable_sort(findings, {}, [](const sim::Finding& finding) {
    return std::pair(finding.severity, finding.where);
  });
  return findings;
}

sim::Finding OpenMpFindings::of_ending(const openmp::Summary& summary) {
  const std::string detail(summary.detail.begin(), std::ranges::find(summary.detail, '\0'));
  const sim::SourceLocation where = line_of(summary.where);
  switch (summary.ending) {
    case openmp::Ending::OutOfSteps:
      return {.kind = sim::Kind::EndlessLoop,
              .where = where,
              .message = "the call does not finish",
              .label = "it was here when it was stopped",
              .explanation = "It has done many times more work than this case needs.",
              .advice = "Check that each loop's variable moves towards its limit."};
    case openmp::Ending::Deadlock:
      return {.kind = sim::Kind::Deadlock,
              .where = where,
              .message = "a thread waits " + detail,
              .explanation = "Every thread is waiting for another, so none can go on.",
              .advice =
                  "All of a team's threads must meet the same barriers and shared loops, in "
                  "the same order, and every lock that is set must be unset."};
    case openmp::Ending::Unsupported:
      return {.kind = sim::Kind::Unsupported,
              .where = where,
              .message = "the OpenMP checker does not have " + detail,
              .explanation = "This is a limit of the checker, not a mistake in the program.",
              .advice = "Do without it: the lesson's directives are enough."};
    case openmp::Ending::Overrun:
      return {.kind = sim::Kind::OutOfBounds,
              .where = where,
              .message = "this line uses " + detail,
              .explanation = "It reads or overwrites whatever lies next in memory.",
              .advice =
                  "Check the first and the last index. Size an array of one element for each "
                  "thread with omp_get_max_threads(), since a team may be of any size."};
    case openmp::Ending::Aborted:
      return {.kind = sim::Kind::Crash,
              .where = where,
              .message = "the program aborts",
              .label = "at or just after this line",
              .explanation = "A failed assert, an uncaught exception or a damaged heap does that.",
              .advice = "Its last message on standard error says which."};
    default:
      return {.kind = sim::Kind::Crash,
              .where = where,
              .message = "your code crashed: " + detail,
              .label = "at or just after this line",
              .explanation =
                  "The usual causes are an index past the end of an array, and an "
                  "integer division by zero.",
              .advice = "Check the first and the last iteration, and an empty input."};
  }
}

}  // namespace warplab::judge
