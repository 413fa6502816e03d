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

// A bare offset, as in a wgmma's descriptor, does not say which array it is in.
std::uint32_t array_at(const Executable& executable, std::uint32_t offset) {
  const std::vector<Extent>& arrays = executable.shared_arrays;
  if (offset >= arrays[0].offset && (arrays.size() == 1 || !arrays[0].name.empty())) return 0;
  const auto after =
      std::ranges::upper_bound(arrays.begin() + 1, arrays.end(), offset, {}, &Extent::offset);
  return after - arrays.begin() - 1;
}

void check_rank(const Step& step, int lane, std::uint32_t rank) {
  const Cluster& cluster = *step.warp.block->cluster;
  if (rank < cluster.blocks.size()) return;
  step.stop(Misuse{Misuse::Rule::RankInCluster, lane, rank, std::ssize(cluster.blocks)},
            LaunchEnd::IllegalInstruction);
}

std::optional<Region> find_shared(const Step& step, int lane, Address address, std::uint32_t size) {
  const Launch& launch = step.launch;
  const bool is_bare = address <= kLargestSharedOffset;
  const std::uint32_t number =
      is_bare ? array_at(launch.executable, address) : shared_array_of(address);
  if (number >= launch.executable.shared_arrays.size())
    step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  const Extent array = launch.shared_array(number);
  std::uint32_t start = is_bare ? array.offset : shared_address(number, array.offset);
  std::optional<std::uint32_t> rank;
  if (launch.executable.reaches_other_blocks) {
    const auto from_middle = static_cast<std::int32_t>(address - start - array.size / 2);
    const std::int32_t field = (from_middle + (1 << (kRankShift - 1))) >> kRankShift;
    if (field > 0) {
      check_rank(step, lane, rank.emplace(field - 1));
      start += field << kRankShift;
    }
  }
  const Address window = address >> kWindowShift << kWindowShift;
  const Region region{window + start, array.size, array.offset, number,
                      Space::Shared,  nullptr,    rank};
  Region widened = region;
  widened.size += widening_of(step.instruction);
  if (holds(widened, address, size)) return widened;
  overrun(step, lane, region, static_cast<std::int32_t>(address - start));
  return std::nullopt;
}

std::optional<Region> find_local(const Step& step, int lane, Address address, std::uint32_t size) {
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
  if (holds(region, address, size)) return region;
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

std::optional<Region> find_global(const Step& step, int lane, Address address, std::uint32_t size) {
  Allocation* array = step.launch.memory.nearest(address);
  if (array == nullptr) step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  if (array->freed && array->contains(address, 1)) {
    step.report(FreedAccess{lane, array, address});
    return std::nullopt;
  }
  if (!array->contains(address, size)) {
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

std::optional<Region> aim_at(const Step& step, int lane, Address address, std::uint32_t size) {
  const Space space = step.instruction.memory.space;
  const bool generic = space == Space::Generic;
  std::optional<Region> region;
  if (space == Space::Shared || (generic && in_window(address, kSharedWindow))) {
    region = find_shared(step, lane, address, size);
  } else if (space == Space::Local || (generic && in_window(address, kLocalWindow))) {
    region = find_local(step, lane, address, size);
  } else {
    region = find_global(step, lane, address, size);
  }
  if (!region) return std::nullopt;
  if (address % size != 0)
    step.stop(MisalignedAccess{lane, *region, address}, LaunchEnd::MisalignedAddress);
  step.launch.sites.point_at(step.instruction, *region);
  return region;
}

Block& other_block(const Step& step, int lane, std::uint32_t rank) {
  check_rank(step, lane, rank);
  const Cluster& cluster = *step.warp.block->cluster;
  Block& block = *cluster.blocks[rank];
  if (&block == step.warp.block) return block;
  if (cluster.phase == 0) step.report(Misuse{Misuse::Rule::BlockHasStarted, lane, rank});
  if (block.live_threads == 0) step.report(Misuse{Misuse::Rule::BlockHasNotExited, lane, rank});
  return block;
}

LaneMask aim(const Step& step, LaneMask pending) {
  const MemoryDetails& memory = step.instruction.memory;
  const int first = first_lane(pending);
  const std::optional<Region> region = aim_at(step, first, address_of(step, first), memory.size);
  if (!region) return 0;

  LaneMask inside = 0;
  for (const int lane : lanes_of(pending)) {
    const Address own = address_of(step, lane);
    if (holds(*region, own, memory.size) && own % memory.size == 0) inside |= lane_bit(lane);
  }
  return inside;
}

}  // namespace warplab::sim
