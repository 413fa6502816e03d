// Puts what the checked OpenMP runtime saw into the words and lines that a student reads.
#pragma once

#include <vector>

#include "common/openmp/protocol.h"
#include "simulator/runtime/host/sites.h"
#include "simulator/runtime/state/options.h"

namespace warplab::judge {

class OpenMpFindings {
 public:
  explicit OpenMpFindings(const sim::runtime::SessionOptions& options);

  // One finding for each variable, and none that repeats another's lines.
  std::vector<sim::Finding> of_races(const std::vector<openmp::Race>& races);

  // For a call that did not return.
  sim::Finding of_ending(const openmp::Summary& summary);

 private:
  sim::SourceLocation line_of(const openmp::Frames& frames);
  sim::Finding of_race(const openmp::Race& race);

  sim::runtime::HostBinary executable_;
  sim::runtime::Sites sites_;
};

}  // namespace warplab::judge
