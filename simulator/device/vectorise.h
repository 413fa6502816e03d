// Picks, at run time, the build of a lane loop that suits this CPU.
#pragma once

#include <cstdint>

#include "simulator/device/lanes.h"

// Compiles a function for wide vectors, with everything that it calls inlined.
#if defined(__x86_64__)
#define WARPLAB_WIDE_BUILD [[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]]
#else
#define WARPLAB_WIDE_BUILD
#endif

namespace warplab::sim {

// Lane loops test `mask & kLaneBits[lane]`: unlike a shift by `lane`, every target vectorises it.
inline constexpr PerLane<LaneMask> kLaneBits = [] {
  PerLane<LaneMask> bits{};
  for (int lane = 0; lane < kWarpSize; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

// True on x86 CPUs with AVX2 and FMA, unless WARPLAB_BASELINE_CPU is set, as a test does.
bool has_wide_vectors();

template <auto Function>
struct WideBuild;

template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct WideBuild<Function> {
  WARPLAB_WIDE_BUILD static Result run(Arguments... arguments) { return Function(arguments...); }
};

// `Function`, or a copy of it compiled for wide vectors.
template <auto Function>
auto vectorised() -> decltype(Function) {
  return has_wide_vectors() ? &WideBuild<Function>::run : Function;
}

}  // namespace warplab::sim
