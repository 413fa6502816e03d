// Finds the array that each lane's address falls in. An instruction nearly always touches the array
// that it touched last time, so each remembers one.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "simulator/checkers/checker.h"
#include "simulator/decode/executable.h"
#include "simulator/launch.h"

namespace warplab::sim {

struct Step;

// An array as one instruction addresses it.
struct Region {
  Address start = 0;
  std::uint32_t size = 0;
  std::uint32_t offset = 0;  // of `start`, in the terms of `WarpAccess::offsets`
  std::uint32_t number = 0;
  Space space = Space::Global;
  Allocation* array = nullptr;
};

class AddressBook {
 public:
  struct Site {
    Region region;
    std::uint32_t lowest = UINT32_MAX;  // of the offsets touched in `region`
    std::uint32_t highest = 0;
  };

  explicit AddressBook(const Executable& executable) : sites_(executable.site_pcs.size()) {}

  Site& site(const Instruction& instruction) { return sites_[instruction.memory.site]; }

  // Points the step's site at the array of the first pending lane, and returns the pending lanes
  // that lie inside it. Returns none, after a finding, if that lane's access is at fault.
  LaneMask aim(const Step& step, LaneMask pending);

  // Call it before an array is released.
  void forget_regions(Launch& launch);

  Allocation& array(std::uint32_t number) const { return *arrays_[number].allocation; }
  std::vector<Footprint> footprints(Launch& launch);

 private:
  struct TouchedArray {
    Allocation* allocation = nullptr;
    Footprint footprint;
  };

  std::optional<Region> find_global(const Step& step, int lane, Address address);
  void retire(Launch& launch, std::uint32_t site_number);

  std::vector<Site> sites_;
  std::vector<TouchedArray> arrays_;
  std::unordered_map<const Allocation*, std::uint32_t> numbers_;
};

// False once the function that a local array belongs to has returned.
bool is_in_live_frame(const Step& step, const Region& local);

// Addresses in shared memory are 32 bits wide, whatever register holds them.
inline bool has_narrow_address(const Instruction& instruction) {
  return instruction.memory.space == Space::Shared || !instruction.sources[0].wide;
}

}  // namespace warplab::sim
