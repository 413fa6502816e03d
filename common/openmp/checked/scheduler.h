// Runs the threads one at a time, each as if it had a core of its own. A thread's time is a count
// of steps, and whenever threads meet, the one that is furthest behind goes first. So who takes a
// chunk or a lock follows from the code and its input, and never from the machine.
#pragma once

#include <functional>
#include <string_view>

#include "common/openmp/checked/call_tree.h"
#include "common/openmp/checked/fibre.h"
#include "common/openmp/checked/vector_clock.h"

namespace warplab::openmp {

struct Member;
using Condition = std::function<bool()>;

struct Thread {
  Thread() { clock.tick(id); }
  Thread(std::uint32_t id, void (*body)()) : id(id), fibre(body) { clock.tick(id); }

  // All that this thread has done so far happens before what follows an `acquire` of `published`.
  void release(VectorClock& published) {
    published.join(clock);
    clock.tick(id);
  }
  void acquire(const VectorClock& published) { clock.join(published); }

  const std::uint32_t id = 0;
  Fibre fibre;
  VectorClock clock;
  Site site;                // the latest that it has reported from
  std::uint64_t steps = 0;  // taken in this call
  std::uint64_t time = 0;   // those, and as many as it could have taken while it waited
  const Condition* awaited = nullptr;
  const char* waiting_for = nullptr;
  Member* member = nullptr;  // its place in the innermost team
};

// The running thread.
Thread& self();

// Thread 0 is the process's own. Any other starts in `body` when first asked for, and never ends.
Thread& thread_numbered(std::uint32_t id, void (*body)());

// Of the call that is being made.
Counts& counts();

void count_step();

// Lets every thread that is behind this one catch up. Comes before any use of shared state.
void take_turn();

// `what` completes "the thread is waiting", should it wait for ever. It is null for a wait that
// can only be the result of another. Whoever makes the condition true calls `wake_waiters`.
void wait_until(const Condition& condition, const char* what);
void wake_waiters();

// Gives up the call, after which no other can be made.
[[noreturn]] void end_call(Ending ending, std::string_view detail = {});

// Runs `call` as thread 0, from time 0.
Summary supervise(const Setup& setup, const std::function<void()>& call);

}  // namespace warplab::openmp

// The instruction of the submission's that called the function in which this stands.
#define WARPLAB_CALLER __builtin_return_address(0)
