// What one warp's access costs the hardware. docs/simulator.md gives the rules.
#pragma once

#include <utility>

#include "simulator/device/limits.h"
#include "simulator/exec/events/observer.h"

namespace warplab::sim {

constexpr std::uint32_t kWordBytes = 4;

std::uint32_t count_scattered_sectors(const WarpAccess& access);

// The 32-byte sectors of global memory that the access touches.
inline std::uint32_t count_sectors(const WarpAccess& access) {
  const std::uint32_t span = access.highest / kSectorBytes - access.lowest / kSectorBytes + 1;
  return access.contiguous || span <= 2 ? span : count_scattered_sectors(access);
}

// A wavefront is one pass over shared memory's banks, each of which serves one word.
struct Wavefronts {
  std::uint32_t ideal = 0;
  std::uint32_t conflicts = 0;
};

Wavefronts count_wavefronts(const WarpAccess& access);

// Remembers its last answer, since an instruction's lanes nearly always keep one pattern. Moving a
// pattern by whole words or sectors does not change its cost.
template <class Cost, Cost (*kCount)(const WarpAccess&), std::uint32_t kUnit>
class CostCache {
 public:
  Cost count(const WarpAccess& access) {
    if (access.pattern == nullptr || access.pattern != pattern_ || access.lowest % kUnit != lead_) {
      pattern_ = access.pattern;
      lead_ = access.lowest % kUnit;
      answer_ = kCount(access);
    }
    return answer_;
  }

 private:
  const LanePattern* pattern_ = nullptr;
  std::uint32_t lead_ = 0;
  Cost answer_{};
};

}  // namespace warplab::sim
