// The events of a launch. Checkers, counters and the judge all learn of a kernel through these.
#pragma once

#include <cstdint>
#include <memory>

#include "simulator/exec/events/access.h"
#include "simulator/exec/events/faults.h"

namespace warplab::sim {

class Launch;
struct LaunchResult;
struct ReadSeries;
struct StepView;
struct TaintOrigin;

// How a program comes to depend on a value.
enum class ValueUse : std::uint8_t { Branch, Address, Atomic, Output, Print, Collective };

// Watches launches, from one host thread. Override only the events that you need.
//
// An observer never alters the simulation, prints or exits. What it is given lasts only for the
// call, so copy anything that you want to keep.
class Observer {
 public:
  virtual ~Observer() = default;

  // Accesses are most of what a kernel does, so an observer that needs few should say so.
  enum class Accesses : std::uint8_t { All, Writes, OfFollowedBlocks, None };
  virtual Accesses accesses() const { return Accesses::All; }

  // Always first.
  virtual void on_launch_start(const Launch&) {}

  // ---- Blocks

  virtual void on_block_start(const Block&) {}

  virtual void on_block_end(const Block&) {}

  // The block runs again after others have.
  virtual void on_block_resume(const Block&) {}

  // Following every jump is slow, so an observer picks the blocks for `on_run` as they start.
  virtual bool follows(const Block&) const { return false; }

  // Some of the warp's lanes have run the instructions from `begin` up to `end`, with no jump.
  virtual void on_run(const Warp&, std::uint32_t /*begin*/, std::uint32_t /*end*/) {}

  // In a sampled launch, the step's lanes have skipped turns of the loop that the step ends.
  virtual void on_turns_skipped(const StepView&) {}

  // Following every instruction is slower still. An observer picks those blocks too as they start.
  virtual bool watches_steps() const { return false; }
  virtual bool steps_through(const Block&) const { return false; }

  // Before each instruction of such a block. `present` has the lanes whose guard fails as well.
  virtual void on_step(const StepView&, LaneMask /*present*/) {}

  // After it, unless it has ended the kernel.
  virtual void on_step_done(const StepView&) {}

  // Asked when such a block has ended. If so, nothing more of the program runs.
  virtual bool has_seen_enough() const { return false; }

  // ---- Memory

  // Before memory changes. It comes once for each array that the step touches.
  virtual void on_access(const StepView&, const WarpAccess&) {}

  // A whole warp makes all of these reads, of which `first` describes the first. They go to
  // `on_access` one by one, unless the observer knows a quicker way.
  virtual void on_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series);

  // After an atomic access. `changed` has the lanes that left another value than they found.
  virtual void on_atomic_done(const StepView&, const WarpAccess&, LaneMask /*changed*/) {}

  // The step has read an atomic or a flag, and the program uses the value.
  virtual void on_signal_read(const StepView&) {}

  // A fence, or an access that releases as one does.
  virtual void on_fence(const StepView&) {}

  // ---- Threads that meet

  // Before the step's lanes are counted in `Block::barriers[barrier]`. Every warp arrives at every
  // barrier, so this is told only if the barrier has a count, or if others came from another place.
  virtual void on_barrier_arrival(const StepView&, int /*barrier*/) {}

  // After the last thread has arrived, and before any goes on.
  virtual void on_barrier_release(const Block&, int /*barrier*/) {}

  // These lanes have met at a __syncwarp.
  virtual void on_warp_sync(const Warp&, LaneMask) {}

  // These lanes have met at a shuffle, vote or match.
  virtual void on_exchange(const Warp&, LaneMask) {}

  // The step's lanes arrive at an mbarrier or at their cluster's barrier.
  virtual void on_arrival(const StepView&, const Meeting&) {}
  virtual void on_phase_end(const Meeting&) {}

  // The step's lanes have waited, and seen that phase end.
  virtual void on_departure(const StepView&, const Meeting&) {}

  // ---- Asynchronous work. Its accesses are told as it starts, as those of the instruction's
  // parts.

  // Before a copy's accesses, or a texture fetch's. The mbarrier is the one that a copy will
  // signal.
  virtual void on_parts_start(const StepView&, const Meeting* /*mbarrier*/) {}

  // Such an access is over, and a store is about to change memory. The step is the part's.
  virtual void on_landing(const StepView&, const WarpAccess&, bool /*by_mbarrier*/) {}

  // What has just landed is there for those who see this phase end.
  virtual void on_delivery(const Meeting&) {}

  virtual void on_proxy_fence(const StepView&) {}

  // ---- Other instructions

  // The step's lanes take a branch, and `others` go another way.
  virtual void on_divergence(const StepView&, LaneMask /*others*/) {}

  // Before printf, malloc or the like runs.
  virtual void on_builtin_call(const StepView&) {}

  // Before the instruction runs.
  virtual void on_division(const StepView&) {}

  // The step depends on a value that nothing has set.
  virtual void on_taint_used(const StepView&, const TaintOrigin&, ValueUse) {}

  // The step copies such a value to memory, and bytes from that source get `state` from now on.
  virtual void on_taint_source(const StepView&, const TaintOrigin&, ByteState /*state*/) {}

  // ---- Several cores. See engine/sharing.h.

  // A new observer for a share of the blocks, which another thread will run. Null keeps the launch
  // on one core.
  virtual std::unique_ptr<Observer> fork(const Launch& /*share*/) { return nullptr; }

  // Takes in what that one saw. Shares are joined in the order of their blocks.
  virtual void join(Observer& /*forked*/) {}

  // ---- Failures and the end

  virtual void on_fault(const StepView&, const Fault&) {}
  virtual void on_abort(const Abort&) {}

  // Always last, even after a fault.
  virtual void on_launch_end(const Launch&, const LaunchResult&) {}

  // Between launches: the runtime has copied or filled memory.
  virtual void on_overwrite(const Overwrite&) {}
};

}  // namespace warplab::sim
