// An instruction, decoded once into the form that the executor runs.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simulator/decode/register.h"
#include "simulator/device/spaces.h"
#include "simulator/ops/operation.h"

namespace warplab::sim {

namespace ptx {
struct Function;
struct Statement;
}  // namespace ptx

enum class Action : std::uint8_t {
  Compute,
  Load,    // sources: address
  Store,   // sources: address, values
  Atomic,  // sources: address, operands
  Fence,
  Branch,         // to `target` where the guard holds, else to `otherwise`
  IndexedBranch,  // sources: index into branch table `target`
  LoopEnd,        // the one way back to a loop's head, `target`
  Call,           // call site `target`; sources: the function's address
  Return,
  Exit,
  Barrier,   // sources: number, thread count, predicate
  Exchange,  // sources: member mask, value, lane, clamp
  ActiveMask,
  ReadClock,
  Sleep,
  Trap,
  Unsupported,  // refusal `target`
};

// The integer instructions from which a loop's counters are made.
enum class Sum : std::uint8_t { None, Copy, Add, Subtract };

struct ComputeDetails {
  LaneHandler run = nullptr;
  std::uint32_t options = 0;
  Flow flow = Flow::Computes;
  std::uint8_t data_sources = 0;
  std::uint8_t result_bits = 32;
  bool selects = false;  // selp: the third source picks one of the first two
  bool divides = false;  // by the last source
  Sum sum = Sum::None;
  Type type = Type::B32;  // of that source
};

struct MemoryDetails {
  std::uint64_t offset = 0;
  std::uint32_t site = 0;  // its number among the kernel's memory instructions
  Space space = Space::Generic;
  Type type = Type::B32;
  std::uint8_t elements = 1;
  std::uint8_t size = 4;             // bytes for each lane
  std::uint8_t unused_elements = 0;  // a bit for each element of a vector load that nothing reads
  bool is_volatile = false;
  // May meet other such accesses without racing, as atomics do.
  bool synchronises = false;
  bool peeks = false;          // a look at a value that a later cas, min, max, and, or checks again
  bool block_scoped = false;   // also of a fence
  bool releases = false;       // acts as a fence first
  bool acquires = false;       // acts as a fence afterwards
  bool read_only = false;      // promises that the kernel does not write what it loads: __ldg
  bool skips_cache = false;    // cannot get a stale copy from the multiprocessor's own cache
  bool only_compared = false;  // the loaded value reaches nothing but comparisons
  bool is_kept = false;        // the loaded value waits in a variable, for code that may not run
  bool collects = false;       // an atomic whose result is data, and steers no branch
  bool overwrites = false;     // an atomic exchange, for which the old value need not be set
  bool copies_struct = false;  // so the bytes it loads may be padding
  AtomicOperation in_global;
  AtomicOperation in_shared;

  bool uses_element(int element) const { return ((unused_elements >> element) & 1) == 0; }
};

enum class BarrierMode : std::uint8_t { Sync, Arrive, Count, All, Any };

enum class ExchangeMode : std::uint8_t {
  Sync,
  ShuffleUp,
  ShuffleDown,
  ShuffleButterfly,
  ShuffleIndex,
  VoteAll,
  VoteAny,
  VoteUniform,
  Ballot,
  MatchAny,
  MatchAll,
  Reduce,
};

constexpr bool is_shuffle(ExchangeMode mode) {
  return mode == ExchangeMode::ShuffleUp || mode == ExchangeMode::ShuffleDown ||
         mode == ExchangeMode::ShuffleButterfly || mode == ExchangeMode::ShuffleIndex;
}

struct Instruction {
  Action action = Action::Unsupported;
  bool guarded = false;
  bool guard_negated = false;
  bool counted = true;  // false for those that the decoder adds
  std::uint8_t flops = 0;
  std::uint8_t result_count = 0;
  std::uint8_t source_count = 0;
  std::uint32_t line = 0;  // in `Executable::lines`
  Register guard;
  std::array<Register, 4> results;
  std::array<Register, 5> sources;

  std::uint32_t target = 0;
  std::uint32_t otherwise = 0;
  ComputeDetails compute;
  MemoryDetails memory;
  BarrierMode barrier = BarrierMode::Sync;
  ExchangeMode exchange = ExchangeMode::Sync;
  decltype(AtomicOperation::apply) combine = nullptr;  // two lanes' values, in a reduction
  bool aligned = false;    // a barrier that the whole block must reach at one place
  bool polls = false;      // a loop that can see other threads' progress
  bool waits = false;      // a loop whose end depends on what it sees
  bool has_bound = false;  // a loop that compares `sources[0]` and `sources[1]` to decide its end

  // False when the compiler may have computed the result only to throw it away.
  bool surely_used = true;
  bool in_library = false;
  int spot = -1;          // equal for copies of one piece of source code
  int ptx_line = 0;       // 0 if it is in another module than its kernel, or the decoder added it
  int counted_loop = -1;  // of a LoopEnd, in `Executable::counted_loops`

  const ptx::Statement* statement = nullptr;  // that it carries out, in whole or in part

  std::span<Register> result_list() { return {results.data(), result_count}; }
  std::span<Register> source_list() { return {sources.data(), source_count}; }
  std::span<const Register> result_list() const { return {results.data(), result_count}; }
  std::span<const Register> source_list() const { return {sources.data(), source_count}; }

  bool touches_memory() const {
    return action == Action::Load || action == Action::Store || action == Action::Atomic;
  }

  // Of a load or an atomic: does anything read its result?
  bool uses_result() const { return memory.unused_elements != (1 << result_count) - 1; }
};

// Calls `visit` on each frame register that an instruction reads, its guard included.
template <class AnyInstruction, class Visit>
void for_each_read(AnyInstruction& instruction, Visit visit) {
  if (instruction.guarded && instruction.guard.in_frame()) visit(instruction.guard);
  for (auto& source : instruction.source_list()) {
    if (source.in_frame()) visit(source);
  }
}

}  // namespace warplab::sim
