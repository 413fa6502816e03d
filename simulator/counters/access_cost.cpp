#include "simulator/counters/access_cost.h"

#include <algorithm>

#include "simulator/device/lane_math.h"

namespace warplab::sim {
namespace {

std::uint32_t distinct_sectors(const PerLane<std::uint32_t>& offsets) {
  alignas(32) PerLane<std::uint32_t> sectors;
  for (int lane = 0; lane < kWarpSize; ++lane) sectors[lane] = offsets[lane] / kSectorBytes;

  std::uint32_t rises = 0;
  std::uint32_t falls = 0;
  for (int lane = 1; lane < kWarpSize; ++lane) {
    rises += sectors[lane] > sectors[lane - 1] ? 1 : 0;
    falls += sectors[lane] < sectors[lane - 1] ? 1 : 0;
  }
  if (rises == 0 || falls == 0) return rises + falls + 1;

  std::uint32_t count = 0;
  for (LaneMask rest = kAllLanes; rest != 0; ++count) {
    rest &= ~lanes_equal_to(sectors, sectors[first_lane(rest)]);
  }
  return count;
}

bool pairs_share_addresses(const WarpAccess& access, int distance) {
  const LaneMask differing = lanes_where([&](int lane) {
    return has_lane(access.lanes, lane ^ distance) &&
           access.offsets[lane] != access.offsets[lane ^ distance];
  });
  return (differing & access.lanes) == 0;
}

// The banks serve 128 bytes at a time, so wide accesses go by half or quarter warps. Twice as many
// lanes go together when neighbours want the same bytes.
int lanes_served_together(const WarpAccess& access) {
  if (access.size <= kWordBytes) return kWarpSize;
  const auto lanes = static_cast<int>(kBanks * kWordBytes / access.size);
  return pairs_share_addresses(access, 1) || pairs_share_addresses(access, 2) ? 2 * lanes : lanes;
}

// Wide accesses are aligned, so two that share one bank share all of theirs.
std::uint32_t most_words_in_a_bank(const WarpAccess& access, LaneMask group) {
  PerLane<std::uint32_t> words;
  for (int lane = 0; lane < kWarpSize; ++lane) words[lane] = access.offsets[lane] / kWordBytes;
  std::array<std::uint32_t, kBanks> counts{};
  while (group != 0) {
    const std::uint32_t word = words[first_lane(group)];
    ++counts[word % kBanks];
    group &= ~lanes_equal_to(words, word);
  }
  return std::ranges::max(counts);
}

Wavefronts wavefronts_of(const WarpAccess& access) {
  const int width = lanes_served_together(access);
  Wavefronts result;
  for (int first = 0; first < kWarpSize; first += width) {
    const LaneMask group = access.lanes & (kAllLanes >> (kWarpSize - width) << first);
    if (group == 0) continue;
    ++result.ideal;
    result.conflicts += most_words_in_a_bank(access, group) - 1;
  }
  return result;
}

}  // namespace

std::uint32_t count_scattered_sectors(const WarpAccess& access) {
  static const auto kCount = vectorised<distinct_sectors>();
  return kCount(access.offsets);
}

Wavefronts count_wavefronts(const WarpAccess& access) {
  const std::uint32_t words = access.highest / kWordBytes - access.lowest / kWordBytes;
  if (access.size <= kWordBytes && words < kBanks) return {1, 0};
  static const auto kCount = vectorised<wavefronts_of>();
  return kCount(access);
}

}  // namespace warplab::sim
