#include "simulator/exec/taint/memory_taints.h"

#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

TaintOrigin place_of(const Step& step, const WarpAccess& access, int lane, std::uint32_t offset) {
  std::uint32_t start = step.launch.sites.site(step.instruction).region.offset;
  if (access.space == Space::Local) start += step.warp.stack.index(lane, 0);
  return {.cause = TaintCause::UnwrittenMemory,
          .space = access.space,
          .thread = step.warp.thread(lane),
          .pc = step.pc(),
          .array = access.array_number,
          .detail = offset - start,
          .block = step.warp.block->index};
}

ByteState new_source(const Step& step, const TaintOrigin& origin, std::uint32_t pc) {
  Launch& launch = step.launch;
  TaintSources::Source source{launch.location_of(pc), origin.cause, origin.space};
  if (origin.cause == TaintCause::CopyOfUnwritten)
    source = *launch.taint_sources.find(origin.detail);
  // The compiler fills a struct's padding from registers that it never set.
  const bool is_struct = origin.cause == TaintCause::UnwrittenVariable
                             ? !is_float(step.instruction.memory.type)
                             : launch.executable.code[pc].memory.copies_struct;
  source.computed = origin.computed;
  source.may_be_padding = is_struct && !origin.computed;
  source.in_library = is_library_scratch(step, origin);
  const auto [state, is_new] = launch.taint_sources.state_for(source);
  if (is_new) step.tell(&Observer::on_taint_source, origin, state);
  return state;
}

// The state for the bytes that a tainted value is stored in.
ByteState stored_state(const Step& step, const TaintOrigin& origin, Space space) {
  Launch& launch = step.launch;
  note_load_is_used(launch, origin);
  if (origin.cause == TaintCause::Speculation) return kWritten;
  // An unoptimised build keeps a wgmma's sums in local memory between instructions.
  if (origin.cause == TaintCause::Unfinished && space == Space::Local) return kWritten;
  if ((origin.computed && space == Space::Global) || origin.cause == TaintCause::Unfinished) {
    use_taint(step, origin, ValueUse::Output);
    return kWritten;
  }
  if (origin.cause == TaintCause::CopyOfUnwritten &&
      launch.taint_sources.find(origin.detail)->computed == origin.computed) {
    return origin.detail;
  }
  const std::uint32_t pc = origin.pc == kNoInstruction ? step.pc() : origin.pc;
  const auto [entry, is_new] = launch.taint_states.try_emplace({pc, origin.cause, origin.computed});
  if (is_new) entry->second = new_source(step, origin, pc);
  return entry->second;
}

}  // namespace

Taint taint_of(const Launch& launch, const ByteState* states, int size, const TaintOrigin& place) {
  Taint taint{.origin = place};
  for (int byte = size - 1; byte >= 0; --byte) {
    if (states[byte] == kWritten) continue;
    taint.bits |= std::uint64_t{0xff} << (8 * byte);
    const TaintSources::Source* source = launch.taint_sources.find(states[byte]);
    taint.origin.cause =
        source != nullptr ? TaintCause::CopyOfUnwritten : TaintCause::UnwrittenMemory;
    taint.origin.computed = source != nullptr && source->computed;
    taint.origin.detail = source != nullptr ? states[byte] : place.detail;
  }
  return taint;
}

// Atomics on part of a word are built from ones on all of it, so only a wholly unset one counts.
void taint_old_value(const Step& step, const WarpAccess& access, int lane,
                     const ByteState* states) {
  const Instruction& instruction = step.instruction;
  const auto size = static_cast<int>(access.size);
  const Taint taint =
      taint_of(step.launch, states, size, place_of(step, access, lane, access.offsets[lane]));
  if (taint.bits != low_bytes_mask(size)) return;
  if (!instruction.memory.overwrites) {
    use_taint(step, taint.origin, ValueUse::Atomic);
  } else if (instruction.result_count != 0) {
    step.frame.taints.set(instruction.results[0], lane, taint);
  }
}

ByteState state_of_copy(const Step& step, const WarpAccess& access, int lane,
                        std::uint32_t offset) {
  return stored_state(step, place_of(step, access, lane, offset), Space::Shared);
}

void taint_unwritten(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const int size = size_of(instruction.memory.type);
  const ByteState* states = cells_of(step.warp, access).states;
  for (int element = 0; element < instruction.result_count; ++element) {
    if (!instruction.memory.uses_element(element)) continue;
    for (const int lane : lanes_of(access.lanes)) {
      const std::uint32_t offset = access.offsets[lane] + element * size;
      Taint taint =
          taint_of(step.launch, states + offset, size, place_of(step, access, lane, offset));
      if (taint.bits == 0) continue;
      const bool sign_is_tainted =
          is_signed(instruction.memory.type) && taint.bits >> (8 * size - 1) != 0;
      if (sign_is_tainted) taint.bits |= ~low_bytes_mask(size);
      step.frame.taints.set(instruction.results[element], lane, taint);
    }
  }
}

void taint_speculation(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const LaneMask known = step.launch.load_uses.users(instruction.memory.site, step.warp.number);
  for (const int lane : lanes_of(access.lanes & ~known)) {
    const TaintOrigin origin{
        .cause = TaintCause::Speculation, .thread = step.warp.thread(lane), .pc = step.pc()};
    for (int element = 0; element < instruction.result_count; ++element) {
      if (instruction.memory.uses_element(element)) {
        step.frame.taints.set(instruction.results[element], lane, {UINT64_MAX, origin});
      }
    }
  }
}

// A byte with some of its bits set, as by a bit field, counts as written.
void store_taints(const Step& step, const WarpAccess& access) {
  const int size = size_of(step.instruction.memory.type);
  ByteState* states = cells_of(step.warp, access).states;
  for (const Register& source : step.instruction.source_list().subspan(1)) {
    for (const int lane : lanes_of(step.frame.taints.lanes(source) & access.lanes)) {
      const Taint& taint = *step.frame.taints.find(source, lane);
      if ((taint.bits & low_bytes_mask(size)) == 0) continue;
      const ByteState state = stored_state(step, taint.origin, access.space);
      for (int byte = 0; byte < size; ++byte) {
        if (((taint.bits >> (8 * byte)) & 0xff) == 0xff)
          states[access.offsets[lane] + byte] = state;
      }
    }
    states += size;
  }
}

}  // namespace warplab::sim
