// A kernel as the card runs it: the machine instructions that ptxas made of its PTX.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "simulator/decode/executable.h"

namespace warplab::sim::timing {

// Each of a multiprocessor's schedulers has one of each.
enum class Pipe : std::uint8_t {
  None,
  Float,
  Multiply,
  Integer,
  Double,
  Special,
  Uniform,
  Memory,
  Constant,
  Tensor
};
constexpr int kPipes = 10;

enum class Role : std::uint8_t {
  Compute,
  ReadSpecial,  // threadIdx and the like
  Load,
  Store,
  Atomic,
  ConstantLoad,
  Copy,          // asynchronous
  Meet,          // at an mbarrier
  AsyncProduct,  // wgmma
  Commit,
  Await,
  Shuffle,
  Fence,
  Converge,  // lanes that a branch may have parted wait for each other
  Barrier,
  Branch,
  IndexedBranch,
  Call,
  Return,
  Exit,
};

constexpr std::uint32_t kNowhere = UINT32_MAX;

// A warp has this many counters, on which it waits for results that take no fixed time.
constexpr int kScoreboards = 6;
constexpr std::uint8_t kNoScoreboard = 7;

struct MachineInstruction {
  Pipe pipe = Pipe::None;
  Role role = Role::Compute;

  // The compiler schedules the code, and says so in each instruction.
  std::uint8_t stall = 1;  // cycles until the warp's next instruction
  std::uint8_t waits = 0;  // a bit for each scoreboard that must be clear first
  std::uint8_t result_scoreboard = kNoScoreboard;
  std::uint8_t source_scoreboard = kNoScoreboard;  // clears once its registers have been read

  std::array<std::uint8_t, 2> register_reads{};  // from the even bank and the odd
  std::uint8_t bytes = 4;                        // that each lane loads or stores
  std::uint32_t multiplies = 0;                  // of a tensor instruction, for one warp
  float multiply_cost = 1;                       // beside one of halves
  Queue queue = Queue::Copies;                   // of asynchronous work
  std::uint8_t pending_groups = 0;               // that a wait leaves
  bool commits = false;                          // a wgmma that ends its group
  bool awaits_copies = false;                    // an arrival that comes after them
  bool is_local = false;
  bool is_shared = false;
  bool is_conditional = false;
  bool is_helper_call = false;  // to the compiler's own code, as for a long division
  bool merges_lanes = false;    // an atomic that serves lanes with one address at once
  bool retries = false;         // a compare-and-swap with which the compiler made another atomic
  std::uint32_t target = kNowhere;  // the instruction that a branch or call leads to
  std::uint32_t origin = kNowhere;  // the PTX instruction that it was made from

  bool accesses_memory() const {
    return role == Role::Load || role == Role::Store || role == Role::Atomic ||
           role == Role::ConstantLoad || role == Role::Copy || role == Role::Meet;
  }
  bool ends_block() const {
    return role == Role::Branch || role == Role::IndexedBranch || role == Role::Call ||
           role == Role::Return || role == Role::Exit;
  }
};

struct MachineCode {
  std::vector<MachineInstruction> instructions;
  std::vector<std::string> texts;  // of each, as the disassembler prints it
  bool is_real = true;

  std::string_view opcode_of(std::uint32_t index) const;
};

// For a kernel whose machine code is unknown: one instruction for each of its PTX.
MachineCode stand_in_for(const Executable& executable);

}  // namespace warplab::sim::timing
