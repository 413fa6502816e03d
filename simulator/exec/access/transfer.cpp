// The paths that nearly every access takes. Rarer ones are in per_lane_access.cpp.

#include "simulator/exec/access/transfer.h"

#include <cstring>
#include <limits>

#include "simulator/device/lane_math.h"
#include "simulator/exec/access/addressing.h"
#include "simulator/exec/access/lane_moves.h"
#include "simulator/exec/access/per_lane_access.h"
#include "simulator/exec/access/repeat.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

// Each lane's distance from the start of the region; one of 4 GiB or more becomes the largest.
void measure_from(const Step& step, Address start, PerLane<std::uint32_t>& distances) {
  const Instruction& instruction = step.instruction;
  const Register base = instruction.sources[0];
  const std::uint64_t shift = instruction.memory.offset - start;
  if (!base.wide) {
    const PerLane<std::uint32_t>& addresses = step.frame[base]->lanes;
    const auto narrow_shift = static_cast<std::uint32_t>(shift);
    for (int lane = 0; lane < kWarpSize; ++lane) distances[lane] = addresses[lane] + narrow_shift;
    return;
  }
  const auto* addresses = lanes_as<std::uint64_t>(step.frame[base]);
  const std::uint32_t counts_high = ones_if(!has_narrow_address(instruction));
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const std::uint64_t distance = addresses[lane] + shift;
    const std::uint32_t is_far = ones_if(static_cast<std::uint32_t>(distance >> 32) != 0);
    distances[lane] = static_cast<std::uint32_t>(distance) | (is_far & counts_high);
  }
}

// Fills in `access`, if all of these lanes lie aligned inside the region.
bool fit(const Step& step, const Region& region, LaneMask lanes, WarpAccess& access) {
  const std::uint32_t size = step.instruction.memory.size;
  alignas(32) PerLane<std::uint32_t> distances;
  measure_from(step, region.start, distances);
  const std::uint32_t first = distances[first_lane(lanes)];
  const auto misalignment = static_cast<std::uint32_t>(region.start);
  const std::uint32_t region_offset = region.offset;

  std::uint32_t lowest = UINT32_MAX;
  std::uint32_t highest = 0;
  std::uint32_t address_bits = 0;
  std::uint32_t gaps = ~lanes;
  for (std::uint32_t lane = 0; lane < kWarpSize; ++lane) {
    const std::uint32_t takes_part = ones_if((lanes & kLaneBits[lane]) != 0);
    const std::uint32_t distance = (distances[lane] & takes_part) | (first & ~takes_part);
    lowest = std::min(lowest, distance);
    highest = std::max(highest, distance);
    address_bits |= distance + misalignment;
    gaps |= distance - first - lane * size;
    access.offsets[lane] = distance + region_offset;
  }
  if (std::uint64_t{highest} + size > region.size || (address_bits & (size - 1)) != 0) return false;

  access.space = region.space;
  access.array = region.array;
  access.array_number = region.number;
  access.lanes = lanes;
  access.lowest = lowest + region_offset;
  access.highest = highest + region_offset;
  access.contiguous = gaps == 0;
  access.owner =
      region.rank ? &other_block(step, first_lane(lanes), *region.rank) : step.warp.block;
  if (region.space != Space::Local) return true;

  const LocalStack& stack = step.warp.stack;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    access.offsets[lane] += stack.index(has_lane(lanes, lane) ? lane : first_lane(lanes), 0);
  }
  access.highest += stack.index(kWarpSize - 1, 0);
  access.contiguous = false;
  return region_offset + region.size <= stack.lane_bytes && is_in_live_frame(step, region);
}

bool may_change(AccessSites& sites, const WarpAccess& access) {
  if (access.space != Space::Global) return access.space == Space::Shared;
  return sites.array(access.array_number).may_change |= access.kind != AccessKind::Load;
}

void announce(const Step& step, WarpAccess& access) {
  Launch& launch = step.launch;
  AccessSites::Site& site = launch.sites.site(step.instruction);
  site.lowest = std::min(site.lowest, access.lowest);
  site.highest = std::max(site.highest, access.highest + access.size - 1);
  access.may_change = may_change(launch.sites, access);
  launch.observers.tell_access(step.view(), access, step.warp.block->is_followed);
  if (access.array != nullptr && access.array->hides_host_writes) notice_host_writes(step, access);
}

void finish_load(const Step& step, const WarpAccess& access, bool all_written) {
  if (step.launch.load_override != nullptr) step.launch.load_override->after_load(step, access);
  step.frame.taints.clear_results(step.instruction, access.lanes);
  if (access.may_change && !step.instruction.surely_used) taint_speculation(step, access);
  if (!all_written) taint_unwritten(step, access);
  if (access.space == Space::Shared) step.warp.note_shared_load(step.pc(), access.lanes);
}

void move_bytes(const Step& step, const WarpAccess& access) {
  const Cells cells = cells_of(step.warp, access);
  if (access.kind == AccessKind::Load)
    return finish_load(step, access, lane_moves::load(step, access, cells));
  if (access.kind == AccessKind::Atomic) return update_atomically(step, access);
  lane_moves::store(step, access, cells);
  if (step.frame.taints.any()) store_taints(step, access);
  step.launch.changes += access.space != Space::Local ? 1 : 0;
}

const auto kMoveBytes = vectorised<move_bytes>();

// For any access at all.
void transfer_afresh(const Step& step) {
  const Instruction& instruction = step.instruction;
  AccessSites::Site& site = step.launch.sites.site(instruction);
  WarpAccess& access = site.latest;
  access.warp = &step.warp;
  access.instruction = &instruction;
  access.kind = instruction.access_kind();
  access.size = instruction.memory.size;
  access.starts_request = true;
  for (LaneMask pending = step.lanes, lanes = pending; pending != 0;) {
    if (fit(step, site.region, lanes, access)) {
      const bool may_repeat =
          lanes == step.lanes && access.space != Space::Local && !site.region.rank;
      access.pattern = may_repeat ? step.launch.sites.pattern_of(access) : nullptr;
      announce(step, access);
      kMoveBytes(step, access);
      access.starts_request = false;
      pending &= ~lanes;
    }
    lanes = 0;
    while (pending != 0 && lanes == 0) {
      lanes = aim(step, pending);
      if (lanes != 0) break;
      drop_lane(step, first_lane(pending));
      pending &= pending - 1;
    }
  }
}

const auto kTransferAfresh = vectorised<transfer_afresh>();

// Warps take their turns in order, and most often each reads the row after the last one's.
void prefetch_for_later_warps(const WarpAccess& access, Cells cells) {
  constexpr std::uint64_t kAhead = 1024, kCacheLine = 64;
  if (!access.contiguous || access.highest + kAhead >= access.array->size) return;
  for (const std::uint64_t at : {access.lowest + kAhead, access.lowest + kAhead + kCacheLine}) {
    __builtin_prefetch(cells.bytes + at);
    __builtin_prefetch(cells.states + at);
  }
}

// Most accesses are this one: a whole warp loads a word each, and nothing is tainted.
bool load_plain_words(const Step& step, AccessSites::Site& site) {
  if (step.lanes != kAllLanes || step.frame.taints.any() || step.launch.load_override != nullptr ||
      !repeat(step, site))
    return false;
  WarpAccess& access = site.latest;
  announce(step, access);
  std::uint32_t* const words = step.frame[step.instruction.results[0]]->lanes.data();
  const Cells cells = cells_of(step.warp, access);
  if (access.array != nullptr) prefetch_for_later_warps(access, cells);
  if (!lane_moves::gather<std::uint32_t>(access, cells, words)) taint_unwritten(step, access);
  if (access.space == Space::Shared) step.warp.note_shared_load(step.pc(), kAllLanes);
  return true;
}

void transfer(const Step& step) {
  const Instruction& instruction = step.instruction;
  const MemoryDetails& memory = instruction.memory;
  depend_on(step, instruction.sources[0], ValueUse::Address);
  if (memory.releases) step.tell(&Observer::on_fence);

  AccessSites::Site& site = step.launch.sites.site(instruction);
  if (repeat(step, site)) {
    announce(step, site.latest);
    kMoveBytes(step, site.latest);
  } else {
    kTransferAfresh(step);
  }
  if (memory.synchronises || memory.is_volatile) note_what_was_seen(step);
}

const auto kTransfer = vectorised<transfer>();

void transfer_plain_words(const Step& step) {
  if (!load_plain_words(step, step.launch.sites.site(step.instruction))) kTransfer(step);
}

const auto kTransferPlainWords = vectorised<transfer_plain_words>();

}  // namespace

void access_memory(const Step& step) {
  (step.instruction.memory.is_plain_word ? kTransferPlainWords : kTransfer)(step);
}

void announce_access(const Step& step, WarpAccess& access) { announce(step, access); }

}  // namespace warplab::sim
