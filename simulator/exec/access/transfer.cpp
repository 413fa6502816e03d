// The paths that nearly every access takes. Rarer ones are in per_lane_access.cpp.

#include "simulator/exec/access/transfer.h"

#include <cstring>
#include <limits>

#include "simulator/device/lane_math.h"
#include "simulator/exec/access/addressing.h"
#include "simulator/exec/access/per_lane_access.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

template <class T>
using LaneOf = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

// A signed element keeps its sign.
template <class T>
LaneOf<T> lane_value(const void* bytes) {
  return static_cast<LaneOf<T>>(read_as<T>(bytes));
}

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

// For lanes that all read the element at `first`, or that each read the next one.
template <class T, std::size_t kLanes>
bool load_row(Cells cells, LaneOf<T>* __restrict values, std::size_t first, bool is_one_element) {
  using Bits = std::make_unsigned_t<T>;
  Bits written = read_as<Bits>(cells.states + first);
  if (is_one_element) {
    std::fill_n(values, kLanes, lane_value<T>(cells.bytes + first));
  } else {
#pragma GCC unroll 1  // or GCC unrolls the loop instead of vectorising it
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      written &= read_as<Bits>(cells.states + first + lane * sizeof(T));
      values[lane] = lane_value<T>(cells.bytes + first + lane * sizeof(T));
    }
  }
  return written == std::numeric_limits<Bits>::max();
}

// A block that is 16 threads wide puts two of its rows in each warp.
constexpr std::uint32_t kHalfWarp = kWarpSize / 2;

bool each_half_has_stride(const PerLane<std::uint32_t>& offsets, std::uint32_t stride) {
  std::uint32_t differences = 0;
#pragma GCC unroll 1
  for (std::uint32_t lane = 0; lane < kHalfWarp; ++lane) {
    differences |= offsets[lane] - offsets[0] - lane * stride;
    differences |= offsets[kHalfWarp + std::size_t{lane}] - offsets[kHalfWarp] - lane * stride;
  }
  return differences == 0;
}

// Loads one element for every lane, and says whether all of its bytes had been written.
template <class T>
bool gather(const WarpAccess& access, Cells cells, LaneOf<T>* __restrict values) {
  const bool is_one_element = access.lowest == access.highest;
  if (is_one_element || (access.contiguous && access.size == sizeof(T))) {
    return load_row<T, kWarpSize>(cells, values, access.lowest, is_one_element);
  }
  const PerLane<std::uint32_t>& offsets = access.offsets;
  const std::uint32_t stride = offsets[1] - offsets[0];
  if ((stride == 0 || stride == sizeof(T)) && each_half_has_stride(offsets, stride)) {
    const bool written = load_row<T, kHalfWarp>(cells, values, offsets[0], stride == 0);
    return load_row<T, kHalfWarp>(cells, values + kHalfWarp, offsets[kHalfWarp], stride == 0) &&
           written;
  }
  using Bits = std::make_unsigned_t<T>;
  Bits written = std::numeric_limits<Bits>::max();
  for (int lane = 0; lane < kWarpSize; ++lane) {
    written &= read_as<Bits>(cells.states + offsets[lane]);
    values[lane] = lane_value<T>(cells.bytes + offsets[lane]);
  }
  return written == std::numeric_limits<Bits>::max();
}

template <class T>
bool load_as(const Step& step, const WarpAccess& access, Cells cells) {
  bool all_written = true;
  for (const Register& result : step.instruction.result_list()) {
    auto* target = lanes_as<LaneOf<T>>(step.frame[result]);
    if (access.lanes == kAllLanes) {
      all_written &= gather<T>(access, cells, target);
    } else {
      alignas(32) PerLane<LaneOf<T>> staged;
      all_written &= gather<T>(access, cells, staged.data());
      for (const int lane : lanes_of(access.lanes)) target[lane] = staged[lane];
    }
    cells = {cells.bytes + sizeof(T), cells.states + sizeof(T)};
  }
  return all_written;
}

bool load(const Step& step, const WarpAccess& access, Cells cells) {
  const MemoryDetails& memory = step.instruction.memory;
  const int size = memory.size / memory.elements;
  if (size == 4) return load_as<std::uint32_t>(step, access, cells);
  if (size == 8) return load_as<std::uint64_t>(step, access, cells);
  if (is_signed(memory.type)) {
    return size == 1 ? load_as<std::int8_t>(step, access, cells)
                     : load_as<std::int16_t>(step, access, cells);
  }
  return size == 1 ? load_as<std::uint8_t>(step, access, cells)
                   : load_as<std::uint16_t>(step, access, cells);
}

// GCC would turn one memcpy of the row into `rep movs`, which is slow to start.
template <class T>
void store_row(std::byte* bytes, ByteState* states, const LaneOf<T>* values) {
  constexpr std::size_t kPiece = 32;
  std::array<T, kPiece / sizeof(T)> piece;
  for (std::size_t start = 0; start < kWarpSize * sizeof(T); start += kPiece) {
    for (T& value : piece) value = static_cast<T>(*values++);
    std::memcpy(bytes + start, piece.data(), kPiece);
    std::memset(states + start, kWritten, kPiece);
  }
}

template <class T>
void store_as(const Step& step, const WarpAccess& access, Cells cells) {
  for (const Register& source : step.instruction.source_list().subspan(1)) {
    const auto* values = lanes_as<LaneOf<T>>(step.frame[source]);
    if (access.contiguous && access.size == sizeof(T)) {
      store_row<T>(cells.bytes + access.lowest, cells.states + access.lowest, values);
      return;
    }
    for (const int lane : lanes_of(access.lanes)) {
      const auto value = static_cast<T>(values[lane]);
      const std::uint32_t offset = access.offsets[lane];
      std::memcpy(cells.bytes + offset, &value, sizeof value);
      std::memset(cells.states + offset, kWritten, sizeof value);
    }
    cells = {cells.bytes + sizeof(T), cells.states + sizeof(T)};
  }
}

void store(const Step& step, const WarpAccess& access, Cells cells) {
  const MemoryDetails& memory = step.instruction.memory;
  const int size = memory.size / memory.elements;
  if (size == 4) return store_as<std::uint32_t>(step, access, cells);
  if (size == 8) return store_as<std::uint64_t>(step, access, cells);
  size == 1 ? store_as<std::uint8_t>(step, access, cells)
            : store_as<std::uint16_t>(step, access, cells);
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
  launch.observers.tell_access(step.view(), access);
  if (access.array != nullptr && access.array->hides_host_writes) notice_host_writes(step, access);
}

void perform(const Step& step, WarpAccess& access) {
  Launch& launch = step.launch;
  const Instruction& instruction = step.instruction;
  announce(step, access);

  const Cells cells = cells_of(step.warp, access);
  if (access.kind == AccessKind::Atomic) return update_atomically(step, access);
  if (access.kind == AccessKind::Store) {
    store(step, access, cells);
    if (step.frame.taints.any()) store_taints(step, access);
    launch.changes += access.space != Space::Local ? 1 : 0;
    return;
  }
  const bool all_written = load(step, access, cells);
  if (launch.load_override != nullptr) launch.load_override->after_load(step, access);
  step.frame.taints.clear_results(instruction, access.lanes);
  if (access.may_change && !instruction.surely_used) taint_speculation(step, access);
  if (!all_written) taint_unwritten(step, access);
  if (access.space == Space::Shared) step.warp.note_shared_load(step.pc(), access.lanes);
}

void transfer(const Step& step) {
  const Instruction& instruction = step.instruction;
  const MemoryDetails& memory = instruction.memory;
  depend_on(step, instruction.sources[0], ValueUse::Address);
  if (memory.releases) step.tell(&Observer::on_fence);

  WarpAccess access;
  access.warp = &step.warp;
  access.instruction = &instruction;
  access.kind = instruction.access_kind();
  access.size = memory.size;
  const Region& region = step.launch.sites.site(instruction).region;
  for (LaneMask pending = step.lanes, lanes = pending; pending != 0;) {
    if (fit(step, region, lanes, access)) {
      perform(step, access);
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
  if (memory.synchronises || memory.is_volatile) note_what_was_seen(step);
}

const auto kTransfer = vectorised<transfer>();

}  // namespace

void access_memory(const Step& step) { kTransfer(step); }

void announce_access(const Step& step, WarpAccess& access) { announce(step, access); }

}  // namespace warplab::sim
