// All the checkers of one launch.
#pragma once

#include <memory>
#include <vector>

#include "simulator/checkers/findings/context.h"
#include "simulator/checkers/races/race_replay.h"

namespace warplab::sim {

// Each is defined in the file that it is named for.
MakeChecker make_sample_checker, make_bounds_checker, make_unwritten_checker, make_barrier_checker,
    make_division_checker, make_misuse_checker, make_proxy_checker, make_stop_checker;

class Checkers {
 public:
  // Adds them to the launch's observers.
  Checkers(Launch& launch, CheckHistory& history);

  LaunchFindings& findings() { return findings_; }
  RaceReplay& replay() { return replay_; }

 private:
  LaunchFindings findings_;
  RaceReplay replay_;
  std::vector<std::unique_ptr<Observer>> checkers_;
};

}  // namespace warplab::sim
