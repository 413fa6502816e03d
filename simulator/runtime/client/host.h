// What the stand-in runtime knows of the process that it lives in.
#pragma once

#include <csetjmp>
#include <cstdint>

#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime::client {

protocol::Image executable_image();
protocol::CallStack current_stack();

// The host's side of a copy that starts at `address`, with the room that it has there: to the end
// of the heap block that it starts, or of the stack frame that holds it.
protocol::CopySide side_at(const void* address);
std::uint64_t heap_block_size(const void* start);

// Reports crashes from now on, and this thread's stack overflows too.
void catch_faults();

// While set, a memory fault jumps here instead of being reported.
sigjmp_buf*& fault_recovery();

// Runs `work`, which must own nothing. False if it hit a memory fault.
template <class Work>
bool survives(Work work) {
  sigjmp_buf recovery;
  sigjmp_buf* const outer = fault_recovery();
  if (sigsetjmp(recovery, 0) != 0) {
    fault_recovery() = outer;
    return false;
  }
  fault_recovery() = &recovery;
  work();
  fault_recovery() = outer;
  return true;
}

// From now on, system calls on these addresses are announced to the server first.
void watch_system_calls(std::uint64_t begin, std::uint64_t end);

// Whether the next reading of a clock is announced to the server.
void watch_clocks(bool is_watched);

}  // namespace warplab::sim::runtime::client
