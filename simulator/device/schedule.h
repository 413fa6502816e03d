// The orders in which the simulator can run a kernel's threads. A GPU may choose any of them, so a
// right kernel gives its result under all.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace warplab::sim {

enum class Schedule : std::uint8_t {
  InOrder,      // one block at a time, from the first
  Reversed,     // the last block, warp and lane go first
  Interleaved,  // every warp waits for all the others before each atomic
  Shuffled,     // few blocks are under way at once, and the seed picks their turns
};

// As jobs and reports spell it.
constexpr std::string_view name_of(Schedule schedule) {
  switch (schedule) {
    case Schedule::InOrder:
      return "in-order";
    case Schedule::Reversed:
      return "reversed";
    case Schedule::Interleaved:
      return "interleaved";
    case Schedule::Shuffled:
      return "shuffled";
  }
  return {};
}

inline constexpr std::array<Schedule, 3> kHostileSchedules{
    Schedule::Reversed, Schedule::Interleaved, Schedule::Shuffled};

}  // namespace warplab::sim
