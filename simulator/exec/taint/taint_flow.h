// Carries taints through the instructions that only compute.
#pragma once

#include "simulator/exec/state/warp.h"

namespace warplab::sim {

struct Step;

inline LaneOperands operands_of(const Frame& frame, const Instruction& instruction,
                                LaneMask lanes) {
  LaneOperands operands;  // NOLINT(cppcoreguidelines-pro-type-member-init): the hottest path
  operands.results[0] = frame[instruction.results[0]];
  for (int i = 0; i < 3; ++i) operands.sources[i] = frame[instruction.sources[i]];
  if (instruction.result_count > 1 || instruction.source_count > 3) {
    for (int i = 1; i < 4; ++i) operands.results[i] = frame[instruction.results[i]];
    for (int i = 3; i < 5; ++i) operands.sources[i] = frame[instruction.sources[i]];
  }
  operands.active = lanes;
  operands.options = instruction.compute.options;
  return operands;
}

inline bool involves_taints(const Taints& taints, const Instruction& instruction, LaneMask lanes) {
  LaneMask tainted = 0;
  for (const Register& source : instruction.source_list()) tainted |= taints.lanes(source);
  for (const Register& result : instruction.result_list()) tainted |= taints.lanes(result);
  return (tainted & lanes) != 0;
}

void compute_with_taints(const Step& step);

}  // namespace warplab::sim
