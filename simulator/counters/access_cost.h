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

// Remembers its last answer, since an instruction's lanes nearly always keep one pattern.
class WavefrontCounter {
 public:
  Wavefronts count(const WarpAccess& access) {
    const std::uint32_t first_word = access.lowest / kWordBytes;
    if (access.size <= kWordBytes && access.highest / kWordBytes - first_word < kBanks)
      return {1, 0};

    std::uint32_t changed = access.lanes ^ std::exchange(lanes_, access.lanes);
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const std::uint32_t word = access.offsets[lane] / kWordBytes - first_word;
      changed |= word ^ pattern_[lane];
      pattern_[lane] = word;
    }
    if (changed != 0) answer_ = count_wavefronts(access);
    return answer_;
  }

 private:
  alignas(32) PerLane<std::uint32_t> pattern_{};
  LaneMask lanes_ = 0;
  Wavefronts answer_;
};

}  // namespace warplab::sim
