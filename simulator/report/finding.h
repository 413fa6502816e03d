// One thing that is wrong with a program, in the words a student will read.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/device/lanes.h"

namespace warplab::sim {

struct SourceLocation {
  std::string file;  // empty when unknown
  int line = 0;

  auto operator<=>(const SourceLocation&) const = default;
};

enum class Kind {
  OutOfBounds,
  Misaligned,
  UseAfterFree,
  UninitializedRead,
  Race,
  BarrierDivergence,
  Deadlock,
  EndlessLoop,
  StackOverflow,
  AssertionFailed,
  Trap,
  DivisionByZero,
  FalseSharing,
  HostPointerOnDevice,
  DevicePointerOnHost,
  WrongDevice,
  InvalidLaunch,
  InvalidCopy,
  InvalidFree,
  InvalidCall,
  MissingSync,
  Leak,
  Crash,
  Unsupported,  // the simulator's shortcoming, not the program's
  TooLarge,     // past a limit that a flag can raise
};

// Whether it tells of the simulator's limits, and not of a mistake.
constexpr bool is_ours(Kind kind) { return kind == Kind::Unsupported || kind == Kind::TooLarge; }

enum class Severity { Error, Warning };

// As reports spell them: "out-of-bounds", "error".
std::string_view name_of(Kind kind);
std::string_view name_of(Severity severity);

// A second place that takes part, such as the other access of a race.
struct RelatedPlace {
  SourceLocation where;
  std::string label;
};

// The two sides of a race, earlier first, for a report to draw.
struct RaceSample {
  struct Side {
    std::string kind;  // "load", "store" or "atomic"
    ThreadPosition thread;
    SourceLocation where;
  };

  Side first;
  Side second;
  std::optional<SourceLocation> barrier_before;  // the last that the second thread's block passed
};

struct Finding {
  Kind kind = Kind::Unsupported;
  Severity severity = Severity::Error;
  SourceLocation where;  // the user's own line, outside any library header
  std::string message;   // one clause: "shared memory read races with a write"
  std::string label;     // shown under the line: "read by thread (1,0,0)"
  std::vector<RelatedPlace> related;
  std::string explanation;  // what happened and why it matters, in whole sentences
  std::string advice;       // what to try

  std::string kernel;
  int launch = 0;  // counted from 1; 0 for a finding in host code
  std::optional<ThreadPosition> thread;
  std::string array;
  std::optional<std::int64_t> index;  // in elements of the size accessed
  std::optional<RaceSample> race;

  bool explains_errors = false;  // a warning that keeps its place ahead of later errors
  bool is_slip = false;          // a warning that costs a part of a mark
  std::uint64_t count = 1;       // occurrences folded into this finding
};

}  // namespace warplab::sim
