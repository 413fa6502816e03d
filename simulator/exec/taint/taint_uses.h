// What happens when a program depends on a tainted value.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Notes that the load behind a taint, if there is one, was not thrown away.
void note_load_is_used(Launch& launch, const TaintOrigin& origin);

// Notes that the values from two loads are now one, which is followed under the name of `kept`.
void note_loads_are_merged(Launch& launch, const TaintOrigin& kept, const TaintOrigin& lost);

void use_taint(const Step& step, const TaintOrigin& origin, ValueUse use);

// Uses the taint of each of the step's lanes once, and then drops it.
void use_taints(const Step& step, Register source, ValueUse use);

// Says that the program depends on the step's lanes of `source`.
inline void depend_on(const Step& step, Register source, ValueUse use) {
  const Taints& taints = step.frame.taints;
  if (taints.any() && (taints.lanes(source) & step.lanes) != 0) use_taints(step, source, use);
}

// Whether library code is working on its own scratch memory, which it may leave partly unset.
bool is_library_scratch(const Step& step, const TaintOrigin& origin);

}  // namespace warplab::sim
