#include "simulator/checkers/findings/launch_findings.h"

#include <algorithm>

namespace warplab::sim {
namespace {

bool is_error_of(const Finding& finding, Kind kind) {
  return finding.kind == kind && finding.severity == Severity::Error;
}

// Races and unwritten values follow from a barrier that some threads miss.
void put_missed_barriers_first(std::vector<Finding>& findings) {
  const auto first_effect = std::ranges::find_if(findings, [](const Finding& finding) {
    return finding.kind == Kind::Race || finding.kind == Kind::UninitializedRead;
  });
  std::stable_partition(first_effect, findings.end(), [](const Finding& finding) {
    return is_error_of(finding, Kind::BarrierDivergence);
  });
}

// An index that runs off the end of a row meets the next row's thread before it leaves the array.
void put_overruns_before_their_races(std::vector<Finding>& findings) {
  for (auto overrun = findings.begin(); overrun != findings.end(); ++overrun) {
    if (!is_error_of(*overrun, Kind::OutOfBounds)) continue;
    const auto race = std::find_if(findings.begin(), overrun, [&](const Finding& finding) {
      return finding.kind == Kind::Race && finding.array == overrun->array &&
             finding.where == overrun->where;
    });
    std::rotate(race, overrun, overrun + 1);
  }
}

}  // namespace

void LaunchFindings::hand_over(Report& report) {
  std::vector<Finding> findings;
  for (Entry& entry : entries_) {
    if (entry.holds()) findings.push_back(std::move(entry.finding));
  }
  put_overruns_before_their_races(findings);
  put_missed_barriers_first(findings);
  for (Finding& finding : findings) report.add(std::move(finding));
}

}  // namespace warplab::sim
