// Happens-before: does the program itself, and not luck in the schedule, put one access first?
//
// This follows PTX's memory model. Barriers and __syncwarp order the threads that meet at them. A
// fence releases what its thread had done or learnt before it. The thread's later atomics and
// volatile stores leave that release at their address, where atomics keep it and another store
// replaces it. A thread that reads the address learns of the release, if it is within its scope.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simulator/checkers/races/releases.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

// The releases that a thread, or every thread of a block, has learnt of.
struct Learnt {
  Knowledge seen = kNoKnowledge;
  Knowledge acquired = kNoKnowledge;  // the part that a fence has followed

  bool operator==(const Learnt&) const = default;
};

// An atomic or volatile write, by which a thread may be telling others to go ahead.
struct Signal {
  const Instruction* instruction = nullptr;
  const Allocation* array = nullptr;
  Epoch epoch = 0;
  Epoch block_barrier = 0;
  std::uint16_t thread = 0;
};

struct BlockClock {
  Epoch started = 0;
  Epoch resumed = 0;  // since when no other block has run
  Epoch barrier = 0;
  Learnt learnt;
  Signal last_read;  // of a signal
};

struct WarpOrder {
  struct Fence {
    Release release;
    Knowledge seen = kNoKnowledge;       // by then
    Knowledge published = kNoKnowledge;  // the two together, once a signal has carried them
  };

  struct Thread {
    Learnt learnt;
    Fence for_block;  // its latest of either scope
    Fence for_device;
  };

  Epoch synced = 0;  // by all of its live lanes
  PerLane<Epoch> exchanged{};

  // After a __syncwarp of some lanes: [a][b] is when lane a last heard from lane b.
  std::unique_ptr<PerLane<PerLane<Epoch>>> heard;

  std::vector<Thread> threads;  // empty until one of them fences or learns something
};

class Ordering {
 public:
  // `clock` is the device's. Records from before `start()` are those of earlier launches.
  explicit Ordering(Epoch& clock) : start_(++clock), now_(clock) {}

  Epoch start() const { return start_; }
  Epoch now() const { return now_; }
  const BlockClock& clock_of(const Block& block) const { return blocks_[block.slot].clock; }

  void start_block(const Block& block);
  void resume_block(const Block& block);
  void on_warp_sync(const Warp& warp, LaneMask lanes);
  void on_exchange(const Warp& warp, LaneMask lanes);
  void on_fence(const StepView& step);

  // A barrier of some threads gathers what those that arrive know, for those that leave it.
  void arrive(const Warp& warp, LaneMask lanes, int barrier);
  void on_release(const Block& block, int barrier);

  // So does each phase of an mbarrier, or of a cluster's barrier.
  void on_arrival(const StepView& step, const Meeting& meeting);
  void on_delivery(const Meeting& meeting);
  void on_phase_end(const Meeting& meeting);
  void on_departure(const StepView& step, const Meeting& meeting);

  // Whether the access came before the exit of the block's last thread.
  bool is_before_exit(AccessRecord access, const Block& block);

  // For an atomic or a flag: the first before it happens, then the next for each lane as it reads
  // or changes memory, and the last if the value that it read is used.
  void before_signal(const StepView& step, const WarpAccess& access);
  void read_signal(const StepView& step, const WarpAccess& access, int lane);
  void write_signal(const StepView& step, const WarpAccess& access, int lane);
  void after_signal_read() { ++now_; }
  bool has_fences() const { return has_fences_; }

  std::uint64_t block_at(Epoch epoch) const;
  bool is_from(const Block& block, AccessRecord access) const;
  Signal last_signal_of(std::uint64_t block) const;

  // `later` is by a thread of `warp`, and is happening now. If it `may_be_stale`, a release by
  // another block counts only once a fence has followed the sight of it.
  bool is_before(AccessRecord earlier, AccessRecord later, const Warp& warp,
                 bool may_be_stale = false);

 private:
  struct Phases {
    Knowledge gathered = kNoKnowledge;
    Knowledge ended = kNoKnowledge;
  };

  struct BlockState {
    BlockClock clock;
    std::vector<WarpOrder> warps;
    std::array<Knowledge, kBarriers> gathered{};
    std::map<std::uint32_t, Phases> meetings;  // by offset
  };
  struct Run {
    Epoch start = 0;
    std::uint64_t block = 0;
    Signal last_signal;
  };

  // An address, and the block that releases left there are for, if they are not for all.
  struct Mailbox {
    const Allocation* array = nullptr;
    std::uint64_t block = 0;
    std::uint64_t offset = 0;

    auto operator<=>(const Mailbox&) const = default;
  };

  WarpOrder& order_of(const Warp& warp) { return blocks_[warp.block->slot].warps[warp.number]; }
  WarpOrder::Thread& order_of(const Warp& warp, int lane);
  Phases& phases_of(const Meeting& meeting) {
    return blocks_[meeting.home->slot].meetings[meeting.offset];
  }
  void on_whole_barrier(const Block& block);
  Learnt join(Learnt one, Learnt other);
  Learnt learnt_by(const Warp& warp, int lane);
  void share_learnt(const Warp& warp, LaneMask lanes);
  WarpOrder::Fence fence_of(const Warp& warp, int lane);
  Knowledge publish(WarpOrder::Fence& fence);

  Epoch start_;
  Epoch& now_;
  std::vector<BlockState> blocks_;  // by slot
  std::vector<Run> runs_;
  bool has_fences_ = false;
  Releases releases_;
  std::map<Mailbox, Knowledge> mailboxes_;
};

}  // namespace warplab::sim
