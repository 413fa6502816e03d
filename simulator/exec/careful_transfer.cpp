#include "simulator/exec/careful_transfer.h"

#include <cstring>

#include "simulator/exec/lane_math.h"
#include "simulator/exec/launch.h"
#include "simulator/exec/transfer.h"

namespace warplab::sim {
namespace {

Origin place_of(const Step& step, const WarpAccess& access, int lane, std::uint32_t offset) {
  std::uint32_t start = step.launch.addresses.site(step.instruction).region.offset;
  if (access.space == Space::Local) start += step.warp.stack.index(lane, 0);
  return {.cause = Cause::UnwrittenMemory,
          .space = access.space,
          .thread = step.warp.thread(lane),
          .pc = step.pc(),
          .array = access.array_number,
          .detail = offset - start,
          .block = step.warp.block->index};
}

bool is_used(const Instruction& instruction, int element) {
  return ((instruction.memory.unused_elements >> element) & 1) == 0;
}

// Atomics on part of a word are built from ones on all of it, so only a wholly unset one counts.
void check_old_value(const Step& step, const WarpAccess& access, int lane,
                     const ByteState* states) {
  const Instruction& instruction = step.instruction;
  const auto size = static_cast<int>(access.size);
  UnwrittenChecker& unwritten = step.launch.unwritten;
  const Doubt doubt =
      unwritten.doubt_about(states, size, place_of(step, access, lane, access.offsets[lane]));
  if (doubt.bits != low_bytes_mask(size)) return;
  if (!instruction.memory.overwrites) {
    unwritten.on_use(step, doubt.origin, Use::Atomic);
  } else if (instruction.result_count != 0) {
    step.frame.doubts.set(instruction.results[0], lane, doubt);
  }
}

template <class T>
void update_as(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const MemoryDetails& memory = instruction.memory;
  const auto apply = (access.space == Space::Shared ? memory.in_shared : memory.in_global).apply;
  const Cells cells = cells_of(step.warp, access);
  Ordering& ordering = step.launch.ordering;
  const bool is_reversed = step.launch.turns.reverses_lanes();
  bool changed = false;
  for (LaneMask rest = access.lanes; rest != 0;) {
    const int lane = is_reversed ? last_lane(rest) : first_lane(rest);
    rest &= ~lane_bit(lane);
    const std::uint32_t offset = access.offsets[lane];
    T old;
    T states;
    std::memcpy(&old, cells.bytes + offset, sizeof old);
    std::memcpy(&states, cells.states + offset, sizeof states);
    if (states != static_cast<T>(UINT64_MAX)) {
      check_old_value(step, access, lane, cells.states + offset);
      std::memset(cells.states + offset, kWritten, sizeof(T));
    }
    const auto updated =
        static_cast<T>(apply(old, static_cast<T>(step.frame.value(instruction.sources[1], lane)),
                             static_cast<T>(step.frame.value(instruction.sources[2], lane))));
    std::memcpy(cells.bytes + offset, &updated, sizeof updated);
    changed |= updated != old;
    if (ordering.has_fences()) {
      if (instruction.uses_result()) ordering.read_signal(step, access, lane);
      if (updated != old) ordering.write_signal(step, access, lane);
    }
    for (const Register& result : instruction.result_list()) {
      set_lane(step.frame[result], result.wide, lane, old);
    }
  }
  step.launch.changes += changed ? 1 : 0;
}

}  // namespace

StoredBytes stored_bytes(const Step& step, int lane) {
  const int size = size_of(step.instruction.memory.type);
  StoredBytes bytes{};
  std::byte* next = bytes.data();
  for (const Register& source : step.instruction.source_list().subspan(1)) {
    const std::uint64_t value = step.frame.value(source, lane);
    std::memcpy(next, &value, size);
    next += size;
  }
  return bytes;
}

void update_atomically(const Step& step, const WarpAccess& access) {
  const Step part{step.launch, step.warp, step.frame, step.instruction, access.lanes};
  for (const Register& operand : step.instruction.source_list().subspan(1)) {
    part.rely_on(operand, Use::Atomic);
  }
  step.frame.doubts.clear_results(step.instruction, access.lanes);
  if (access.size == 4) return update_as<std::uint32_t>(step, access);
  access.size == 8 ? update_as<std::uint64_t>(step, access)
                   : update_as<std::uint16_t>(step, access);
}

void pass_signals(const Step& step, const WarpAccess& access) {
  Ordering& ordering = step.launch.ordering;
  ordering.before_signal(step, access);
  if (!ordering.has_fences()) return;
  for (const int lane : lanes_of(access.lanes)) {
    if (access.kind == AccessKind::Load) ordering.read_signal(step, access, lane);
    if (access.kind == AccessKind::Store) ordering.write_signal(step, access, lane);
  }
}

void notice_host_writes(const Step& step, const WarpAccess& access) {
  if (access.kind == AccessKind::Store) return;
  Allocation& array = step.launch.addresses.array(access.array_number);
  for (const int lane : lanes_of(access.lanes)) {
    array.notice_host_writes(access.offsets[lane], access.size);
  }
}

void drop_lane(const Step& step, int lane) {
  for (const Register& result : step.instruction.result_list()) {
    set_lane(step.frame[result], result.wide, lane, 0);
  }
  step.frame.doubts.clear_results(step.instruction, lane_bit(lane));
}

void doubt_unwritten(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const int size = size_of(instruction.memory.type);
  const ByteState* states = cells_of(step.warp, access).states;
  for (int element = 0; element < instruction.result_count; ++element) {
    if (!is_used(instruction, element)) continue;
    for (const int lane : lanes_of(access.lanes)) {
      const std::uint32_t offset = access.offsets[lane] + element * size;
      Doubt doubt = step.launch.unwritten.doubt_about(states + offset, size,
                                                      place_of(step, access, lane, offset));
      if (doubt.bits == 0) continue;
      const bool sign_is_doubted =
          is_signed(instruction.memory.type) && doubt.bits >> (8 * size - 1) != 0;
      if (sign_is_doubted) doubt.bits |= ~low_bytes_mask(size);
      step.frame.doubts.set(instruction.results[element], lane, doubt);
    }
  }
}

void doubt_speculation(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const LaneMask known =
      step.launch.races.findings().users(instruction.memory.site, step.warp.number);
  for (const int lane : lanes_of(access.lanes & ~known)) {
    const Origin origin{
        .cause = Cause::Speculation, .thread = step.warp.thread(lane), .pc = step.pc()};
    for (int element = 0; element < instruction.result_count; ++element) {
      if (is_used(instruction, element)) {
        step.frame.doubts.set(instruction.results[element], lane, {UINT64_MAX, origin});
      }
    }
  }
}

// A byte with some of its bits set, as by a bit field, counts as written.
void store_doubts(const Step& step, const WarpAccess& access) {
  const int size = size_of(step.instruction.memory.type);
  ByteState* states = cells_of(step.warp, access).states;
  for (const Register& source : step.instruction.source_list().subspan(1)) {
    for (const int lane : lanes_of(step.frame.doubts.lanes(source) & access.lanes)) {
      const Doubt& doubt = *step.frame.doubts.find(source, lane);
      if ((doubt.bits & low_bytes_mask(size)) == 0) continue;
      const ByteState state = step.launch.unwritten.on_store(step, doubt.origin, access.space);
      for (int byte = 0; byte < size; ++byte) {
        if (((doubt.bits >> (8 * byte)) & 0xff) == 0xff)
          states[access.offsets[lane] + byte] = state;
      }
    }
    states += size;
  }
}

void note_what_was_seen(const Step& step) {
  const Instruction& instruction = step.instruction;
  bool saw = false;
  for (int element = 0; element < instruction.result_count; ++element) {
    if (!is_used(instruction, element)) continue;
    saw = true;
    for (const int lane : lanes_of(step.lanes)) {
      step.warp.polling.seen =
          mix(step.warp.polling.seen, step.frame.value(instruction.results[element], lane));
    }
  }
  if (saw && instruction.memory.synchronises) step.launch.ordering.after_signal_read();
}

}  // namespace warplab::sim
