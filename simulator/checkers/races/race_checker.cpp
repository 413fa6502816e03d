#include "simulator/checkers/races/race_checker.h"

#include "simulator/checkers/races/race_findings.h"
#include "simulator/checkers/races/recorder.h"
#include "simulator/checkers/races/shared_history.h"
#include "simulator/device/lane_math.h"
#include "simulator/exec/events/wide_observer.h"

namespace warplab::sim {

namespace {

// The commonest case: each lane has the next cell, and no other thread has touched it.
bool enter_private_cells(Shadow& shadow, std::uint32_t start, AccessRecord first,
                         AccessRecord oldest, AccessRecord oldest_own) {
  // Records are under 2^63, and AVX2 compares only signed numbers.
  const auto is_since = [](AccessRecord record, AccessRecord since) {
    return static_cast<std::int64_t>(record.bits) >= static_cast<std::int64_t>(since.bits);
  };
  constexpr std::uint64_t kThread = (1 << AccessRecord::kClassShift) - 1;
  constexpr std::uint64_t kThreadAndClass = (1 << AccessRecord::kSiteShift) - 1;
  const std::uint64_t must_match = first.kind() == AccessClass::Write ? kThread : kThreadAndClass;

  AccessRecord* cells = shadow.plane(0) + start;
  std::uint64_t obstacles = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const std::uint64_t differences = (cells[lane].bits ^ first.for_lane(lane).bits) & must_match;
    const std::uint64_t foreign = is_since(cells[lane], oldest_own) ? differences : 1;
    obstacles |= is_since(cells[lane], oldest) ? foreign : 0;
  }
  for (int plane = 1; plane < shadow.planes(); ++plane) {
    const AccessRecord* others = shadow.plane(plane) + start;
    for (int lane = 0; lane < kWarpSize; ++lane)
      obstacles |= is_since(others[lane], oldest) ? 1 : 0;
  }
  if (obstacles != 0) return false;
  for (int lane = 0; lane < kWarpSize; ++lane) cells[lane] = first.for_lane(lane);
  return true;
}

class RaceChecker : public Observer {
 public:
  explicit RaceChecker(const CheckContext& context)
      : launch_(context.launch), ordering_(context.history.epoch), findings_(context, ordering_) {}

  void on_block_start(const Block& block) override {
    ordering_.start_block(block);
    while (histories_.size() <= block.slot) histories_.emplace_back(block.shared_bytes.size());
    histories_[block.slot].start_phase();
  }

  void on_block_resume(const Block& block) override { ordering_.resume_block(block); }

  void on_access(const StepView& step, const WarpAccess& access) override {
    if (access.may_change) check(step, access);
    if (step.instruction.memory.synchronises) pass_signals(step, access);
  }

  void on_atomic_done(const StepView& step, const WarpAccess& access, LaneMask changed) override {
    if (!ordering_.has_fences()) return;
    for (LaneMask rest = access.lanes; rest != 0;) {
      const int lane = launch_.run_order.reverses_lanes() ? last_lane(rest) : first_lane(rest);
      rest &= ~lane_bit(lane);
      if (step.instruction.uses_result()) ordering_.read_signal(step, access, lane);
      if (has_lane(changed, lane)) ordering_.write_signal(step, access, lane);
    }
  }

  void on_signal_read(const StepView&) override { ordering_.after_signal_read(); }
  void on_fence(const StepView& step) override { ordering_.on_fence(step); }
  void on_warp_sync(const Warp& warp, LaneMask lanes) override {
    ordering_.on_warp_sync(warp, lanes);
  }
  void on_exchange(const Warp& warp, LaneMask lanes) override {
    ordering_.on_exchange(warp, lanes);
  }

  bool watches_arrivals() const override { return true; }
  void on_barrier_arrival(const StepView& step, int barrier) override {
    if (step.warp.block->barriers[barrier].expected != 0)
      ordering_.arrive(step.warp, step.lanes, barrier);
  }

  void on_barrier_release(const Block& block, int barrier) override {
    ordering_.on_release(block, barrier);
    if (block.all_wait_at(barrier)) histories_[block.slot].start_phase();
  }

 private:
  struct FirstLoad {
    const Allocation* array = nullptr;
    Epoch epoch = 0;
  };

  void check(const StepView& step, const WarpAccess& access) {
    const AccessRecord record =
        AccessRecord::of(ordering_.now(), step.instruction.memory.site,
                         class_of(step.instruction, access.space), step.warp.thread(0));
    if (access.space != Space::Shared) return check_global(step, access, record);
    SharedHistory& history = histories_[step.warp.block->slot];
    if (access.kind == AccessKind::Load && history.log_read(access, record)) return;
    check_shared(step, access, record, history);
  }

  void check_global(const StepView& step, const WarpAccess& access, AccessRecord record) {
    Allocation& array = launch_.sites.allocation(access.array_number);
    if (!array.shadow) {
      array.shadow = std::make_shared<Shadow>(
          array.size, launch_.config.sampling ? Density::Sparse : Density::Dense);
    }
    enter(step, access, *static_cast<Shadow*>(array.shadow.get()), record,
          AccessRecord::first_of(ordering_.start()), reading_of(step, access));
  }

  void check_shared(const StepView& step, const WarpAccess& access, AccessRecord record,
                    SharedHistory& history) {
    const Block& block = *step.warp.block;
    const SharedHistory::Parts parts = history.parts_of(access);
    if (is_write(record.kind())) {
      if ((parts & history.read) != 0) flush_log(block, history);
      history.written |= parts;
    } else if (history.logged == history.log.size()) {
      if (history.logged >= SharedHistory::kMostLogged) flush_log(block, history);
      history.log.resize(std::min(2 * history.log.size() + 1, SharedHistory::kMostLogged));
    }
    enter(step, access, history.shadow, record,
          AccessRecord::first_of(ordering_.clock_of(block).barrier));
  }

  void enter(const StepView& step, const WarpAccess& access, Shadow& shadow, AccessRecord record,
             AccessRecord oldest, Reading reading = {}) {
    shadow.prepare(access.size, access.lowest, access.highest);
    const AccessRecord oldest_own =
        AccessRecord::first_of(ordering_.clock_of(*step.warp.block).resumed);
    if (access.contiguous && access.size == shadow.cell_bytes() &&
        enter_private_cells(shadow, access.lowest >> shadow.shift(), record, oldest, oldest_own)) {
      return;
    }
    enter_by_lane(step, access, shadow, record, oldest, reading);
  }

  // The slower paths stay out of `on_access`, which would otherwise grow twentyfold.
  [[gnu::noinline]] void enter_by_lane(const StepView& step, const WarpAccess& access,
                                       Shadow& shadow, AccessRecord record, AccessRecord oldest,
                                       Reading reading) {
    Recorder(launch_.executable, ordering_, step.warp, shadow, oldest, reading)
        .enter(record, access.lanes, access.offsets, access.size,
               [&](AccessRecord earlier, int lane, std::uint32_t cell) {
                 findings_.add(step, access, {earlier, lane, cell * shadow.cell_bytes()});
               });
  }

  // Nothing had written where these reads were, so they have no races yet.
  [[gnu::noinline]] void flush_log(const Block& block, SharedHistory& history) {
    for (const SharedHistory::LoggedRead& read : std::span(history.log).first(history.logged)) {
      const auto [lowest, highest] = std::ranges::minmax(read.offsets);
      history.shadow.prepare(read.size, lowest, highest);
      Recorder(launch_.executable, ordering_, block.warps[read.record.thread() / kWarpSize],
               history.shadow, AccessRecord::first_of(ordering_.clock_of(block).barrier))
          .enter(read.record, read.lanes, read.offsets, read.size, [](auto...) {});
    }
    history.logged = 0;
    history.read = 0;
  }

  Reading reading_of(const StepView& step, const WarpAccess& access) {
    const MemoryDetails& memory = access.instruction->memory;
    if (memory.collects) {
      const Register operand = step.instruction.sources[1];
      return {.collects =
                  memory.overwrites || (!operand.in_frame() && step.frame.value(operand, 0) == 0)};
    }
    if (access.kind != AccessKind::Load || memory.skips_cache || memory.peeks) return {};
    if (memory.site >= first_loads_.size()) first_loads_.resize(memory.site + 1);
    FirstLoad& first = first_loads_[memory.site];
    if (first.array != access.array) first = {access.array, ordering_.now()};
    return {memory.read_only, first.epoch};
  }

  // A flag's. An atomic passes its signals when it is done, since only then is it known to write.
  [[gnu::noinline]] void pass_signals(const StepView& step, const WarpAccess& access) {
    ordering_.before_signal(step, access);
    if (!ordering_.has_fences()) return;
    for (const int lane : lanes_of(access.lanes)) {
      if (access.kind == AccessKind::Load) ordering_.read_signal(step, access, lane);
      if (access.kind == AccessKind::Store) ordering_.write_signal(step, access, lane);
    }
  }

  const Launch& launch_;
  Ordering ordering_;
  RaceFindings findings_;
  std::vector<SharedHistory> histories_;  // by the block's slot
  std::vector<FirstLoad> first_loads_;    // by site
};

}  // namespace

std::unique_ptr<Observer> make_race_checker(const CheckContext& context) {
  return make_vectorised<RaceChecker>(context);
}

}  // namespace warplab::sim
