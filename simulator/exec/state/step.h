// A step is one warp instruction, carried out by the lanes whose guard holds.
#pragma once

#include <array>
#include <cstring>

#include "simulator/exec/state/launch.h"

namespace warplab::sim {

// A step as observers see it.
struct StepView {
  const Launch& launch;
  const Warp& warp;
  const Frame& frame;
  const Instruction& instruction;
  LaneMask lanes;

  std::uint32_t pc() const { return launch.pc_of(instruction); }
  ThreadPosition thread(int lane) const { return launch.thread_at(warp, lane); }
  SourceLocation where() const { return launch.location_of(instruction); }

  // What one lane of a store writes, followed by zeros.
  std::array<std::byte, 16> stored_bytes(int lane) const {
    const int size = size_of(instruction.memory.type);
    std::array<std::byte, 16> bytes{};
    std::byte* next = bytes.data();
    for (const Register& source : instruction.source_list().subspan(1)) {
      const std::uint64_t value = frame.value(source, lane);
      std::memcpy(next, &value, size);
      next += size;
    }
    return bytes;
  }
};

// A step as the executor sees it.
struct Step {
  Launch& launch;
  Warp& warp;
  Frame& frame;
  const Instruction& instruction;
  LaneMask lanes;

  StepView view() const { return {launch, warp, frame, instruction, lanes}; }
  std::uint32_t pc() const { return launch.pc_of(instruction); }

  // Counted from 1. See `Action`.
  Step part(int number) const { return {launch, warp, frame, (&instruction)[number], lanes}; }

  // As in `tell(&Observer::on_divergence, others)`.
  template <class Event, class... Arguments>
  void tell(Event event, const Arguments&... arguments) const {
    launch.observers.tell(event, view(), arguments...);
  }

  void report(const Fault& fault) const { tell(&Observer::on_fault, fault); }

  [[noreturn]] void stop(const Fault& fault, LaunchEnd end) const {
    report(fault);
    throw KernelStopped{end};
  }
  [[noreturn]] void refuse(std::string_view what) const {
    stop(Unsupported{what}, LaunchEnd::Unsupported);
  }
};

// The memory that an access's offsets count from. It is read-only if the warp is.
template <class Byte, class State>
struct BasicCells {
  Byte* bytes = nullptr;
  State* states = nullptr;
};
using Cells = BasicCells<std::byte, ByteState>;

template <class AnyWarp>
auto cells_of(AnyWarp& warp, const WarpAccess& access) {
  using Result = std::conditional_t<std::is_const_v<AnyWarp>,
                                    BasicCells<const std::byte, const ByteState>, Cells>;
  if (access.array != nullptr)
    return Result{access.array->bytes.data(), access.array->states.data()};
  if (access.space == Space::Local)
    return Result{warp.stack.bytes.data(), warp.stack.states.data()};
  return Result{access.owner->shared_bytes.data(), access.owner->shared_states.data()};
}

}  // namespace warplab::sim
