#include "simulator/exec/async/landing.h"

#include <algorithm>
#include <cstring>

#include "simulator/device/lane_math.h"
#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {

namespace {

// The function that started the work may have returned, so the frame is the kernel's.
Step step_for(Launch& launch, Warp& warp, const Instruction& instruction, LaneMask lanes) {
  return {launch, warp, *warp.frames[0], instruction, lanes};
}

void reduce_into(const Step& part, const WarpAccess& access, int lane,
                 const AtomicOperation& reduction) {
  const Cells cells = cells_of(part.warp, access);
  const std::uint32_t size = size_of(reduction.type);
  for (std::uint32_t at = 0; at + size <= access.size; at += size) {
    const std::uint32_t offset = access.offsets[lane] + at;
    if (cells.states[offset] == kNeverWritten)
      cells.states[offset] = state_of_copy(part, access, lane, offset);
    for (const ByteState* state :
         {&std::as_const(cells.states[offset]), &access.payload->states[lane][at]}) {
      const Taint taint = taint_of(part.launch, state, 1, {.pc = part.pc()});
      if (taint.origin.cause == TaintCause::CopyOfUnwritten)
        use_taint(part, taint.origin, ValueUse::Atomic);
    }
    std::uint64_t old = 0, given = 0;
    std::memcpy(&old, cells.bytes + offset, size);
    std::memcpy(&given, &access.payload->bytes[lane][at], size);
    const std::uint64_t total = reduction.apply(old, given, 0);
    std::memcpy(cells.bytes + offset, &total, size);
    std::memset(cells.states + offset, kWritten, size);
  }
}

void write_payload(const Step& part, const WarpAccess& access, const AtomicOperation& reduction) {
  const Cells cells = cells_of(part.warp, access);
  for (const int lane : lanes_of(access.lanes)) {
    if (reduction.apply != nullptr) {
      reduce_into(part, access, lane, reduction);
      continue;
    }
    std::memcpy(cells.bytes + access.offsets[lane], access.payload->bytes[lane].data(),
                access.size);
    std::memcpy(cells.states + access.offsets[lane], access.payload->states[lane].data(),
                access.size);
  }
}

// Arithmetic on an unfinished result stays tainted, since it came too soon.
void finish_products(const Step& step, std::uint32_t pending) {
  Taints& taints = step.frame.taints;
  const std::uint32_t commits = step.warp.queue(Queue::Products).commits[0];
  taints.for_each([&](Register holder) {
    const TaintOrigin& origin = taints.find(holder, first_lane(taints.lanes(holder)))->origin;
    const bool is_over =
        origin.cause == TaintCause::Unfinished && commits - origin.detail > pending;
    if (is_over && !origin.computed) taints.clear(holder, kAllLanes);
  });
}

}  // namespace

AsyncWork start_work(const Step& step) {
  return {.warp = &step.warp,
          .instruction = &step.instruction,
          .lanes = step.lanes,
          .is_of_one_thread = step.warp.acting_lane.has_value(),
          .started_at = step.launch.steps,
          .groups = step.warp.queue(step.instruction.queue).commits};
}

void land(Launch& launch, AsyncWork& work, LaneMask lanes, bool by_mbarrier) {
  const Acting acting(*work.warp,
                      work.is_of_one_thread ? std::optional(first_lane(work.lanes)) : std::nullopt);
  const auto tell = [&](WarpAccess& access) {
    access.lanes &= work.is_of_one_thread ? kAllLanes : lanes;
    const Step part = step_for(launch, *work.warp, *access.instruction, access.lanes);
    if (access.lanes != 0) part.tell(&Observer::on_landing, access, by_mbarrier);
    return part;
  };
  for (WarpAccess access : work.reads) tell(access);
  for (const AsyncWork::Write& write : work.writes) {
    if (write.access.array != nullptr && write.access.array->freed) continue;
    WarpAccess access = write.access;
    access.payload = &write.payload;
    write_payload(tell(access), access, work.reduction);
  }
  work.lanes &= ~lanes;
  ++launch.changes;
}

void commit_group(const Step& step) {
  for (const int lane : lanes_of(step.lanes))
    ++step.warp.queue(step.instruction.queue).commits[lane];
}

void await_groups(const Step& step) {
  AsyncQueue& queue = step.warp.queue(step.instruction.queue);
  const std::uint32_t pending = step.instruction.target;
  for (AsyncWork& work : queue.work) {
    const LaneMask due =
        lanes_where([&](int lane) { return queue.commits[lane] - work.groups[lane] > pending; });
    if (const LaneMask lanes = due & step.lanes & work.lanes) land(step.launch, work, lanes, false);
  }
  std::erase_if(queue.work, [](const AsyncWork& work) { return work.lanes == 0; });
  if (step.instruction.queue == Queue::Products) finish_products(step, pending);
}

void abandon_work(Launch& launch, Block& block) {
  for (Warp& warp : block.warps) {
    for (AsyncWork& work : warp.queue(Queue::BulkCopies).work) {
      step_for(launch, warp, *work.instruction, work.lanes)
          .report(Misuse{Misuse::Rule::CopyOutlivesBlock, first_lane(work.lanes)});
      land(launch, work, work.lanes, false);
    }
  }
}

}  // namespace warplab::sim
