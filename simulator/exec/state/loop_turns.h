// What a sampled launch keeps in order to skip turns of its long loops.
#pragma once

#include <cstdint>
#include <vector>

namespace warplab::sim {

// Which turns of one loop run: the `first`, and then a `stretch` at the end of every `period`.
// All warps keep to it, so that they still meet at barriers and still share their data.
struct TurnPlan {
  std::uint64_t first = 0;  // 0 until the loop has proved long
  std::uint64_t stretch = 0;
  std::uint64_t period = 0;

  bool skips_after(std::uint64_t turn) const {
    return first != 0 && turn >= first && (turn - first) % period == 0;
  }
};

// One warp's way through one counted loop.
struct LoopTurns {
  // Since the warp last entered the loop.
  std::uint64_t turn = 0;
  std::uint64_t distance = 0;  // from its first lane's counter to the bound
  std::uint64_t pace = 0;      // by which each turn shortens that
  std::uint64_t stretch_began_at_turn = 0;
  std::uint64_t stretch_began_at_step = 0;
  std::vector<std::uint64_t> before;  // each lane's distance and counters, a turn before a skip

  // Since the warp started.
  std::uint64_t run = 0;
  std::uint64_t skipped = 0;
};

}  // namespace warplab::sim
