#include "simulator/exec/access/addressing.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "simulator/exec/state/step.h"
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

// An access that strays a little is dropped, as a GPU would let it through. One that strays further
// would probably fault there, and ends the kernel.
void overrun(const Step& step, int lane, const Region& region, std::int64_t offset) {
  const std::int64_t slack = region.array != nullptr ? 1 << 20 : 64 << 10;
  step.report(Overrun{lane, region, offset});
  if (offset < -slack || offset > region.whole_size() + slack)
    throw KernelStopped{LaunchEnd::IllegalAddress};
}

std::optional<Region> find_shared(const Step& step, int lane, Address address) {
  const Launch& launch = step.launch;
  const std::uint32_t number = shared_array_of(address);
  if (number >= launch.executable.shared_arrays.size())
    step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  const Extent array = launch.shared_array(number);
  const std::uint32_t start = shared_address(number, number == 0 ? 0 : array.offset);
  const Address window = has_narrow_address(step.instruction) ? 0 : kSharedWindow;
  const Region region{window + start, array.size, array.offset, number, Space::Shared};
  Region widened = region;
  widened.size += widening_of(step.instruction);
  if (holds(widened, address, step.instruction.memory.size)) return widened;
  overrun(step, lane, region, static_cast<std::int32_t>(address - start));
  return std::nullopt;
}

std::optional<Region> find_local(const Step& step, int lane, Address address) {
  const std::vector<Extent>& arrays = step.launch.executable.local_arrays;
  const std::uint32_t number = local_array_of(address);
  if (number >= arrays.size()) step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  const Extent& array = arrays[number];
  const Address start = (address >> kOffsetBits << kOffsetBits) + kOffsetBias + array.offset;
  const Region region{start, array.size, frame_offset_of(address) + array.offset, number,
                      Space::Local};
  if (region.offset + region.size > step.warp.stack.lane_bytes) {
    step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  }
  if (!is_in_live_frame(step, region)) {
    step.report(DeadLocalAccess{lane});
    return std::nullopt;
  }
  if (holds(region, address, step.instruction.memory.size)) return region;
  overrun(step, lane, region, static_cast<std::int64_t>(address - start));
  return std::nullopt;
}

Space space_of(const Allocation& array) {
  if (array.kind == MemoryKind::Constant) return Space::Constant;
  return array.kind == MemoryKind::Parameter ? Space::Parameter : Space::Global;
}

Region region_of(Allocation& array) {
  const auto size = static_cast<std::uint32_t>(std::min<std::uint64_t>(array.size, UINT32_MAX));
  return {array.base, size, 0, 0, space_of(array), &array};
}

// Whether a store of the kernel can reach the array, as far as its code and arguments show.
bool may_be_written(Launch& launch, const Allocation& array) {
  const Executable& executable = launch.executable;
  if (executable.writes_anywhere || array.kind == MemoryKind::Variable) return true;
  return std::ranges::any_of(executable.written_arguments, [&](std::uint32_t offset) {
    Address address = 0;
    if (offset + sizeof address > launch.arguments.size()) return false;
    std::memcpy(&address, &launch.arguments[offset], sizeof address);
    return launch.memory.nearest(address) == &array.whole();
  });
}

std::optional<Region> find_global(const Step& step, int lane, Address address) {
  Allocation* array = step.launch.memory.nearest(address);
  if (array == nullptr) step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  if (array->freed && array->contains(address, 1)) {
    step.report(FreedAccess{lane, array, address});
    return std::nullopt;
  }
  if (!array->contains(address, step.instruction.memory.size)) {
    overrun(step, lane, region_of(*array), static_cast<std::int64_t>(address - array->base));
    return std::nullopt;
  }
  array = &array->piece_at(address);
  Region region = region_of(*array);
  if (region.space == Space::Constant && step.instruction.action != Action::Load) {
    step.stop(ConstantWrite{lane, array}, LaunchEnd::IllegalAddress);
  }
  const auto [number, is_new] = step.launch.sites.number_of(*array);
  if (is_new) step.launch.sites.array(number).may_change = may_be_written(step.launch, *array);
  region.number = number;
  return region;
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

LaneMask aim(const Step& step, LaneMask pending) {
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
  if (address % memory.size != 0)
    step.stop(MisalignedAccess{first, *region, address}, LaunchEnd::MisalignedAddress);

  step.launch.sites.point_at(step.instruction, *region);
  LaneMask inside = 0;
  for (const int lane : lanes_of(pending)) {
    const Address own = address_of(step, lane);
    if (holds(*region, own, memory.size) && own % memory.size == 0) inside |= lane_bit(lane);
  }
  return inside;
}

}  // namespace warplab::sim
