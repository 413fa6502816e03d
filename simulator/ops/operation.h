// The instructions that only compute: registers in, registers out, 32 lanes at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "simulator/device/lanes.h"
#include "simulator/ptx/opcode.h"

namespace warplab::sim {

// Each pointer is to a 32-byte-aligned register: 32 lanes of 8 bytes for a 64-bit type, and of
// 4 bytes for any other. A predicate lane is 0 or 1. Handlers read only the low bits of a narrower
// source, and widen a narrower result by its type's sign. A result may be the same register as a
// source. Inactive lanes hold anything, and must be left as they are.
struct LaneOperands {
  void* results[4];
  const void* sources[5];
  LaneMask active;
  std::uint32_t options;
};

using LaneHandler = void (*)(const LaneOperands&);

// How a result depends on its sources, which decides how far an unwritten bit spreads.
enum class Flow : std::uint8_t {
  // Each result bit is a constant or rises with bits of the first `data_sources` sources; the
  // rest choose which. mov, selp, and, or, shifts, bfe, bfi, prmt, cvt between integers.
  Moves,
  // Each result bit depends on the same bit of each source: xor, not, lop3.
  Bitwise,
  // Any source bit may change any result bit.
  Computes,
};

struct Operation {
  LaneHandler run = nullptr;
  std::uint32_t options = 0;  // passed to `run`, for modifiers that get no handler of their own
  std::vector<Type> results;  // in the order written; `p|q` is two
  std::vector<Type> sources;
  Flow flow = Flow::Computes;
  int data_sources = 0;
  int flops = 0;  // for each active lane

  // The carry flag of `add.cc`, `addc` and the like is a predicate, last among results or sources.
  bool writes_carry = false;
  bool reads_carry = false;
};

// How many registers an instruction names, a braced list or `p|q` counting each of its own. That
// tells `mov.b64 d, {lo, hi}` from `mov.b64 {lo, hi}, a`, and `setp p` from `setp p|q`.
struct OperandCounts {
  int results = 1;
  int sources = 0;
};

// Nothing when the instruction, a modifier or the operand count is unknown.
std::optional<Operation> find_operation(const Opcode& opcode, OperandCounts counts);

// The arithmetic of `atom` and `red`, for one lane. Values are zero-extended.
struct AtomicOperation {
  std::uint64_t (*apply)(std::uint64_t old, std::uint64_t b, std::uint64_t c) = nullptr;
  Type type = Type::B32;
  int sources = 1;  // after the address
  int flops = 0;
  // cas, min, max, and, or: programs often look at the old value first, to skip or seed these.
  bool conditional = false;
};

// Takes the operation, its type and `noftz`, and leaves space, scope and ordering to the caller.
// Float additions flush subnormals in global memory alone.
std::optional<AtomicOperation> find_atomic(Opcode& opcode, bool in_global_memory);

}  // namespace warplab::sim
