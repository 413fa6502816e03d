// What a judge finds out. docs/judge-protocol.md gives the JSON form of each of these.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/debug/recording.h"
#include "simulator/runtime/activity/array_map.h"
#include "simulator/runtime/activity/records.h"

namespace warplab::judge {

enum class Outcome { Passed, Failed, Crashed, Exited, Timeout, Flooded, Unsupported, Skipped };

struct Mismatch {
  std::string where;  // "out[3][1]"
  std::string expected;
  std::string actual;
  sim::SourceLocation line;  // of the last write
  std::optional<sim::ThreadPosition> thread;
  int launch = 0;
};

// The values of an array, or of its first rows and columns, for a person to check.
struct Table {
  std::string name;
  std::string role;  // "input", "expected" or "actual"
  std::vector<std::int64_t> shape;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::int64_t> wrong;  // positions among those shown, row by row
  bool rest_is_zero = false;
};

// Thrown to end a case on the submission's account. Any other exception is a fault of ours.
struct Failure {
  Outcome outcome = Outcome::Failed;
  std::string message;
  std::vector<Mismatch> mismatches;
};

struct CaseResult {
  std::string name;
  std::string description;
  bool hidden = false;
  bool large = false;
  bool extreme = false;     // only a sample of it runs
  bool by_hand = false;     // it is so small that a failure shows all of its values
  bool degenerate = false;  // every call had an empty array
  bool depends_on_schedule = false;
  std::string schedule;  // the hostile one under which it failed, in words
  std::optional<Failure> failure;
  std::vector<sim::Finding> findings;
  std::vector<sim::runtime::LaunchRecord> launches;
  std::string output;
  std::uint64_t lines_cut = 0;  // from the end of `output`
  std::map<std::string, double> measures;
  std::vector<sim::runtime::ArrayMap> maps;
  std::vector<Table> tables;
  std::vector<sim::runtime::ListedCall> calls;  // these two are only for the debugger
  std::vector<sim::debug::Recording> recordings;
  std::vector<sim::runtime::Span> timeline;  // these two are only for a case that is estimated
  std::map<std::string, std::vector<sim::CompiledLine>> code;

  // Right values are not enough.
  bool fails() const {
    return failure ||
           std::ranges::count(findings, sim::Severity::Error, &sim::Finding::severity) > 0;
  }
};

enum class TimingOutcome { Measured, Wrong, BelowFloor, Noisy };

struct Timing {
  std::string device;
  std::string description;
  TimingOutcome outcome = TimingOutcome::Measured;
  std::string message;
  double seconds = 0;
  double reference_seconds = 0;
  double ceiling_seconds = 0;  // at the machine's nominal peak; 0 when that is unknown
  double noise = 0;
  int samples = 0;
  double bytes = 0;
  double flops = 0;
};

// The timed case, as a sample of it ran on the simulator.
struct EstimatedCase {
  CaseResult result;
  double bytes = 0;
  double flops = 0;
};

struct Results {
  std::optional<std::string> error;  // our fault, or the machine's
  std::vector<CaseResult> cases;
  bool has_timed_case = false;
  bool has_extreme_case = false;
  std::optional<Timing> timing;
  std::optional<EstimatedCase> estimated;
};

}  // namespace warplab::judge
