// How long a launch would take on a real card, and why. docs/time-model.md explains each figure.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/report/finding.h"

namespace warplab::sim {

// The parts of a GPU that have a peak rate.
enum class Unit : std::uint8_t {
  Dram,
  L2,
  L1,
  Shared,
  Constant,
  Atomics,
  Float,
  Double,
  Integer,
  Special,
  Tensor,
  Issue,
  BlockStarts
};
inline constexpr std::array<std::string_view, 13> kUnitNames{
    "dram", "l2",      "l1",      "shared", "constant", "atomics",     "fp32",
    "fp64", "integer", "special", "tensor", "issue",    "block-starts"};

// What a warp waits for between two of its instructions.
enum class Stall : std::uint8_t { Memory, SharedMemory, Barrier, Arithmetic, Turn };
inline constexpr std::array<std::string_view, 5> kStallNames{"memory", "shared", "barrier",
                                                             "arithmetic", "turn"};

template <class Key, std::size_t kSize>
struct Tally {
  std::array<double, kSize> values{};

  double& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  double operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
};
using PerUnit = Tally<Unit, kUnitNames.size()>;
using PerStall = Tally<Stall, kStallNames.size()>;

struct LineShare {
  SourceLocation where;
  double share = 0;  // of all the time that warps spend
};

// What was left out of a launch that ran only in part.
struct Coverage {
  std::uint64_t blocks_run = 0;
  bool skipped_turns = false;
  bool was_stopped = false;              // before its end, so it would take longer
  std::vector<std::string> inputs_from;  // earlier kernels that ran only in part
  bool inputs_steer = false;             // loaded values decide its addresses or its branches
};

struct Estimate {
  double seconds = 0;
  std::string_view limited_by;   // a unit, "latency", "too-few-blocks" or "launch"
  PerUnit busy;                  // each as a share of its peak
  PerStall stalls;               // they add up to 1
  std::vector<LineShare> lines;  // in source order

  double instructions = 0;  // of machine code, by warps
  double dram_bytes = 0;
  double l1_hit_rate = 0;
  double l2_hit_rate = 0;
  double occupancy = 0;   // the mean share of a busy multiprocessor's warps that are in use
  double waves = 0;       // of as many blocks as the card holds at once
  double card_share = 1;  // what it leaves can serve a kernel in another stream
  bool from_machine_code = true;
  Coverage coverage;
};

// One source line of a kernel, with what it compiles to.
struct CompiledLine {
  SourceLocation where;
  std::vector<std::string> ptx;
  std::vector<std::string> machine_code;
};

}  // namespace warplab::sim
