// Leads from a warp's path through the PTX to its path through the machine code.
//
// The simulator runs PTX, but ptxas unrolls loops, merges short branches and moves instructions.
// So each segment of PTX gets one telltale instruction, and a block of machine code is *marked* for
// the segment if it holds that instruction. A warp's machine path visits a marked block for each
// segment that it ran, and takes the shortest way from one such block to the next.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "simulator/timing/code/machine_code.h"
#include "simulator/timing/code/segments.h"

namespace warplab::sim::timing {

struct Mark {
  std::uint32_t segment = 0;
  std::uint32_t copies = 1;  // turns of an unrolled loop
};

// Machine instructions with no jump into or out of their middle.
struct MachineBlock {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::vector<std::uint32_t> successors;
  std::vector<Mark> marks;
  std::vector<std::uint32_t> accesses;  // the instructions that access memory
  std::vector<std::uint32_t> helper;    // the usual path through the helper that it calls
};

struct Route {
  std::vector<std::uint32_t> blocks;
  std::uint32_t copies = 1;  // of the segment, in the last of them
};

class CodeMap {
 public:
  CodeMap(const Executable& executable, MachineCode code);

  const MachineCode& code() const { return code_; }
  const Segments& segments() const { return segments_; }
  const MachineBlock& block(std::uint32_t number) const { return blocks_[number]; }

  // Whether any of the PTX from `begin` up to `end` has marked a block.
  bool covers(std::uint32_t begin, std::uint32_t end) const;

  // Whether the card adds up a warp's lanes itself, when this PTX atomic gives them one address.
  bool merges_lanes(std::uint32_t pc) const { return merging_atomics_[pc]; }

  // The ways on from a block, or from `kNowhere` at the start. Those with most copies come first.
  const std::vector<Route>& routes(std::uint32_t from, std::uint32_t segment);
  const Route& route_to_exit(std::uint32_t from);

 private:
  struct Search;

  void find_blocks();
  void link_blocks();
  void find_merging_atomics();
  Search search_from(const std::vector<std::uint32_t>& starts) const;
  Search search_after(std::uint32_t from) const;
  std::vector<std::uint32_t> lead_in_to(std::uint32_t block) const;

  MachineCode code_;
  Segments segments_;
  std::vector<MachineBlock> blocks_;
  std::vector<std::uint32_t> block_at_;                    // by instruction
  std::vector<std::vector<std::uint32_t>> marked_blocks_;  // by segment
  std::vector<bool> merging_atomics_;                      // by pc
  std::unordered_map<std::uint64_t, std::vector<Route>> routes_;
  std::unordered_map<std::uint32_t, Route> routes_to_exit_;
};

}  // namespace warplab::sim::timing
