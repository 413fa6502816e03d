// The work that a program queues on a stream, as values. A handler in calls/ checks a call and
// describes its work. Running the work is a separate step, which reads nothing of the request.
#pragma once

#include <string>
#include <variant>

#include "simulator/runtime/state/region.h"
#include "simulator/runtime/work/library_work.h"

namespace warplab::sim::runtime {

struct KernelWork {
  const RegisteredKernel* kernel = nullptr;
  protocol::KernelLaunch shape;
  std::string arguments;  // laid out as the kernel's parameters
};

struct CopyWork {
  Region to, from;
  Direction direction = Direction::None;
  HostMemory host_memory = HostMemory::None;
  bool is_async = false;
};

struct FillWork {
  Region to;
  std::uint32_t value = 0;
  std::uint32_t element_bytes = 1;
};

struct Work {
  StreamId stream = kDefaultStream;
  Site site = kUnknownSite;  // of the call that queued it
  std::variant<KernelWork, CopyWork, FillWork, LibraryWork> what;
};

// Gives the work its place in its stream, and carries it out.
void run(State& state, const Work& work);

// Does something once the program has done all that the current call has asked of it so far.
template <class Step>
void then(State& state, Step step) {
  state.call.host_requests.emplace_back([step = std::move(step)](bool) mutable {
    step();
    return std::nullopt;
  });
}

// The parts of `run`. The first puts the work on its stream and on the timeline, to last `seconds`.
Ticket place(State& state, const Work& work, Engine engine, Span span, double seconds,
             double share = 1);
void run_kernel(State& state, const Work& work, const KernelWork& launch);
void run_copy(State& state, const Work& work, const CopyWork& copy);
void run_fill(State& state, const Work& work, const FillWork& fill);
void run_library(State& state, const Work& work, const LibraryWork& call);

}  // namespace warplab::sim::runtime
