#include "simulator/timing/multiprocessor.h"

#include <bit>
#include <deque>

#include "simulator/timing/scheduler.h"

namespace warplab::sim::timing {
namespace {

// These are much the same on every card.
constexpr double kJumpCycles = 6;  // beyond a branch's own stall, to fetch from elsewhere
constexpr double kBarrierLatency = 12;
constexpr double kCyclesPerArrival = 2;
constexpr double kSpecialRegisterLatency = 24;
constexpr double kShortLatency = 12;  // of any other result that takes no fixed time
constexpr double kSourceReadCycles = 8;
constexpr double kWarpStartCycles = 2;
constexpr double kWgmmaLatency = 64;

constexpr Unit unit_of(Pipe pipe) {
  if (pipe == Pipe::Float) return Unit::Float;
  if (pipe == Pipe::Double) return Unit::Double;
  if (pipe == Pipe::Tensor) return Unit::Tensor;
  return pipe == Pipe::Special ? Unit::Special : Unit::Integer;
}

class Multiprocessor {
 public:
  Multiprocessor(const MachineCode& code, const MemoryOutlook& outlook,
                 std::span<const BlockReplay> blocks, std::uint64_t count)
      : code_(code.instructions),
        speeds_(outlook.workload.device.speeds),
        residency_(outlook.workload.residency),
        pipes_(outlook.workload.device),
        blocks_(blocks),
        count_(count),
        result_{.warp_cycles_at = std::vector<double>(code_.size())},
        memory_(outlook, touches_in(blocks, count), result_.usage),
        schedulers_(outlook.workload.device.schedulers_per_multiprocessor),
        slots_(std::min(residency_.blocks_at_once, count)),
        warps_(slots_.size() * residency_.warps_per_block) {
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) vacancies_.push_back({slot, 0});
  }

  Replayed run() {
    while (true) {
      WarpScheduler& first = *std::ranges::min_element(schedulers_, {}, &WarpScheduler::issues_at);
      const double start = next_start();
      if (std::min(start, first.issues_at()) < kNever) {
        start < first.issues_at() ? start_block(start) : issue(first);
      } else if (!give_up_meetings()) {
        break;
      }
    }
    advance_to(memory_.idle_at());
    sum_up();
    return std::move(result_);
  }

 private:
  struct BlockSlot {
    StandIn stand_in;
    std::uint32_t live = 0;     // warps
    std::uint32_t waiting = 0;  // at a barrier
    double last_arrival = 0;
    std::vector<std::uint32_t> arrivals_due;  // by meeting
    std::vector<double> meeting_ends;
  };

  struct Vacancy {
    std::uint32_t slot = 0;
    double from = 0;
  };

  struct Moment {
    double cycles = 0;
    double instructions = 0;
  };

  static std::uint64_t touches_in(std::span<const BlockReplay> blocks, std::uint64_t count) {
    std::uint64_t touches = 0;
    for (const BlockReplay& block : blocks) {
      for (const WarpReplay& warp : block.warps) touches += warp.trace->touches.size();
    }
    return touches * (count / blocks.size() + 1);
  }

  WarpScheduler& scheduler_of(const RunningWarp& warp) { return schedulers_[warp.scheduler]; }
  std::span<RunningWarp> warps_in(std::uint32_t slot) {
    return std::span(warps_).subspan(slot * residency_.warps_per_block, residency_.warps_per_block);
  }

  // Where a trace stands for more than it holds, time passes that much faster.
  void advance_to(double now) {
    if (now <= now_) return;
    result_.cycles += (now - now_) * weight_;
    now_ = now;
  }

  double next_start() const {
    return started_ == count_ || vacancies_.empty()
               ? kNever
               : std::max(vacancies_.front().from, may_start_at_);
  }

  void start_block(double now) {
    advance_to(now);
    const std::uint32_t slot = vacancies_.front().slot;
    vacancies_.pop_front();
    // The first wave is set up while the kernel is being launched.
    if (started_ + 1 >= slots_.size()) may_start_at_ = now + speeds_.block_start_cycles;
    if (started_ == slots_.size() && count_ > 3 * slots_.size())
      steady_from_ = {result_.cycles, result_.instructions};
    steady_until_ = {result_.cycles, result_.instructions};
    result_.usage.busy_cycles[Unit::BlockStarts] += speeds_.block_start_cycles;

    const BlockReplay& block = blocks_[started_ % blocks_.size()];
    slots_[slot] = {{static_cast<std::uint32_t>(started_ / blocks_.size()),
                     started_ * residency_.multiprocessors - block.index}};
    slots_[slot].arrivals_due = block.arrivals;
    slots_[slot].meeting_ends.resize(block.arrivals.size());
    ++started_;
    const std::size_t first_scheduler =
        std::ranges::min_element(schedulers_, {}, &WarpScheduler::warp_count) - schedulers_.begin();
    for (const WarpReplay& replay : block.warps) {
      if (replay.stretches.empty()) continue;
      const std::size_t number = &replay - block.warps.data();
      RunningWarp& warp = warps_in(slot)[number];
      warp = {
          .replay = &replay,
          .slot = static_cast<std::uint32_t>(&warp - warps_.data()),
          .block_slot = slot,
          .scheduler = static_cast<std::uint32_t>((first_scheduler + number) % schedulers_.size()),
          .next = replay.stretches[0].begin,
          .last_issued_at = now};
      prepare(warp, now + kWarpStartCycles * number);
      scheduler_of(warp).add(warp);
      ++slots_[slot].live;
    }
    if (slots_[slot].live == 0) end_block(slot, now);
    choose_afresh();
  }

  void end_block(std::uint32_t slot, double now) {
    vacancies_.push_back({slot, now + speeds_.block_turnaround_cycles});
  }

  void choose_afresh() {
    for (WarpScheduler& scheduler : schedulers_) scheduler.choose(memory_);
  }

  // Works out when the warp's next instruction has all that it needs.
  void prepare(RunningWarp& warp, double earliest, Stall cause = Stall::Arithmetic) {
    const MachineInstruction& instruction = code_[warp.next];
    warp.pipe = pipes_.pipe_of(instruction);
    warp.held_by = {earliest, warp.next, cause};
    for (unsigned waits = instruction.waits; waits != 0; waits &= waits - 1) {
      const RunningWarp::Scoreboard& scoreboard = warp.scoreboards[std::countr_zero(waits)];
      if (scoreboard.clear_at > warp.held_by.clear_at) warp.held_by = scoreboard;
    }
    warp.ready_at = warp.held_by.clear_at;
  }

  void issue(WarpScheduler& scheduler) {
    RunningWarp& warp = scheduler.chosen();
    const double now = scheduler.issues_at();
    const MachineInstruction& instruction = code_[warp.next];
    weight_ = warp.replay->stretches[warp.stretch].weight;
    advance_to(now);
    count(warp, now);
    scheduler.issue(instruction, pipes_.cycles_in(warp.pipe, instruction));
    const Access* access =
        instruction.accesses_memory() ? warp.replay->accesses[warp.next_access++] : nullptr;
    const double done = execute(warp, instruction, access, now);

    const std::uint32_t from = warp.next;
    const double held_until = instruction.role >= Role::Copy && instruction.role <= Role::Await
                                  ? follow_async_work(warp, instruction, access, now, done)
                                  : 0;
    if (!step(warp)) return end_warp(warp, now);
    const bool jumps = warp.next != from + 1 || instruction.role == Role::Converge;
    const double stall = instruction.stall + (jumps ? kJumpCycles : 0);
    prepare(warp, now + (instruction.role == Role::Fence ? speeds_.l2_latency : stall));
    if (held_until > warp.ready_at) hold(warp, from, held_until);
    if (instruction.role == Role::Barrier) arrive(warp, from, now);
    scheduler.choose(memory_);
  }

  // Returns false at the warp's end.
  static bool step(RunningWarp& warp) {
    const std::vector<Stretch>& stretches = warp.replay->stretches;
    if (++warp.next < stretches[warp.stretch].end) return true;
    if (++warp.stretch == stretches.size()) return false;
    warp.next = stretches[warp.stretch].begin;
    return true;
  }

  // A wait for a result is put down to the instruction that was asked for it.
  void count(RunningWarp& warp, double now) {
    const double held = weight_ * (warp.ready_at - warp.last_issued_at);
    const double queued = weight_ * (now - warp.ready_at);
    warp.last_issued_at = now;
    result_.instructions += weight_;
    result_.stalls[warp.held_by.cause] += held;
    result_.stalls[Stall::Turn] += queued;
    result_.warp_cycles_at[warp.held_by.set_by] += held;
    result_.warp_cycles_at[warp.next] += queued;
    pipe_cycles_[static_cast<int>(warp.pipe)] +=
        weight_ * pipes_.cycles_in(warp.pipe, code_[warp.next]);
  }

  // Returns when its result is ready.
  double execute(RunningWarp& warp, const MachineInstruction& instruction, const Access* access,
                 double now) {
    RunningWarp::Scoreboard result{now + latency_of(warp.pipe, instruction), warp.next};
    RunningWarp::Scoreboard sources{now + kSourceReadCycles, warp.next};
    if (instruction.accesses_memory() || instruction.role == Role::Shuffle) {
      const auto touches =
          access != nullptr ? warp.replay->trace->touches_of(*access) : std::span<const Touch>();
      result.clear_at = memory_.serve(
          {instruction, access, touches, weight_, slots_[warp.block_slot].stand_in, warp.slot},
          now);
      sources.clear_at = memory_.dispatched_at() + kSourceReadCycles;
      const bool is_on_chip =
          access != nullptr ? access->space == Space::Shared : instruction.role == Role::Shuffle;
      result.cause = sources.cause = is_on_chip ? Stall::SharedMemory : Stall::Memory;
    }
    const auto set = [&](std::uint8_t number, const RunningWarp::Scoreboard& to) {
      if (number != kNoScoreboard && to.clear_at > warp.scoreboards[number].clear_at)
        warp.scoreboards[number] = to;
    };
    set(instruction.result_scoreboard, result);
    set(instruction.source_scoreboard, sources);
    return result.clear_at;
  }

  // Returns until when the warp must wait: `kNever` for a meeting that has not ended.
  double follow_async_work(RunningWarp& warp, const MachineInstruction& instruction,
                           const Access* access, double now, double done) {
    RunningWarp::Groups& groups = warp.groups[static_cast<int>(instruction.queue)];
    if (instruction.role == Role::AsyncProduct) {
      const double cycles = pipes_.cycles_of_wgmma(instruction);
      pipe_cycles_[static_cast<int>(Pipe::Tensor)] += weight_ * cycles;
      done = tensor_cores_[warp.scheduler].serve(now, cycles) + kWgmmaLatency;
    }
    if (instruction.role == Role::Copy || instruction.role == Role::AsyncProduct)
      groups.latest = std::max(groups.latest, done);
    if (instruction.role == Role::Commit || instruction.commits)
      groups.committed.push_back(groups.latest);
    if (instruction.role == Role::Await) {
      if (instruction.pending_groups == 0) return groups.latest;
      return groups.committed.size() > instruction.pending_groups
                 ? groups.committed.rbegin()[instruction.pending_groups]
                 : 0;
    }
    if (access == nullptr || access->meeting == 0) return 0;

    BlockSlot& block = slots_[warp.block_slot];
    double& end = block.meeting_ends[access->meeting];
    if (access->waits) {
      if (block.arrivals_due[access->meeting] == 0) return end;
      warp.awaited_meeting = access->meeting;
      return kNever;
    }
    end = std::max({end, done, instruction.awaits_copies ? groups.latest : 0});
    if (--block.arrivals_due[access->meeting] != 0) return 0;
    for (RunningWarp& other : warps_in(warp.block_slot)) {
      if (other.awaited_meeting == access->meeting) hold(other, barriers_[other.slot], end);
    }
    return 0;
  }

  void hold(RunningWarp& warp, std::uint32_t wait, double until) {
    barriers_[warp.slot] = wait;
    if (until >= kNever) {
      warp.ready_at = kNever;
      return;
    }
    prepare(warp, until, code_[wait].queue == Queue::Products ? Stall::Arithmetic : Stall::Memory);
    warp.held_by.set_by = wait;
    if (std::exchange(warp.awaited_meeting, 0) != 0) scheduler_of(warp).choose(memory_);
  }

  // The traces of a block's warps may be cut at different points, and then some wait in vain.
  bool give_up_meetings() {
    bool any = false;
    for (RunningWarp& warp : warps_) {
      if (warp.awaited_meeting == 0) continue;
      hold(warp, barriers_[warp.slot], now_);
      any = true;
    }
    return any;
  }

  double latency_of(Pipe pipe, const MachineInstruction& instruction) const {
    if (pipe == Pipe::Special) return speeds_.special_latency;
    if (pipe == Pipe::Double)
      return std::max(speeds_.double_latency,
                      instruction.pipe == Pipe::Special ? speeds_.special_latency : 0);
    return instruction.role == Role::ReadSpecial ? kSpecialRegisterLatency : kShortLatency;
  }

  void arrive(RunningWarp& warp, std::uint32_t barrier, double now) {
    BlockSlot& block = slots_[warp.block_slot];
    block.last_arrival = barrier_unit_.serve(now, kCyclesPerArrival);
    ++block.waiting;
    warp.ready_at = kNever;
    barriers_[warp.slot] = barrier;
    release_if_complete(warp.block_slot, now);
  }

  void release_if_complete(std::uint32_t slot, double now) {
    BlockSlot& block = slots_[slot];
    if (block.waiting == 0 || block.waiting < block.live) return;
    block.waiting = 0;
    for (RunningWarp& warp : warps_in(slot)) {
      if (warp.ready_at < kNever) continue;
      prepare(warp, std::max(block.last_arrival, now) + kBarrierLatency, Stall::Barrier);
      if (warp.held_by.cause == Stall::Barrier) warp.held_by.set_by = barriers_[warp.slot];
    }
    choose_afresh();
  }

  void end_warp(RunningWarp& warp, double now) {
    WarpScheduler& scheduler = scheduler_of(warp);
    warp.awaited_meeting = 0;
    scheduler.remove(warp);
    if (--slots_[warp.block_slot].live == 0) end_block(warp.block_slot, now);
    release_if_complete(warp.block_slot, now);
    scheduler.choose(memory_);
  }

  void sum_up() {
    PerUnit& busy = result_.usage.busy_cycles;
    busy[Unit::Issue] = result_.instructions / schedulers_.size();
    for (const Pipe pipe :
         {Pipe::Float, Pipe::Multiply, Pipe::Integer, Pipe::Double, Pipe::Special, Pipe::Tensor}) {
      busy[unit_of(pipe)] =
          std::max(busy[unit_of(pipe)], pipe_cycles_[static_cast<int>(pipe)] / schedulers_.size());
    }
    for (const double cycles : result_.stalls.values) result_.warp_cycles += cycles;

    // A short stretch of the replay would say little.
    const double instructions = steady_until_.instructions - steady_from_.instructions;
    const bool is_telling = instructions > result_.instructions / 4;
    result_.steady_cycles_per_instruction =
        is_telling ? (steady_until_.cycles - steady_from_.cycles) / instructions
                   : result_.cycles / std::max(result_.instructions, 1.0);
  }

  const std::vector<MachineInstruction>& code_;
  const Speeds& speeds_;
  const Residency& residency_;
  const PipeCosts pipes_;
  const std::span<const BlockReplay> blocks_;
  const std::uint64_t count_;

  Replayed result_;
  MemorySystem memory_;
  std::vector<WarpScheduler> schedulers_;
  std::vector<BlockSlot> slots_;
  std::vector<RunningWarp> warps_;
  std::vector<std::uint32_t> barriers_ =
      std::vector<std::uint32_t>(warps_.size());  // that each last came to
  std::deque<Vacancy> vacancies_;
  Server barrier_unit_;
  std::vector<Server> tensor_cores_ = std::vector<Server>(schedulers_.size());

  std::uint64_t started_ = 0;
  double may_start_at_ = 0;
  double now_ = 0;
  double weight_ = 1;  // of the latest instruction
  std::array<double, kPipes> pipe_cycles_{};
  Moment steady_from_, steady_until_;
};

}  // namespace

Replayed replay_on_multiprocessor(const MachineCode& code, const MemoryOutlook& outlook,
                                  std::span<const BlockReplay> blocks, std::uint64_t count) {
  return Multiprocessor(code, outlook, blocks, count).run();
}

}  // namespace warplab::sim::timing
