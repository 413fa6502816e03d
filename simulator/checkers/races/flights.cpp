#include "simulator/checkers/races/flights.h"

#include "simulator/checkers/findings/array_names.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

const Instruction& starter_of(const Instruction& part) {
  const Instruction* whole = &part;
  while (whole->memory.is_part) --whole;
  return *whole;
}

std::string_view advice_on_waiting(const Instruction& starter) {
  if (starter.action == Action::Multiply)
    return "Commit the wgmma and wait for its group before the tile is filled again.";
  if (starter.copy.has_mbarrier) {
    return "Wait on the copy's barrier first. If the code does, check the parity, which flips with "
           "each phase, and the bytes that the barrier expects.";
  }
  if (starter.queue == Queue::BulkCopies)
    return "Commit the copy, and wait for it with `cp.async.bulk.wait_group` first.";
  return "Commit the copy and wait for its group first, as with __pipeline_wait_prior, whose "
         "argument is how many of the latest groups may stay unfinished. Other threads need "
         "__syncthreads() after that wait.";
}

}  // namespace

void Flights::start_block(const Block& block) {
  if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
  BlockCells& own = blocks_[block.slot];
  if (own.cells.empty() || std::exchange(own.users, 0) != 0)
    own.cells.assign(block.shared_bytes.size() / kCellBytes + 1, {});
}

bool Flights::stays_in_flight(const WarpAccess& access) {
  if (!access.instruction->memory.is_part) return false;
  return access.space == Space::Shared ? access.kind != AccessKind::Atomic
                                       : access.kind == AccessKind::Store;
}

// Calls `visit(cell, lane, byte)`. Global memory has one cell for each piece of a copy.
void Flights::for_each_cell(const WarpAccess& access, auto visit) {
  for (const int lane : lanes_of(access.lanes)) {
    if (access.space == Space::Shared) {
      Cell* const first = &blocks_[access.owner->slot].cells[access.offsets[lane] / kCellBytes];
      for (std::uint32_t byte = 0; byte < access.size; byte += kCellBytes)
        visit(first[byte / kCellBytes], lane, byte);
    } else if (access.size == Payload::kMostBytes || !stays_in_flight(access)) {
      const auto entry =
          global_.try_emplace((access.array->base + access.offsets[lane]) / Payload::kMostBytes)
              .first;
      visit(entry->second, lane, 0U);
      if (entry->second.users == 0) global_.erase(entry);
    }
  }
}

bool Flights::check(const StepView& step, const WarpAccess& access) {
  const bool starts = stays_in_flight(access);
  const bool is_shared = access.space == Space::Shared;
  if (!starts && (is_shared ? blocks_[access.owner->slot].users == 0 : global_.empty()))
    return false;

  const MemoryDetails& memory = step.instruction.memory;
  bool meets = false, is_reported = false;
  std::uint64_t cells = 0;
  for_each_cell(access, [&](Cell& cell, int lane, std::uint32_t byte) {
    const std::uint32_t value =
        access.payload != nullptr ? read_as<std::uint32_t>(&access.payload->bytes[lane][byte]) : 0;
    if (cell.users != 0) {
      const bool is_written = launch_.executable.code[cell.pc].action != Action::Load;
      const bool conflicts =
          access.kind != AccessKind::Load ||
          (is_written && memory.uses_element(static_cast<int>(byte) / size_of(memory.type)));
      const bool is_twin = is_written && access.payload != nullptr && cell.value == value;
      meets |= conflicts;
      if (conflicts && !is_twin && !std::exchange(is_reported, true))
        report(step, access, lane, cell);
    }
    if (!starts) return;
    cell = {static_cast<std::uint16_t>(cell.users + 1), step.warp.thread(lane), step.pc(), value};
    ++cells;
  });
  if (is_shared) blocks_[access.owner->slot].users += cells;
  return meets;
}

void Flights::land(const WarpAccess& access) {
  if (!stays_in_flight(access)) return;
  std::uint64_t cells = 0;
  for_each_cell(access, [&](Cell& cell, int, std::uint32_t) {
    cell.users -= cell.users != 0 ? 1 : 0;
    ++cells;
  });
  if (access.space == Space::Shared) blocks_[access.owner->slot].users -= cells;
}

void Flights::report(const StepView& step, const WarpAccess& access, int lane, const Cell& cell) {
  const Instruction& part = launch_.executable.code[cell.pc];
  const Instruction& starter = starter_of(part);
  const std::string_view work = starter.action == Action::Multiply ? "wgmma" : "copy";
  LaunchFindings::Entry& entry =
      findings_.add({Kind::Race, step.pc(), ~std::uint64_t{cell.pc} - 1}, [&](Finding& finding) {
        const ArrayDescription array = describe(launch_, access.space, access.array_number);
        const int unit = step.instruction.memory.unit();
        finding.where = step.where();
        finding.thread = step.thread(lane);
        finding.array = array.name;
        finding.index = (access.offsets[lane] - array.offset) / unit;
        finding.message =
            text(name_of(access.space), ' ', noun_for(step.instruction), " races with ",
                 starter.action == Action::Multiply ? "a " : "an asynchronous ", work,
                 " that has not finished");
        finding.label = text("thread ", finding.thread->thread, ' ', verb_for(step.instruction),
                             ' ', array.element(*finding.index, unit));
        finding.related = {{launch_.location_of(part),
                            text("thread ", launch_.config.block.position_of(cell.thread),
                                 " starts the ", work, " here")}};
        finding.explanation =
            part.action == Action::Load
                ? text("The ", work,
                       " may read those bytes at any time until it has been waited for, so it may "
                       "get either value.")
                : "That line only starts the copy. Its data is not there until it has been waited "
                  "for, though a GPU is often quick enough to hide that.";
        finding.advice = advice_on_waiting(starter);
        if (part.action == Action::Store && step.instruction.action == Action::Load) {
          finding.advice +=
              " If the copy is meant for a later turn, it starts too soon: let every thread finish "
              "with the tile first.";
        }
      });
  if (step.instruction.surely_used) return;
  entry.stands = [this, site = step.instruction.memory.site, warp = step.warp.number, lane] {
    ThreadSet reader{};
    reader[warp] = lane_bit(lane);
    return launch_.load_uses.is_used_by_any(site, reader);
  };
}

}  // namespace warplab::sim
