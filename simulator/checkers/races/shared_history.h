// The accesses to a block's shared memory in this phase: the time since its last barrier.
//
// In most phases a tile is only read. So a read of a part that nothing has written is just logged,
// and enters the shadow only if a write to that part follows.
#pragma once

#include <bit>
#include <forward_list>
#include <vector>

#include "simulator/checkers/races/shadow.h"
#include "simulator/decode/executable.h"
#include "simulator/exec/events/observer.h"

namespace warplab::sim {

struct SharedHistory {
  // A bit for each 64th of the memory.
  using Parts = std::uint64_t;

  struct LoggedRead {
    AccessRecord record;  // of the warp's first lane
    const LanePattern* pattern;
    std::uint32_t first;       // the offset from which that counts
    const ReadSeries* series;  // null for a single read
  };

  static constexpr std::size_t kMostLogged = 1 << 14;

  explicit SharedHistory(std::uint32_t bytes)
      : shadow(bytes),
        part_shift(std::max(4, static_cast<int>(std::bit_width((bytes - 1) / 64)))) {}

  // Records in the shadow from earlier phases need no clearing: their epoch shows their age.
  void start_phase() {
    forget_reads();
    written = 0;
  }

  void forget_reads() {
    logged = 0;
    read = 0;
    if (!own_patterns.empty()) own_patterns.clear();
  }

  [[gnu::noinline]] const LanePattern& keep_pattern(const WarpAccess& access) {
    LanePattern& pattern = own_patterns.emplace_front(
        LanePattern{.lanes = access.lanes,
                    .size = access.size,
                    .highest = static_cast<std::int32_t>(access.highest - access.lowest)});
    for (int lane = 0; lane < kWarpSize; ++lane)
      pattern.distances[lane] = static_cast<std::int32_t>(access.offsets[lane] - access.lowest);
    return pattern;
  }

  Parts parts_of(const WarpAccess& access, const ReadSeries* series = nullptr) const {
    const std::uint32_t lowest = access.lowest + (series != nullptr ? series->lowest : 0);
    const std::uint32_t highest = access.highest + (series != nullptr ? series->highest : 0);
    return (Parts{2} << (highest >> part_shift)) - (Parts{1} << (lowest >> part_shift));
  }

  // False if the read may race, or the log is full: the race checker must then see it.
  bool log_read(const WarpAccess& access, AccessRecord record, const ReadSeries* series = nullptr) {
    const Parts parts = parts_of(access, series);
    if ((parts & written) != 0 || logged == log.size()) return false;
    const LanePattern& pattern = access.pattern != nullptr ? *access.pattern : keep_pattern(access);
    log[logged++] = {record, &pattern, access.lowest - pattern.lowest, series};
    read |= parts;
    return true;
  }

  Shadow shadow;
  int part_shift;
  std::vector<LoggedRead> log;
  std::forward_list<LanePattern> own_patterns;  // of the logged reads that came with none
  std::size_t logged = 0;                       // entries of `log` in use
  Parts read = 0;                               // by the logged reads
  Parts written = 0;

  // The latest access by each warp of another block.
  struct Visit {
    AccessRecord record;
    const Instruction* instruction = nullptr;
    LaneMask lanes = 0;
  };
  std::vector<std::pair<const Warp*, Visit>> visits;
};

}  // namespace warplab::sim
