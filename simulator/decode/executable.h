// A kernel that is ready to run, with every function it can call.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "simulator/decode/instruction.h"
#include "simulator/decode/matrix_work.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim {

// Registers that hold their value from the moment a function starts.
enum class Special : std::uint8_t {
  ThreadX,
  ThreadY,
  ThreadZ,
  BlockX,
  BlockY,
  BlockZ,
  BlockDimX,
  BlockDimY,
  BlockDimZ,
  GridDimX,
  GridDimY,
  GridDimZ,
  Lane,
  LaneMaskEqual,
  LaneMaskBelow,
  LaneMaskUpTo,
  LaneMaskAbove,
  LaneMaskFrom,
  Warp,
  Multiprocessor,
  DynamicSharedBytes,
  TotalSharedBytes,
  GridWorkspaceHigh,
  GridWorkspaceLow,
  ClusterX,
  ClusterY,
  ClusterZ,
  ClustersX,
  ClustersY,
  ClustersZ,
  InClusterX,
  InClusterY,
  InClusterZ,
  ClusterDimX,
  ClusterDimY,
  ClusterDimZ,
  RankInCluster,
  ClusterBlocks,
  HasCluster,
  FrameAddress,
};

// A shared array within its block's memory, or a local one within its function's frame.
struct Extent {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::string name;
  std::string symbol;         // of a shared array, as in the PTX
  std::uint32_t routine = 0;  // that a local array belongs to
};

enum class Builtin : std::uint8_t { None, Printf, AssertFail, Malloc, Free, DeviceRuntime };

struct Routine {
  Builtin builtin = Builtin::None;
  std::string symbol;
  std::uint32_t entry = 0;  // its first instruction
  std::uint32_t end = 0;
  std::uint32_t slots = 0;
  std::uint32_t frame_bytes = 0;  // local arrays, then the arguments of its calls
  std::vector<Extent> parameters;
  std::vector<Extent> returns;
  std::vector<std::pair<Special, Register>> specials;
  std::vector<Register> maybe_unwritten;  // read on some path that has not written them

  // Debug information finds variables and inlined calls by these.
  const ptx::Function* syntax = nullptr;
  std::vector<std::string> register_names{""};  // as in the PTX; the first is for those with none
  std::uint32_t depot_offset = 0;               // in the frame, of the variables that are in memory
};

struct CallSite {
  std::vector<Extent> arguments;
  std::vector<Extent> returns;
};

// A constant register that each launch fills from the kernel's arguments.
struct ArgumentBinding {
  Register constant;
  std::uint32_t offset = 0;
  Type type = Type::B32;
};

// A loop that ends when a counter reaches a bound, so that its number of turns can be foreseen.
struct CountedLoop {
  std::vector<Register> counters;  // those that each turn changes by a fixed amount
  bool skips_exactly = false;  // the counters alone decide its addresses, its branches and its end
};

// An instruction that only computes, with no more than the interpreter needs in the usual case.
struct PlainOperation {
  LaneHandler run = nullptr;
  std::uint32_t options = 0;
  std::uint32_t result = 0;  // a slot of the frame
  std::array<Register, 3> sources;
};

// Such instructions in a row, which no lane can enter but at the first.
struct StraightRun {
  std::uint32_t length = 0;           // in instructions; 0 where none starts
  std::uint32_t first = 0, last = 0;  // of its operations, which leave out those that nothing reads
};

// Loads of words from shared memory, at fixed distances from the address in one register.
struct ReadSeries {
  struct Read {
    std::uint32_t pc = 0;
    std::uint32_t site = 0;
    std::int32_t distance = 0;  // from the first, in bytes
  };
  std::vector<Read> reads;
  std::int32_t lowest = 0, highest = 0;  // of the distances
};

// The inner loop of a tiled kernel: a straight run that has such loads among its operations. Those
// have no handler. Their `options` are the distance, and their first source is the series' number.
struct TileRun {
  static constexpr std::size_t kMostSeries = 16;

  std::uint32_t pc = 0;
  std::uint32_t length = 0;
  std::uint32_t last_load_pc = 0;
  std::vector<ReadSeries> series;
  std::vector<PlainOperation> operations;
};

struct Executable {
  std::vector<Instruction> code;
  std::vector<StraightRun> runs;  // by pc
  std::vector<PlainOperation> plain_operations;
  std::vector<TileRun> tile_runs;
  std::vector<Routine> routines;  // the kernel is first
  std::map<Address, std::uint32_t> routine_at;
  std::vector<CallSite> call_sites;
  std::vector<std::vector<std::uint32_t>> branch_tables;
  std::map<Address, std::uint32_t> argument_bytes_of_children;  // the kernels that it launches
  std::vector<Rearrangement> rearrangements;
  std::vector<Product> products;
  std::vector<std::string> refusals;    // what each unsupported instruction needs
  std::vector<std::uint32_t> site_pcs;  // of the memory instructions
  std::vector<SourceLocation> lines;    // an unknown one stands for the launch's own line

  std::vector<Slot> constants;
  std::vector<ArgumentBinding> bindings;
  Allocation* argument_copy = nullptr;  // only where the kernel takes an argument's address

  // The first shared array is the dynamic one, which starts after all the others.
  std::vector<Extent> shared_arrays;
  std::uint32_t static_shared_bytes = 0;
  std::vector<Extent> local_arrays;

  // Offsets of the pointer arguments that a store may go through, unless it may go anywhere.
  std::vector<std::uint32_t> written_arguments;
  bool writes_anywhere = false;

  bool reaches_other_blocks = false;  // their shared memory
  bool has_phases = false;            // of an mbarrier, or of a cluster's barrier

  std::vector<CountedLoop> counted_loops;
  bool is_steered_by_data = false;       // a loaded value decides an address or a branch
  bool is_steered_by_constants = false;  // one from constant memory does

  bool has(Action action) const {
    return std::ranges::find(code, action, &Instruction::action) != code.end();
  }

  // Whether some loop goes on until it sees another thread's doing.
  bool waits() const { return std::ranges::any_of(code, &Instruction::waits); }
};

}  // namespace warplab::sim
