#include "simulator/exec/addressing.h"

#include <algorithm>
#include <utility>

#include "simulator/checkers/bounds.h"
#include "simulator/checkers/stops.h"
#include "simulator/exec/launch.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

Address address_of(const Step& step, int lane) {
  const Instruction& instruction = step.instruction;
  const Address address =
      step.frame.value(instruction.sources[0], lane) + instruction.memory.offset;
  return has_narrow_address(instruction) ? static_cast<std::uint32_t>(address) : address;
}

bool holds(const Region& region, Address address, std::uint32_t size) {
  return size <= region.size && address - region.start <= region.size - size;
}

// nvcc loads an array's last three elements as a vector of four, and leaves the fourth unused.
std::uint32_t widening_of(const Instruction& instruction) {
  const MemoryDetails& memory = instruction.memory;
  const bool may_be_widened = memory.elements == 4 && memory.unused_elements >> 3 != 0;
  return may_be_widened ? memory.size / 4 : 0;
}

std::optional<Region> find_shared(const Step& step, int lane, Address address) {
  const Launch& launch = step.launch;
  const std::uint32_t number = shared_array_of(address);
  if (number >= launch.executable.shared_arrays.size()) stop_at_wild_address(step, lane, address);
  const Extent array = launch.shared_array(number);
  const std::uint32_t start = shared_address(number, number == 0 ? 0 : array.offset);
  const Address window = has_narrow_address(step.instruction) ? 0 : kSharedWindow;
  const Region region{window + start, array.size, array.offset, number, Space::Shared};
  Region widened = region;
  widened.size += widening_of(step.instruction);
  if (holds(widened, address, step.instruction.memory.size)) return widened;
  report_overrun(step, lane, region, static_cast<std::int32_t>(address - start));
  return std::nullopt;
}

std::optional<Region> find_local(const Step& step, int lane, Address address) {
  const std::vector<Extent>& arrays = step.launch.executable.local_arrays;
  const std::uint32_t number = local_array_of(address);
  if (number >= arrays.size()) stop_at_wild_address(step, lane, address);
  const Extent& array = arrays[number];
  const Address start = (address >> kOffsetBits << kOffsetBits) + kOffsetBias + array.offset;
  const Region region{start, array.size, frame_offset_of(address) + array.offset, number,
                      Space::Local};
  if (region.offset + region.size > step.warp.stack.lane_bytes) {
    stop_at_wild_address(step, lane, address);
  }
  if (!is_in_live_frame(step, region)) {
    report_dead_local(step, lane);
    return std::nullopt;
  }
  if (holds(region, address, step.instruction.memory.size)) return region;
  report_overrun(step, lane, region, static_cast<std::int64_t>(address - start));
  return std::nullopt;
}

Space space_of(const Allocation& array) {
  if (array.kind == MemoryKind::Constant) return Space::Constant;
  return array.kind == MemoryKind::Parameter ? Space::Parameter : Space::Global;
}

ByteRange& range_for(Footprint& footprint, Action action) {
  if (action == Action::Load) return footprint.read;
  return action == Action::Store ? footprint.written : footprint.updated;
}

}  // namespace

bool is_in_live_frame(const Step& step, const Region& local) {
  const Executable& executable = step.launch.executable;
  const Extent& array = executable.local_arrays[local.number];
  for (const Frame* frame = &step.frame; frame != nullptr; frame = frame->caller) {
    if (frame->routine == &executable.routines[array.routine] &&
        frame->stack_offset + array.offset == local.offset) {
      return true;
    }
  }
  return false;
}

LaneMask AddressBook::aim(const Step& step, LaneMask pending) {
  const MemoryDetails& memory = step.instruction.memory;
  const int first = first_lane(pending);
  const Address address = address_of(step, first);
  const bool generic = memory.space == Space::Generic;

  std::optional<Region> region;
  if (memory.space == Space::Shared || (generic && in_window(address, kSharedWindow))) {
    region = find_shared(step, first, address);
  } else if (memory.space == Space::Local || (generic && in_window(address, kLocalWindow))) {
    region = find_local(step, first, address);
  } else {
    region = find_global(step, first, address);
  }
  if (!region) return 0;
  if (address % memory.size != 0) stop_at_misaligned(step, first, *region, address);

  retire(step.launch, memory.site);
  sites_[memory.site].region = *region;
  LaneMask inside = 0;
  for (const int lane : lanes_of(pending)) {
    const Address own = address_of(step, lane);
    if (holds(*region, own, memory.size) && own % memory.size == 0) inside |= lane_bit(lane);
  }
  return inside;
}

std::optional<Region> AddressBook::find_global(const Step& step, int lane, Address address) {
  Allocation* array = step.launch.memory.nearest(address);
  if (array == nullptr) stop_at_wild_address(step, lane, address);
  if (array->size > UINT32_MAX) stop_unsupported(step, "an array of 4 GiB or more");
  Region region{array->base, static_cast<std::uint32_t>(array->size), 0, 0, space_of(*array),
                array};
  if (array->freed && array->contains(address, 1)) {
    report_use_after_free(step, lane, *array, address);
    return std::nullopt;
  }
  if (!holds(region, address, step.instruction.memory.size)) {
    report_overrun(step, lane, region, static_cast<std::int64_t>(address - array->base));
    return std::nullopt;
  }
  if (region.space == Space::Constant && step.instruction.action != Action::Load) {
    stop_at_constant_write(step, lane, *array);
  }
  const auto [entry, is_new] = numbers_.try_emplace(array, arrays_.size());
  if (is_new) arrays_.push_back({array, {.array = array->base}});
  region.number = entry->second;
  return region;
}

// Adds what a site has touched to its array's footprint.
void AddressBook::retire(Launch& launch, std::uint32_t site_number) {
  const Site site = std::exchange(sites_[site_number], {});
  if (site.region.array == nullptr || site.lowest > site.highest) return;
  const Instruction& instruction = launch.executable.code[launch.executable.site_pcs[site_number]];
  ByteRange& range = range_for(arrays_[site.region.number].footprint, instruction.action);
  if (range.empty()) range.where = launch.executable.lines[instruction.line];
  range.begin = std::min<std::uint64_t>(range.begin, site.lowest);
  range.end = std::max(range.end, std::uint64_t{site.highest} + instruction.memory.size);
}

void AddressBook::forget_regions(Launch& launch) {
  for (std::uint32_t site = 0; site < sites_.size(); ++site) retire(launch, site);
}

std::vector<Footprint> AddressBook::footprints(Launch& launch) {
  forget_regions(launch);
  std::vector<Footprint> footprints;
  for (const TouchedArray& array : arrays_) {
    const MemoryKind kind = array.allocation->kind;
    if (kind != MemoryKind::Parameter && kind != MemoryKind::Heap) {
      footprints.push_back(array.footprint);
    }
  }
  return footprints;
}

}  // namespace warplab::sim
