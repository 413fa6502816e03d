// Decides how much a race matters, and words it.
//
// nvcc may load a value that the source never asked for, and throw it away. So a race on a load
// that is not surely used stands only if, by the launch's end, that thread has used that load.
#pragma once

#include <map>

#include "simulator/checkers/findings/context.h"
#include "simulator/checkers/races/access_record.h"
#include "simulator/checkers/races/ordering.h"
#include "simulator/checkers/races/race_replay.h"

namespace warplab::sim {

struct Collision {
  AccessRecord earlier;
  int lane = 0;            // of the access that is happening now
  std::uint32_t byte = 0;  // within that access
};

class RaceFindings {
 public:
  RaceFindings(const CheckContext& context, Ordering& ordering)
      : launch_(context.launch),
        findings_(context.findings),
        replay_(context.replay),
        ordering_(ordering) {}

  void add(const StepView& step, const WarpAccess& access, const Collision& collision);

 private:
  struct SitePair {
    bool is_certain = false;
    ThreadSet speculative_readers{};
  };

  const Launch& launch_;
  LaunchFindings& findings_;
  RaceReplay& replay_;
  Ordering& ordering_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, SitePair> pairs_;  // by pc
};

}  // namespace warplab::sim
