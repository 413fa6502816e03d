// A parsed module with its variables in device memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/memory/allocation.h"
#include "simulator/ptx/syntax.h"

namespace warplab::sim {

struct SourcePlace {
  SourceLocation user_line;  // unknown when every level of inlining is a library's
  bool in_library = false;   // the innermost level is
};

struct LoadedModule {
  std::string text;
  ptx::Module syntax;
  std::vector<SourcePlace> places;                         // one for each of `syntax.spots`
  std::map<std::string, Allocation*, std::less<>> arrays;  // __device__ and __constant__
  std::map<std::string, const ptx::Variable*, std::less<>> shared;
  std::map<std::string, Address, std::less<>> functions;

  SourcePlace place_of(int spot) const { return spot < 0 ? SourcePlace{} : places[spot]; }
};

// Walks each spot out of inlined library code to the user's own line.
std::vector<SourcePlace> resolve_places(const ptx::Module& module,
                                        const std::vector<std::string>& library_dirs);

}  // namespace warplab::sim
