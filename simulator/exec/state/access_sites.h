// The array that each load, store or atomic of a kernel touched last, and how much of each array
// the launch has touched. An instruction nearly always touches the same array again.
#pragma once

#include <unordered_map>
#include <vector>

#include "simulator/decode/executable.h"
#include "simulator/exec/events/access.h"
#include "simulator/exec/state/launch_result.h"

namespace warplab::sim {

class AccessSites {
 public:
  struct Site {
    Region region;
    std::uint32_t lowest = UINT32_MAX;  // of the offsets touched in `region`
    std::uint32_t highest = 0;          // likewise, of the last byte
    std::uint32_t new_patterns = 0;
    WarpAccess latest;  // to be used again, if it has a pattern
  };

  // A global, constant or parameter array that the launch has touched.
  struct Array {
    Allocation* allocation = nullptr;
    bool may_change = false;  // a store of this launch has reached it, or may do so
    Footprint footprint;
  };

  explicit AccessSites(const Executable& executable)
      : executable_(executable), sites_(executable.site_pcs.size()) {}

  Site& site(const Instruction& instruction) { return sites_[instruction.memory.site]; }
  void point_at(const Instruction& instruction, const Region& region);

  // Null once the instruction has had too many.
  const LanePattern* pattern_of(const WarpAccess& access);

  // Call it before an array is released.
  void forget_regions();

  // The array's number, and whether this is the first that the launch has seen of it.
  std::pair<std::uint32_t, bool> number_of(Allocation& allocation);
  Array& array(std::uint32_t number) { return arrays_[number]; }
  Allocation& allocation(std::uint32_t number) const { return *arrays_[number].allocation; }

  void join(AccessSites& later);
  std::vector<Footprint> footprints();

 private:
  void retire(std::uint32_t site_number);

  const Executable& executable_;
  std::vector<Site> sites_;
  std::vector<Array> arrays_;
  std::unordered_multimap<std::uint64_t, LanePattern> patterns_;  // by their hash
  std::unordered_map<const Allocation*, std::uint32_t> numbers_;
};

}  // namespace warplab::sim
