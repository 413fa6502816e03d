// What a signal handler needs of the host's processor: x86-64 or 64-bit ARM.
#pragma once

#include <ucontext.h>

#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime::client {

// Fills in `writes`, `stack_pointer` and `can_step`.
void describe_fault(ucontext_t& context, protocol::Fault& fault);

// Makes the program run the faulting instruction alone, and then get SIGTRAP.
void begin_single_step(ucontext_t& context);

// At that SIGTRAP, lets the program go on from the next instruction.
void end_single_step(ucontext_t& context);

}  // namespace warplab::sim::runtime::client
