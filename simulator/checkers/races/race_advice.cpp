#include "simulator/checkers/races/race_advice.h"

#include <algorithm>

#include "simulator/exec/state/step.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

bool has_fence(const Launch& launch, bool block_scoped) {
  return std::ranges::any_of(launch.executable.code, [&](const Instruction& instruction) {
    return instruction.action == Action::Fence && instruction.memory.block_scoped == block_scoped;
  });
}

void advise_on_read_only_load(Finding& finding) {
  finding.explanation =
      "This load goes through the read-only cache, as __ldg and `const __restrict__` pointers do. "
      "That promises that the kernel never writes the data, so no barrier makes it see the write.";
  finding.advice = "Read this array through a plain pointer, with no __ldg and no __restrict__.";
}

std::string advice_on_release(const Launch& launch, const RaceSide& earlier, const RaceSide& later,
                              int signal_line) {
  const bool is_across_blocks = earlier.block != later.block;
  if (is_across_blocks && has_fence(launch, true) && !has_fence(launch, false)) {
    return "__threadfence_block() reaches only the thread's own block. Use __threadfence().";
  }
  return text(has_fence(launch, false) ? "A fence covers only what comes before it. " : "",
              "Call __threadfence() after the ", earlier.is(Action::Load) ? "read" : "write",
              " and before line ", signal_line, '.',
              earlier.instruction->memory.is_volatile ? " `volatile` does not order the two." : "");
}

// For threads that do wait for each other, by a ticket, flag or lock. False if these do not.
bool advise_on_signal(Ordering& ordering, const StepView& step, const RaceSide& earlier,
                      const RaceSide& later, Finding& finding) {
  const Launch& launch = step.launch;
  const Signal sent = ordering.last_signal_of(earlier.block);
  const Signal& read = ordering.clock_of(*step.warp.block).last_read;
  if (sent.instruction == nullptr || read.instruction == nullptr || sent.array != read.array ||
      sent.instruction == earlier.instruction || read.epoch < sent.block_barrier) {
    return false;
  }
  const auto record_of = [](const RaceSide& side) {
    return AccessRecord::of(side.epoch, 0, AccessClass::Write, side.thread);
  };
  const bool is_released = ordering.is_before(record_of(earlier), record_of(later), step.warp);
  const SourceLocation where =
      launch.location_of(is_released ? *read.instruction : *sent.instruction);
  const bool is_senders = sent.thread == earlier.thread;
  if (is_released) {
    finding.advice =
        text("Call __threadfence() after line ", where.line,
             ", before the read. Without it the read may get an old copy from a cache.");
  } else if (earlier.epoch < sent.block_barrier || (is_senders && earlier.epoch <= sent.epoch)) {
    finding.advice = advice_on_release(launch, earlier, later, where.line);
  } else if (is_senders) {
    finding.advice = text("Line ", where.line, " lets the others go ahead too soon. Move it after ",
                          "this access, with __threadfence() between the two.");
  } else {
    finding.advice = text("Line ", where.line, " speaks for the whole block, so the block must ",
                          "finish first. The order is: the accesses, __syncthreads(), ",
                          "__threadfence(), and then that line.");
  }
  finding.related.push_back(
      {where, is_released ? "the go-ahead is seen here" : "the go-ahead is given here"});
  finding.explanation += " An atomic or a flag does not by itself order other memory.";
  return true;
}

// False unless the race is about a texture, a cluster, an mbarrier or asynchronous work.
bool advise_on_newer_features(const StepView& step, const RaceSide& earlier, const RaceSide& later,
                              Finding& finding) {
  const auto either = [&](auto test) {
    return test(*earlier.instruction) || test(*later.instruction);
  };
  if (either(
          [](const Instruction& each) { return each.memory.is_part && each.memory.read_only; })) {
    finding.explanation =
        "A texture is read through a cache that never sees this kernel's own writes.";
    finding.advice = "Write the results to a second array.";
  } else if (either([](const Instruction& each) { return each.is_mbarrier_use(); })) {
    finding.advice =
        "Let one thread set the barrier up, and synchronise the block or the cluster before any "
        "thread uses it.";
  } else if (earlier.instruction->memory.is_part && !earlier.is(Action::Load)) {
    finding.advice =
        "A wait covers only the thread that waits. Wait on the copy's barrier in every thread that "
        "uses the data, or call __syncthreads() after the wait.";
  } else if (either([](const Instruction& each) { return each.memory.is_part; }) &&
             earlier.block == later.block) {
    finding.advice =
        "Let every thread finish with the tile before the next copy or write to it starts: put "
        "__syncthreads() between the two, or wait on a barrier that they arrive at.";
  } else if (earlier.block != later.block && step.launch.executable.reaches_other_blocks &&
             finding.message.starts_with("shared")) {
    finding.advice =
        "Put `cluster.sync()` between the two. __syncthreads() does not order different blocks.";
  } else {
    return false;
  }
  return true;
}

std::string plain_advice(const RaceSide& earlier, const RaceSide& later) {
  const bool same_line = earlier.instruction->line == later.instruction->line;
  if (earlier.is(Action::Atomic) && later.is(Action::Atomic)) {
    return "An atomic whose name ends in _block is atomic only within its block. Use the plain "
           "one.";
  }
  if (earlier.is(Action::Store) && later.is(Action::Store) && same_line) {
    return "Give each thread an element of its own, or combine the values with an atomic.";
  }
  const std::string_view update =
      same_line ? "If many threads add to one element, use atomicAdd. Otherwise: " : "";
  if (earlier.block != later.block) {
    return text(update, same_line ? "w" : "W",
                "rite the results to a second array, or split the work into two kernels. "
                "__syncthreads() does not order different blocks.");
  }
  // The code may have a barrier between the two lines already, and none on the way back.
  const bool is_next_turn = !same_line && later.instruction < earlier.instruction;
  return text(
      update,
      same_line ? "read into a variable, call __syncthreads(), then write."
                : "Put __syncthreads() between the two, where every thread of "
                  "the block reaches it.",
      is_next_turn ? " In a loop, one turn's end needs one too, before the next turn starts." : "",
      earlier.thread / kWarpSize == later.thread / kWarpSize
          ? " Threads of one warp do not run in step; among them __syncwarp() is enough."
          : "");
}

}  // namespace

void advise_on_race(Ordering& ordering, const StepView& step, const RaceSide& earlier,
                    const RaceSide& later, Finding& finding) {
  if (advise_on_newer_features(step, earlier, later, finding)) return;
  if (later.instruction->memory.read_only) return advise_on_read_only_load(finding);
  if (!advise_on_signal(ordering, step, earlier, later, finding))
    finding.advice = plain_advice(earlier, later);
}

}  // namespace warplab::sim
