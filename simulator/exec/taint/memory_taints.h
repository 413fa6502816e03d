// Carries taints between registers and memory.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// The tainted bits among `size` bytes, and their origin. `place` says where the bytes are.
Taint taint_of(const Launch& launch, const ByteState* states, int size, const TaintOrigin& place);

// For the copy of a byte that was never written.
ByteState state_of_copy(const Step& step, const WarpAccess& access, int lane, std::uint32_t offset);

// For a load of bytes that are not all written.
void taint_unwritten(const Step& step, const WarpAccess& access);

// For a load that the program may not have asked for. See `LoadUses`.
void taint_speculation(const Step& step, const WarpAccess& access);

// For one lane of an atomic on bytes that are not all written.
void taint_old_value(const Step& step, const WarpAccess& access, int lane, const ByteState* states);

void store_taints(const Step& step, const WarpAccess& access);

}  // namespace warplab::sim
