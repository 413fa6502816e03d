// An instruction, decoded once into the form that the executor runs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "simulator/decode/register.h"
#include "simulator/device/spaces.h"
#include "simulator/ops/operation.h"
#include "simulator/textures/texture.h"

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

  // Those marked * are followed by *parts*: loads and stores that never run by themselves. They
  // name the accesses that the instruction makes, for findings and counters.
  Rearrange,    // by rearrangement `target`
  Multiply,     // * product `target`
  Copy,         // * starts one, as `copy` says
  CommitGroup,  // of `queue`
  AwaitGroups,  // of `queue`, but for the latest `target`
  ProxyFence,
  Mbarrier,  // sources: address, count or phase
  ClusterArrive,
  ClusterWait,
  Fetch,    // * from a texture; sources: its handle, layer, 3 coordinates, level or gradients
  Locate,   // a surface's texel; sources: as for a fetch; results: address, whether inside
  Measure,  // axis `target` of a texture or surface
};

// The integer instructions from which a loop's counters are made.
enum class Sum : std::uint8_t { None, Copy, Add, Subtract };

struct ComputeDetails {
  LaneHandler run = nullptr;
  std::uint32_t options = 0;
  Flow flow = Flow::Computes;
  std::uint8_t data_sources = 0;
  std::uint8_t result_bits = 32;
  bool is_needless = false;  // a copy whose readers now read its source
  bool selects = false;      // selp: the third source picks one of the first two
  bool divides = false;      // by the last source
  Sum sum = Sum::None;
  Type type = Type::B32;  // of that source
};

struct MemoryDetails {
  std::uint64_t offset = 0;
  std::uint32_t site = 0;      // its number among the kernel's memory instructions
  std::int32_t tile_run = -1;  // the one that starts with this load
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
  bool is_plain_word = false;  // a load of one word that is surely used, and orders nothing
  bool is_part = false;        // see `Action`
  std::uint8_t element_bytes = 0;  // in the source, where that is not the size of `type`
  AtomicOperation in_global;
  AtomicOperation in_shared;

  int unit() const { return element_bytes != 0 ? element_bytes : size_of(type); }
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
  Elect,
  Converge,  // all 32 lanes, before an instruction that they carry out as one
};

// Each kind of asynchronous work has groups of its own.
enum class Queue : std::uint8_t { Copies, BulkCopies, Products };
constexpr int kQueues = 3;

// The sources of a copy are: to, from, size, mbarrier, mask of blocks, and then coordinates or
// values. `from` or `to` is a tensor map in a tensor copy.
struct CopyDetails {
  enum class Form : std::uint8_t { ByThread, Bulk, TensorLoad, TensorStore, Values };
  enum Source : std::uint8_t { kTo, kFrom, kSize, kMbarrier, kBlocks, kRest };

  Form form = Form::ByThread;
  bool has_mbarrier = false;
  bool is_multicast = false;
};

enum class MbarrierMode : std::uint8_t {
  Init,
  Invalidate,
  Arrive,
  ArriveAndDrop,
  ArriveAfterCopies,
  AddPending,
  ExpectBytes,
  CompleteBytes,
  TestToken,
  TestParity,
};

struct TextureDetails {
  enum class Edges : std::uint8_t { Trap, Clamp, Zero };  // of a surface

  Geometry geometry = Geometry::D1;
  Edges edges = Edges::Trap;
  bool has_whole_coordinates = false;
  std::int8_t gathered_channel = -1;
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
  std::uint16_t flops = 0;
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

  Queue queue = Queue::Copies;
  CopyDetails copy;
  MbarrierMode mbarrier = MbarrierMode::Init;
  TextureDetails texture;

  // In place of `results` or `sources`, where those are too short.
  std::vector<Register> many_results, many_sources;

  std::span<Register> result_list() {
    return {result_count > results.size() ? many_results.data() : results.data(), result_count};
  }
  std::span<Register> source_list() {
    return {source_count > sources.size() ? many_sources.data() : sources.data(), source_count};
  }
  std::span<const Register> result_list() const {
    return {result_count > results.size() ? many_results.data() : results.data(), result_count};
  }
  std::span<const Register> source_list() const {
    return {source_count > sources.size() ? many_sources.data() : sources.data(), source_count};
  }

  bool touches_memory() const {
    return action == Action::Load || action == Action::Store || action == Action::Atomic;
  }

  // The checks of memory see each use of an mbarrier as a load that has no result.
  bool is_mbarrier_use() const {
    return action == Action::Load && result_count == 0 && !memory.is_part;
  }

  AccessKind access_kind() const {
    if (action == Action::Load) return AccessKind::Load;
    return action == Action::Store ? AccessKind::Store : AccessKind::Atomic;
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
