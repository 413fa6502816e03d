// Barriers in shared memory, which count arrivals and bytes.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

struct MbarrierAt {
  Mbarrier& state;
  Block& home;
  std::uint32_t offset = 0;

  Meeting meeting() const { return {&home, offset, state.phase}; }
};

// Ends the kernel if none is set up there.
MbarrierAt find_mbarrier(const Step& step, int lane, Address address);

// Any instruction of the family. Returns the lanes that wait for a phase that has not ended.
LaneMask use_mbarrier(const Step& step);

// Lets lanes that wait go on, with the answer that the phase has not ended.
void time_out(const Step& step);

}  // namespace warplab::sim
