// What the judge and an OpenMP runner say to each other, as calls to entries of ours.
#pragma once

#include <array>
#include <cstdint>

#include "simulator/device/schedule.h"

namespace warplab::openmp {

constexpr int kMostThreads = 256;

// Takes a Setup and then the function's own arguments, and gives the function's result.
constexpr const char* kCallEntry = "warplab: call";

// The checked runtime has two more. One gives the latest call's Summary, and one its nth Race.
constexpr const char* kSummaryEntry = "warplab: summary";
constexpr const char* kRaceEntry = "warplab: race";

struct Setup {
  std::array<char, 128> function{};
  int threads = 1;  // of a team that asks for no particular number
  std::uint64_t max_steps = 0;
  sim::Schedule schedule = sim::Schedule::InOrder;
  std::uint64_t seed = 0;
};

// Addresses within instructions, innermost first, and then zeros.
using Frames = std::array<std::uint64_t, 32>;

// A step is one run of straight-line code, from a branch to the next.
struct Counts {
  std::uint64_t steps = 0;           // of all threads together
  std::uint64_t span = 0;            // steps from the call to its return, if each thread had a core
  std::uint64_t busiest = 0;         // steps of the thread that took most
  std::uint64_t serial = 0;          // steps outside every region
  std::uint64_t falsely_shared = 0;  // writes to a cache line that another thread keeps writing
  std::uint64_t regions = 0;
  std::uint64_t chunks = 0;  // taken from a shared queue
  std::uint64_t tasks = 0;
  std::uint64_t atomics = 0;
  std::uint64_t locks = 0;  // critical sections and ordered blocks too
};

enum class Ending : std::uint32_t {
  Returned,
  OutOfSteps,
  Deadlock,
  Crash,
  Overrun,
  Aborted,
  Unsupported
};

struct Summary {
  Counts counts;
  std::uint32_t races = 0;
  Ending ending = Ending::Returned;
  Frames where{};  // of any other ending
  std::array<char, 128> detail{};
};

constexpr std::uint32_t kMostRaces = 32;

struct RacingAccess {
  Frames where{};
  std::uint32_t thread = 0;
  std::uint32_t writes = 0;
  std::uint32_t is_atomic = 0;
};

// Stands for all the races between two instructions, or for all their false sharing.
struct Race {
  RacingAccess earlier;
  RacingAccess later;
  std::uint64_t address = 0;  // of the first
  std::uint64_t count = 0;
  std::uint32_t is_false_sharing = 0;
};

// A whole program reads its Setup from the start of this file, and at its end appends a Summary
// and then each Race.
constexpr int kProgramFile = 199;

}  // namespace warplab::openmp
