#include "simulator/debug/tape.h"

#include <map>

#include "simulator/debug/folding.h"
#include "simulator/exec/access/addressing.h"
#include "simulator/exec/sync/exchange_results.h"
#include "simulator/memory/windows.h"

namespace warplab::sim::debug {
namespace {

constexpr std::uint64_t kMostKeptTurns = 32;  // at each end of a loop that is folded
constexpr std::uint64_t kFewestKeptTurns = 2;

int rows_for(const Instruction& instruction, const Meaning& meaning) {
  if (instruction.memory.is_part || instruction.is_mbarrier_use()) return 0;
  switch (instruction.action) {
    case Action::Load:
      return 2 + instruction.memory.elements;
    case Action::Store:
      return 1 + instruction.memory.elements;
    case Action::Atomic:
      return 4;
    case Action::Exchange:
      return is_shuffle(instruction.exchange) ? 2 : 0;
    case Action::Compute:
    case Action::Rearrange:
    case Action::Multiply:
    case Action::Mbarrier:
    case Action::Fetch:
    case Action::Measure:
      return meaning.assigns || meaning.reads_special ? instruction.result_count : 0;
    default:
      return 0;
  }
}

LaneMask unset_lanes(const StepView& step, Register holder) {
  LaneMask unset = 0;
  for (const int lane : lanes_of(step.frame.taints.lanes(holder) & step.lanes)) {
    const bool is_set =
        step.frame.taints.find(holder, lane)->origin.cause == TaintCause::Speculation;
    unset |= is_set ? 0 : lane_bit(lane);
  }
  return unset;
}

}  // namespace

Tape::Tape(const Launch& launch, const Block& block, const Symbols& symbols, const Writers& writers)
    : launch(launch),
      block(block.index),
      loops(launch.executable),
      meanings(find_meanings(launch.executable, symbols)),
      tracks(block.warps.size()),
      writers_(writers),
      kept_turns_(kMostKeptTurns),
      has_faulted_(launch.executable.code.size()) {
  // An array that the block should have touched, and does not, is worth showing too.
  for (std::size_t at = 0; at + sizeof(Address) <= launch.arguments.size(); at += sizeof(Address)) {
    const Allocation* array = launch.memory.find(read_as<Address>(&launch.arguments[at]));
    if (array != nullptr) snapshots.note_if_small(*array);
  }
}

Row& Tape::row(const StepView& step, int number) {
  return tracks[step.warp.number].rows[latest(step).first_row + number];
}

void Tape::keep_register(const StepView& step, int number, Register holder) {
  const Slot* slot = step.frame[holder];
  Row& values = row(step, number);
  for (int lane = 0; lane < kWarpSize; ++lane) values[lane] = lane_value(slot, holder.wide, lane);
}

void Tape::on_step(const StepView& step, LaneMask present) {
  if (events_ == kMostEvents && !is_cut_short) make_room();
  if (is_cut_short) return;
  const Instruction& instruction = step.instruction;
  Track& track = tracks[step.warp.number];
  ++events_;
  Event& event = track.events.emplace_back(
      Event{.order = order_++,
            .pc = step.pc(),
            .call_pc = step.frame.call_pc,
            .depth = step.frame.depth,
            .stack_offset = step.frame.stack_offset,
            .first_row = static_cast<std::uint32_t>(track.rows.size()),
            .lanes = step.lanes,
            .present = present,
            .rows = static_cast<std::uint8_t>(rows_for(instruction, meanings[step.pc()]))});
  if (event.rows == 0) return;
  track.rows.resize(track.rows.size() + event.rows);

  if (instruction.touches_memory()) {
    keep_register(step, 0, instruction.sources[0]);
    const std::uint64_t width = has_narrow_address(instruction) ? UINT32_MAX : UINT64_MAX;
    for (Address& address : row(step, 0)) address = (address + instruction.memory.offset) & width;
  }
  if (instruction.action == Action::Store) {
    for (int element = 0; element < instruction.memory.elements; ++element) {
      keep_register(step, 1 + element, instruction.sources[1 + element]);
      event.unset[element] = unset_lanes(step, instruction.sources[1 + element]);
    }
  } else if (instruction.action == Action::Exchange) {
    for (const int lane : lanes_of(step.lanes)) {
      row(step, 0)[lane] = shuffle_source(instruction, step.frame, lane).lane;
    }
    keep_register(step, 1, instruction.sources[1]);
    event.unset[0] = unset_lanes(step, instruction.sources[1]);
  }
}

void Tape::on_access(const StepView& step, const WarpAccess& access) {
  if (is_cut_short || step.instruction.is_mbarrier_use()) return;
  if (step.instruction.memory.is_part)
    return access.array != nullptr ? snapshots.note(access) : void();
  if (access.kind == AccessKind::Atomic) keep_atomic(step, access);
  if (access.array == nullptr) return;
  snapshots.note(access);
  if (access.kind == AccessKind::Store) return;
  Row& stamps = row(step, 1 + step.instruction.memory.elements);
  for (const int lane : lanes_of(access.lanes)) {
    stamps[lane] = writers_.stamp_at(access.array->whole().base,
                                     access.array->offset_in_whole() + access.offsets[lane]);
  }
}

// The lanes update memory one after another, and only the last value stays there to be seen.
void Tape::keep_atomic(const StepView& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const MemoryDetails& memory = instruction.memory;
  const auto apply = (access.space == Space::Shared ? memory.in_shared : memory.in_global).apply;
  const std::uint64_t width = low_bytes_mask(memory.size);
  const bool is_reversed = launch.run_order.reverses_lanes();
  std::map<std::uint32_t, std::uint64_t> values;
  for (LaneMask rest = access.lanes; rest != 0;) {
    const int lane = is_reversed ? last_lane(rest) : first_lane(rest);
    rest &= ~lane_bit(lane);
    const std::uint32_t offset = access.offsets[lane];
    const std::uint64_t in_memory = widen(cells_of(step.warp, access).bytes + offset, memory.type);
    std::uint64_t& value = values.try_emplace(offset, in_memory & width).first->second;
    const bool is_checked = access.array == nullptr || !access.array->hides_host_writes;
    if (is_checked && cells_of(step.warp, access).states[offset] != kWritten) {
      latest(step).unset[0] |= lane_bit(lane);
    }
    row(step, 1)[lane] = value;
    value = apply(value, step.frame.value(instruction.sources[1], lane) & width,
                  step.frame.value(instruction.sources[2], lane) & width);
    row(step, 3)[lane] = value;
  }
}

void Tape::on_step_done(const StepView& step) {
  if (is_cut_short || latest(step).rows == 0) return;
  const Instruction& instruction = step.instruction;
  if (instruction.action == Action::Store || instruction.action == Action::Exchange) return;
  const int first = instruction.touches_memory() ? 1 : 0;
  for (int at = 0; at < instruction.result_count; ++at) {
    keep_register(step, first + at, instruction.result_list()[at]);
    if (at >= std::ssize(latest(step).unset)) continue;
    latest(step).unset[at] |= unset_lanes(step, instruction.result_list()[at]);
    if (instruction.touches_memory() && latest(step).unset[at] != 0) pin(step);
  }
}

// It is told as a part of what its warp did last, which is mostly the wait.
void Tape::on_landing(const StepView& step, const WarpAccess& access) {
  Track& track = tracks[step.warp.number];
  const bool is_whole = access.size == step.instruction.memory.size;
  if (is_cut_short || events_ >= kMostEvents || access.kind != AccessKind::Store || !is_whole ||
      track.events.empty())
    return;
  const int elements = step.instruction.memory.elements;
  Event event = track.events.back();
  event.kind = Event::Kind::Step;
  event.order = order_++;
  event.landed_pc = step.pc();
  event.first_row = track.rows.size();
  event.rows = 2 + elements;
  event.lanes = access.lanes;
  event.unset = {};
  track.rows.resize(track.rows.size() + event.rows);
  track.events.push_back(event);
  ++events_;

  for (const int lane : lanes_of(access.lanes)) {
    const std::uint32_t offset = access.offsets[lane];
    row(step, 0)[lane] = access.array != nullptr ? access.array->base + offset
                                                 : shared_address(access.array_number, offset);
    row(step, 1 + elements)[lane] = access.payload->origins[lane];
    for (int element = 0; element < elements; ++element) {
      const std::size_t start = sizeof(std::uint32_t) * element;
      row(step, 1 + element)[lane] = read_as<std::uint32_t>(&access.payload->bytes[lane][start]);
      if (access.payload->states[lane][start] != kWritten)
        latest(step).unset[element] |= lane_bit(lane);
    }
  }
}

void Tape::on_fault(const StepView& step) {
  const std::vector<Event>& events = tracks[step.warp.number].events;
  if (!is_cut_short && !events.empty() && events.back().pc == step.pc()) pin(step);
}

// A finding names the first time that a line went wrong.
void Tape::pin(const StepView& step) {
  if (has_faulted_[step.pc()]) return;
  has_faulted_[step.pc()] = true;
  latest(step).kind = Event::Kind::Fault;
}

void Tape::fold() {
  has_folded_ = true;
  events_ = 0;
  for (Track& track : tracks) {
    fold_loops(track, *this, kept_turns_);
    events_ += track.events.size();
  }
}

// Folding has to free a good share of the tape, or it would soon be needed again.
void Tape::make_room() {
  for (fold(); events_ > kMostEvents / 2 && kept_turns_ > kFewestKeptTurns; fold())
    kept_turns_ /= 2;
  is_cut_short = events_ > kMostEvents / 8 * 7;
}

void Tape::finish() {
  if (has_folded_) fold();
}

}  // namespace warplab::sim::debug
