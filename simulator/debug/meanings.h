// What each instruction has to do with the source.
#pragma once

#include <array>
#include <vector>

#include "simulator/debug/symbols.h"
#include "simulator/decode/executable.h"

namespace warplab::sim::debug {

struct Meaning {
  const Routine* routine = nullptr;
  const SourceLocation* where = nullptr;  // its own line, or that of the call it replaces
  std::vector<int> variables;             // that its results are
  bool assigns = false;
  bool reads_special = false;
};

// By pc.
std::vector<Meaning> find_meanings(const Executable& executable, const Symbols& symbols);

}  // namespace warplab::sim::debug
