// What a checker is given when a launch starts. registry.cpp lists the checkers.
#pragma once

#include <map>
#include <memory>

#include "simulator/checkers/findings/launch_findings.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

class RaceReplay;

// What the checkers remember from one launch to the next.
struct CheckHistory {
  std::uint64_t epoch = 0;  // the race checker's clock
  // For each state of a tainted byte, the finding to report if the byte turns out to matter.
  std::map<ByteState, Finding> taint_findings;
};

struct CheckContext {
  const Launch& launch;
  LaunchFindings& findings;
  CheckHistory& history;
  RaceReplay& replay;  // collects the races that may be harmless
};

// A checker is an observer that adds findings. Each launch gets a new one, or none if it has
// nothing to check.
using MakeChecker = std::unique_ptr<Observer>(const CheckContext&);

}  // namespace warplab::sim
