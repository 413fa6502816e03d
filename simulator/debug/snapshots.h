// Global and constant memory as a block found it. A small array is kept whole, and of a large one
// the first few pages that the block touches.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "simulator/exec/events/access.h"

namespace warplab::sim::debug {

class Snapshots {
 public:
  static constexpr std::uint64_t kPageBytes = 256;

  struct Page {
    std::vector<std::byte> bytes;
    std::vector<ByteState> states;
  };
  using Pages = std::map<std::uint64_t, Page>;  // by offset

  // Before memory changes.
  void note(const WarpAccess& access);
  void note_if_small(const Allocation& array);

  bool holds(Address address) const;
  const std::map<Address, Pages>& by_array() const { return arrays_; }

 private:
  std::map<Address, Pages> arrays_;
};

}  // namespace warplab::sim::debug
