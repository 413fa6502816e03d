// Works out what would repair a race, from what the two threads did about it.
#pragma once

#include "simulator/checkers/races/access_record.h"
#include "simulator/checkers/races/ordering.h"
#include "simulator/report/finding.h"

namespace warplab::sim {

struct RaceSide {
  const Instruction* instruction = nullptr;
  std::uint64_t block = 0;
  std::uint32_t thread = 0;
  Epoch epoch = 0;

  bool is(Action action) const { return instruction->action == action; }
};

// `later` is the access of `step`. Sets the advice, and may add to the explanation and the places.
void advise_on_race(Ordering& ordering, const StepView& step, const RaceSide& earlier,
                    const RaceSide& later, Finding& finding);

}  // namespace warplab::sim
