// What a kernel can do wrong that the executor itself must notice, in order to go on or to stop.
// These are bare facts. The checkers decide how much each matters, and put it into words.
#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "simulator/exec/events/access.h"

namespace warplab::sim {

// ---- One lane's access. After the first three the access is dropped, and the kernel may go on.

struct Overrun {
  int lane;
  Region region;
  std::int64_t offset;  // in bytes from the region's start
};

struct FreedAccess {
  int lane;
  const Allocation* array;
  Address address;
};

// A local variable whose function has returned.
struct DeadLocalAccess {
  int lane;
};

// An address that is not in or near any array.
struct WildAddress {
  int lane;
  Address address;
};

struct MisalignedAccess {
  int lane;
  Region region;
  Address address;
};

struct ConstantWrite {
  int lane;
  const Allocation* array;
};

struct BadFree {
  int lane;
  bool is_repeat;  // or else malloc never gave this address
};

// ---- The mask of a shuffle, vote, match or __syncwarp. The lanes go on.

struct LaneOutsideMask {
  int lane;
  LaneMask mask;
};

struct LanesNeverCome {
  LaneMask mask;
  LaneMask missing;
};

struct LanesExited {
  LaneMask mask;
  LaneMask exited;
};

// ---- An instruction is used against its rules. Unless a card lets that pass, the kernel ends.

struct Misuse {
  enum class Rule : std::uint8_t {
    WholeWarp,       // value: the lanes that have come
    WholeWarpgroup,  // value: a warp that is missing
    MbarrierIsSetUp,
    MbarrierCount,      // value: that count
    NoSpareArrivals,    // value: arrivals; limit: those that were pending
    RankInCluster,      // value: the rank; limit: the cluster's blocks
    BlockHasStarted,    // value: its rank
    BlockHasNotExited,  // value: its rank
    BulkSize,           // value: the size
    SourceSize,         // value: that size; limit: the copy's
    TensorMapIsValid,
    TensorAxes,       // value: the coordinates; limit: the map's axes
    BoxAlignment,     // value: bytes past a multiple of 128
    CornerAlignment,  // value: the first coordinate; limit: what it must be a multiple of
    StoreCorner,      // value: a negative coordinate
    CopyOutlivesBlock,
    TextureIsValid,
    SurfaceIsValid,
    InsideSurface,     // value: the coordinate; limit: the extent
    SurfaceAlignment,  // value: x; limit: the access's size
  };

  Rule rule;
  int lane = 0;
  std::int64_t value = 0;
  std::int64_t limit = 0;
};

// ---- Instructions that end the kernel.

struct FailedAssertion {
  int lane;
  std::string_view condition;
};

struct Trap {};
struct WildCall {};
struct StackOverflow {};

struct Unsupported {
  std::string_view what;
};

// What one instruction did wrong.
using Fault = std::variant<Overrun, FreedAccess, DeadLocalAccess, WildAddress, MisalignedAccess,
                           ConstantWrite, BadFree, LaneOutsideMask, LanesNeverCome, LanesExited,
                           Misuse, FailedAssertion, Trap, WildCall, StackOverflow, Unsupported>;

struct Block;

// Every thread of the block's cluster waits for something that cannot happen.
struct StuckBarriers {
  const Block* block;
};

// The block runs, but gets no nearer to its end.
struct NoProgress {
  const Block* block;
  std::uint64_t unstarted_blocks;
};

struct TooManySteps {
  double projected;
};

struct OutOfMemory {};

// Why a launch is given up, when no one instruction is to blame.
using Abort = std::variant<StuckBarriers, NoProgress, TooManySteps, OutOfMemory>;

}  // namespace warplab::sim
