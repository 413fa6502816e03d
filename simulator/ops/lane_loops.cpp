#include "simulator/ops/lane_loops.h"

#include <cfenv>

namespace warplab::sim::ops {
namespace {

template <class T>
void blend_lanes(void* __restrict to, const T* __restrict from, LaneMask active) {
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const T taken = (active & kLaneBits[lane]) != 0 ? ~T{0} : 0;
    write_lane<T>(to, lane, (from[lane] & taken) | (read_lane<T>(to, lane) & ~taken));
  }
}

template <class T>
void blend_widely(void* to, const T* from, LaneMask active) {
  static const auto kBlend = vectorised<&blend_lanes<T>>();
  kBlend(to, from, active);
}

int mode_for(Rounding rounding) {
  switch (rounding) {
    case Rounding::Nearest:
      return FE_TONEAREST;
    case Rounding::Zero:
      return FE_TOWARDZERO;
    case Rounding::Down:
      return FE_DOWNWARD;
    case Rounding::Up:
      return FE_UPWARD;
  }
  return FE_TONEAREST;
}

}  // namespace

void blend(void* to, const u32* from, LaneMask active) { blend_widely(to, from, active); }
void blend(void* to, const u64* from, LaneMask active) { blend_widely(to, from, active); }

void run_active_lanes(const LaneOperands& operands,
                      Results (*function)(Modifiers, const Sources&)) {
  const Modifiers modifiers = unpack(operands.options);
  const Type type = modifiers.result_type;
  const bool wide = size_of(type) == 8;
  PerLane<u64> wide_firsts{};
  PerLane<u32> firsts{};
  PerLane<Predicate> seconds{};
  for (const int lane : lanes_of(operands.active)) {
    Sources sources{};
    for (int i = 0; i < modifiers.source_count; ++i) {
      sources[i] = (modifiers.wide_sources >> i & 1) != 0
                       ? read_lane<u64>(operands.sources[i], lane)
                       : read_lane<u32>(operands.sources[i], lane);
    }
    const Results results = function(modifiers, sources);
    wide_firsts[lane] = results.first;
    firsts[lane] = is_integer(type) ? extend(results.first, type) : results.first;
    seconds[lane] = results.second;
  }
  if (wide) {
    blend(operands.results[0], wide_firsts.data(), operands.active);
  } else {
    blend(operands.results[0], firsts.data(), operands.active);
  }
  if (modifiers.two_results) blend(operands.results[1], seconds.data(), operands.active);
}

// The handler is opaque here, so the compiler cannot move its arithmetic past a change of mode.
void run_rounded(const LaneOperands& operands, LaneHandler handler) {
  std::fesetround(mode_for(unpack(operands.options).rounding));
  handler(operands);
  std::fesetround(FE_TONEAREST);
}

}  // namespace warplab::sim::ops
