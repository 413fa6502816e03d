// What each machine opcode does, and which pipe runs it.
#pragma once

#include <string_view>

#include "simulator/timing/code/machine_code.h"

namespace warplab::sim::timing {

// Takes an opcode with its modifiers, such as "LDG.E.128". An unknown one counts as integer work.
MachineInstruction classify(std::string_view opcode);

}  // namespace warplab::sim::timing
