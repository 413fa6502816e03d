#include "simulator/timing/trace/accesses.h"

#include <algorithm>
#include <bit>

#include "simulator/counters/access_cost.h"
#include "simulator/device/lane_math.h"
#include "simulator/device/vectorise.h"
#include "simulator/exec/state/warp.h"

namespace warplab::sim::timing {
namespace {

constexpr std::uint32_t kWordsInALine = kLineBytes / kWordBytes;
constexpr std::uint32_t kWordsInASector = kSectorBytes / kWordBytes;
constexpr std::uint32_t kLinesLookedUpAtOnce = 4;

// Calls `visit(value, lanes)` for each distinct value among the lanes.
void for_each_group(const PerLane<std::uint32_t>& values, LaneMask lanes, auto visit) {
  while (lanes != 0) {
    const std::uint32_t value = values[first_lane(lanes)];
    const LaneMask group = lanes & lanes_equal_to(values, value);
    visit(value, group);
    lanes &= ~group;
  }
}

std::uint32_t passes_for(const WarpAccess& access) {
  const std::uint32_t words = access.highest / kWordBytes - access.lowest / kWordBytes;
  if (access.contiguous) return std::max(access.size / kWordBytes, 1U);
  if (access.size <= kWordBytes && words < kBanks) return 1;
  const Wavefronts wavefronts = count_wavefronts(access);
  return wavefronts.ideal + wavefronts.conflicts;
}

bool is_irregular(const WarpAccess& access) {
  int changes = 0;
  for (int lane = 2; lane < kWarpSize; ++lane) {
    const PerLane<std::uint32_t>& at = access.offsets;
    changes += at[lane] - at[lane - 1] != at[lane - 1] - at[lane - 2] ? 1 : 0;
  }
  return changes > kWarpSize / 2;
}

void count_rounds(const WarpAccess& access, Address start, LaneMask lanes, Touch& touch) {
  std::array<std::uint8_t, kWordsInALine> on_word{};
  for (const int lane : lanes_of(lanes))
    ++on_word[(start + access.offsets[lane]) % kLineBytes / kWordBytes];
  for (std::uint32_t word = 0; word < kWordsInALine; word += kWordsInASector) {
    touch.rounds += std::ranges::max(std::span(on_word).subspan(word, kWordsInASector));
  }
  touch.busiest_word = std::ranges::max_element(on_word) - on_word.begin();
  touch.lanes_on_busiest_word = on_word[touch.busiest_word];
}

// Calls `visit(touch, lanes)` for each line. `start` is the address from which offsets count.
void for_each_line(const WarpAccess& access, Address start, LaneMask lanes, auto visit) {
  alignas(32) PerLane<std::uint32_t> lines;
  const auto lead = static_cast<std::uint32_t>(start % kLineBytes);
  for (int lane = 0; lane < kWarpSize; ++lane)
    lines[lane] = (access.offsets[lane] + lead) / kLineBytes;
  for_each_group(lines, lanes, [&](std::uint32_t line, LaneMask group) {
    Touch touch{.line = start / kLineBytes + line};
    for (const int lane : lanes_of(group))
      touch.sectors |= 1U << ((access.offsets[lane] + lead) % kLineBytes / kSectorBytes);
    touch.bytes = std::min<std::uint32_t>(std::popcount(group) * access.size, kLineBytes);
    visit(touch, group);
  });
}

void record_global(const WarpAccess& access, LaneMask lanes, std::uint16_t flow, Access& record,
                   WarpTrace& trace) {
  for_each_line(access, access.array->base, lanes, [&](Touch touch, LaneMask group) {
    touch.flow = flow;
    if (access.kind == AccessKind::Atomic) count_rounds(access, access.array->base, group, touch);
    trace.touches.push_back(touch);
    ++record.touches;
  });
  record.is_irregular = record.touches > kLinesLookedUpAtOnce && is_irregular(access);
  // Random lines are seldom spread evenly over the banks of tags.
  const std::uint32_t at_once = kLinesLookedUpAtOnce - (record.is_irregular ? 1 : 0);
  record.passes = std::max(passes_for(access), (record.touches + at_once - 1) / at_once);
  record.skips_l1 = access.instruction->memory.skips_cache;
}

// The card lays local memory out so that the same word of every lane is in one line.
void record_local(const WarpAccess& access, std::uint16_t flow, Access& record, WarpTrace& trace) {
  alignas(32) PerLane<std::uint32_t> words;
  for (int lane = 0; lane < kWarpSize; ++lane)
    words[lane] = (access.offsets[lane] - access.warp->stack.index(lane, 0)) / kWordBytes;
  const std::uint32_t width = std::max(access.size / kWordBytes, 1U);
  for_each_group(words, access.lanes, [&](std::uint32_t word, LaneMask group) {
    Touch touch{.flow = flow,
                .bytes = static_cast<std::uint8_t>(std::popcount(group) * kWordBytes)};
    for (const int lane : lanes_of(group)) touch.sectors |= 1U << (lane / kWordsInASector);
    for (touch.line = word; touch.line < word + width; ++touch.line, ++record.touches)
      trace.touches.push_back(touch);
  });
  record.passes =
      std::max(width, (record.touches + kLinesLookedUpAtOnce - 1) / kLinesLookedUpAtOnce);
}

// Constant memory serves one address at a time.
void record_constant(const WarpAccess& access, Access& record, WarpTrace& trace) {
  for_each_group(access.offsets, access.lanes, [&](std::uint32_t offset, LaneMask) {
    trace.touches.push_back({.line = (access.array->base + offset) / kConstantLineBytes});
    ++record.touches;
  });
  record.passes = record.touches;
}

void record_shared(const WarpAccess& access, LaneMask lanes, Access& record) {
  record.passes = passes_for(access);
  if (access.kind != AccessKind::Atomic) return;
  std::array<std::uint8_t, kBanks> in_bank{};
  for_each_group(access.offsets, lanes, [&](std::uint32_t offset, LaneMask group) {
    in_bank[offset / kWordBytes % kBanks] += std::popcount(group);
    record.rivals = std::max<int>(record.rivals, std::popcount(group));
  });
  record.serial_passes = std::ranges::max(in_bank);
}

void record_part(const WarpAccess& access, std::uint32_t pc, std::uint16_t flow, LaneMask lanes,
                 WarpTrace& trace) {
  Access record{.pc = pc,
                .first_touch = static_cast<std::uint32_t>(trace.touches.size()),
                .space = access.space};
  if (access.space == Space::Global) {
    record_global(access, lanes, flow, record, trace);
  } else if (access.space == Space::Shared) {
    record_shared(access, lanes, record);
  } else if (access.space == Space::Local) {
    record_local(access, flow, record, trace);
  } else {
    record_constant(access, record, trace);
  }
  if (access.starts_request || trace.accesses.empty()) return trace.accesses.push_back(record);
  trace.accesses.back().touches += record.touches;
  trace.accesses.back().passes = std::max(trace.accesses.back().passes, record.passes);
}

}  // namespace

void record_access(const WarpAccess& access, std::uint32_t pc, std::uint16_t flow,
                   bool merges_lanes, WarpTrace& trace) {
  static const auto kRecord = vectorised<record_part>();
  const bool is_merged =
      merges_lanes && access.kind == AccessKind::Atomic && access.lowest == access.highest;
  kRecord(access, pc, flow, is_merged ? lane_bit(first_lane(access.lanes)) : access.lanes, trace);
}

}  // namespace warplab::sim::timing
