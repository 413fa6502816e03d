// One thread's access to one cell of memory, packed so that later ones compare greater.
#pragma once

#include <algorithm>
#include <cstdint>

#include "simulator/decode/instruction.h"

namespace warplab::sim {

// The device's time. It moves on whenever threads synchronise or another block runs.
using Epoch = std::uint64_t;

// Strong accesses are those meant to meet: atomics, and the loads and stores of flags.
enum class AccessClass : std::uint8_t {
  Read,
  Peek,  // a plain read that a later atomic checks again
  StrongRead,
  Write,
  StrongWrite,
  BlockStrongWrite,  // strong only among the threads of one block
  Delivery,          // a copy that has landed, for those who see its mbarrier's phase end
  InPlanes,          // no access: see `Shadow::row_of`
};

constexpr bool is_write(AccessClass kind) { return kind >= AccessClass::Write; }

constexpr bool is_strong(AccessClass kind) {
  return kind == AccessClass::StrongRead || kind == AccessClass::StrongWrite ||
         kind == AccessClass::BlockStrongWrite;
}

inline AccessClass class_of(const Instruction& instruction, Space space) {
  const MemoryDetails& memory = instruction.memory;
  if (instruction.action == Action::Load) {
    if (memory.synchronises) return AccessClass::StrongRead;
    return memory.peeks ? AccessClass::Peek : AccessClass::Read;
  }
  if (!memory.synchronises) return AccessClass::Write;
  return memory.block_scoped && space != Space::Shared ? AccessClass::BlockStrongWrite
                                                       : AccessClass::StrongWrite;
}

// epoch : 35 | site : 15 | class : 3 | thread : 10. Zero is no access at all.
struct AccessRecord {
  static constexpr int kClassShift = 10;
  static constexpr int kSiteShift = 13;
  static constexpr int kEpochShift = 28;
  static constexpr std::uint32_t kLastSite = (1 << (kEpochShift - kSiteShift)) - 1;
  static constexpr Epoch kEpochs = Epoch{1} << (63 - kEpochShift);

  std::uint64_t bits = 0;

  static constexpr AccessRecord first_of(Epoch epoch) { return {epoch << kEpochShift}; }
  static constexpr AccessRecord of(Epoch epoch, std::uint32_t site, AccessClass kind,
                                   std::uint32_t thread) {
    return {epoch << kEpochShift | std::min(site, kLastSite) << kSiteShift |
            static_cast<std::uint32_t>(kind) << kClassShift | thread};
  }

  constexpr Epoch epoch() const { return bits >> kEpochShift; }
  constexpr std::uint32_t site() const { return (bits >> kSiteShift) & kLastSite; }
  constexpr AccessClass kind() const { return static_cast<AccessClass>((bits >> kClassShift) & 7); }
  constexpr std::uint32_t thread() const { return bits & ((1 << kClassShift) - 1); }

  // The same access by a later lane of the warp.
  constexpr AccessRecord for_lane(int lane) const { return {bits + lane}; }
  constexpr auto operator<=>(const AccessRecord&) const = default;
};

}  // namespace warplab::sim
