#include "simulator/checkers/races/race_checker.h"

#include <optional>

#include "simulator/checkers/races/flights.h"
#include "simulator/checkers/races/race_findings.h"
#include "simulator/checkers/races/recorder.h"
#include "simulator/checkers/races/shared_history.h"
#include "simulator/device/lane_math.h"
#include "simulator/exec/events/wide_observer.h"

namespace warplab::sim {

namespace {

// The commonest case: each lane has the next cell, and no other thread has touched it.
bool enter_private_cells(Shadow& shadow, std::uint32_t start, AccessRecord first,
                         AccessRecord oldest, AccessRecord oldest_own, bool is_read_only = false) {
  // Records are under 2^63, and AVX2 compares only signed numbers.
  const auto is_since = [](AccessRecord record, AccessRecord since) {
    return static_cast<std::int64_t>(record.bits) >= static_cast<std::int64_t>(since.bits);
  };
  constexpr std::uint64_t kThread = (1 << AccessRecord::kClassShift) - 1;
  constexpr std::uint64_t kThreadAndClass = (1 << AccessRecord::kSiteShift) - 1;
  const std::uint64_t must_match = first.kind() == AccessClass::Write ? kThread : kThreadAndClass;

  const auto is_foreign = [&](AccessRecord record, AccessRecord own) {
    return is_since(record, oldest_own) ? (record.bits ^ own.bits) & must_match : 1;
  };
  if (AccessRecord& row = shadow.row_of(start); start % kWarpSize == 0) {
    if (!is_since(row, oldest) ||
        (row.kind() != AccessClass::InPlanes && is_foreign(row, first) == 0)) {
      row = first;
      return true;
    }
    // A write stands for the same thread's read in its epoch.
    const bool is_own_write = row.kind() == AccessClass::Write && row.epoch() == first.epoch() &&
                              row.thread() == first.thread();
    if (is_own_write && !is_read_only) return true;
  }

  shadow.open(start, first.epoch(), oldest);
  shadow.open(start + kWarpSize - 1, first.epoch(), oldest);
  AccessRecord* cells = shadow.plane(0) + start;
  std::uint64_t obstacles = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const std::uint64_t foreign = is_foreign(cells[lane], first.for_lane(lane));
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
      : launch_(context.launch), ordering_(context.history.epoch), findings_(context, ordering_) {
    const Executable& executable = launch_.executable;
    if (executable.has(Action::Copy) || executable.has(Action::Multiply)) flights_.emplace(context);
  }

  void on_block_start(const Block& block) override {
    ordering_.start_block(block);
    while (histories_.size() <= block.slot) histories_.emplace_back(block.shared_bytes.size());
    histories_[block.slot].start_phase();
    histories_[block.slot].visits.clear();
    if (flights_) flights_->start_block(block);
  }

  // The block's shared memory goes with it, so it must have waited for each access by another.
  void on_block_end(const Block& block) override {
    for (const auto& [visitor, visit] : histories_[block.slot].visits) {
      if (ordering_.is_before_exit(visit.record, block)) continue;
      const StepView step{launch_, *visitor, *visitor->frames[0], *visit.instruction, visit.lanes};
      launch_.observers.tell(
          &Observer::on_fault, step,
          Misuse{Misuse::Rule::BlockHasNotExited, first_lane(visit.lanes), block.rank});
    }
  }

  void on_block_resume(const Block& block) override { ordering_.resume_block(block); }

  void on_access(const StepView& step, const WarpAccess& access) override {
    if (access.may_change && !(flights_ && flights_->check(step, access))) check(step, access);
    if (step.instruction.memory.synchronises && step.instruction.counted)
      pass_signals(step, access);
  }

  void on_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series) override {
    const AccessRecord record = AccessRecord::of(ordering_.now(), step.instruction.memory.site,
                                                 AccessClass::Read, step.warp.thread(0));
    if (flights_ || !may_be_logged(step, first) ||
        !histories_[first.owner->slot].log_read(first, record, &series))
      Observer::on_reads(step, first, series);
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

  void on_arrival(const StepView& step, const Meeting& meeting) override {
    ordering_.on_arrival(step, meeting);
  }
  void on_delivery(const Meeting& meeting) override { ordering_.on_delivery(meeting); }
  void on_phase_end(const Meeting& meeting) override { ordering_.on_phase_end(meeting); }
  void on_departure(const StepView& step, const Meeting& meeting) override {
    ordering_.on_departure(step, meeting);
  }

  // From now on a copy counts as having been made at this moment.
  void on_landing(const StepView& step, const WarpAccess& access, bool by_mbarrier) override {
    flights_->land(access);
    if (by_mbarrier && access.kind != AccessKind::Store) return;
    const AccessRecord record = AccessRecord::of(
        ordering_.now(), step.instruction.memory.site,
        by_mbarrier ? AccessClass::Delivery : class_of(step.instruction, access.space),
        step.warp.thread(0));
    const bool is_shared = access.space == Space::Shared;
    if (!is_shared && launch_.share != nullptr) return;
    if (is_shared && may_be_logged(step, access) &&
        histories_[access.owner->slot].log_read(access, record))
      return;
    if (is_shared && access.kind != AccessKind::Load)
      histories_[access.owner->slot].written |= histories_[access.owner->slot].parts_of(access);
    Shadow& shadow = is_shared ? histories_[access.owner->slot].shadow : shadow_of(access);
    shadow.prepare(access.size, access.lowest, access.highest);
    Recorder(launch_.executable, ordering_, step.warp, shadow,
             is_shared ? oldest_in(*access.owner) : AccessRecord::first_of(ordering_.start()))
        .stamp(record, access, step.warp.acting_lane.has_value());
  }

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
    if (access.space != Space::Shared)
      return launch_.share != nullptr ? void() : check_global(step, access, record);
    SharedHistory& history = histories_[access.owner->slot];
    if (may_be_logged(step, access) && history.log_read(access, record)) return;
    if (access.owner != step.warp.block && !step.instruction.memory.is_part &&
        step.instruction.counted) {
      std::erase_if(history.visits, [&](const auto& visit) { return visit.first == &step.warp; });
      history.visits.push_back(
          {&step.warp,
           {record.for_lane(first_lane(access.lanes)), &step.instruction, access.lanes}});
    }
    check_shared(step, access, record, history);
  }

  bool may_be_logged(const StepView& step, const WarpAccess& access) const {
    return access.kind == AccessKind::Load && !is_clustered_ && !step.warp.acting_lane;
  }

  Shadow& shadow_of(const WarpAccess& access) {
    Allocation& array = launch_.sites.allocation(access.array_number);
    if (!array.shadow) {
      array.shadow = std::make_shared<Shadow>(
          array.size, launch_.config.sampling ? Density::Sparse : Density::Dense);
    }
    return *static_cast<Shadow*>(array.shadow.get());
  }

  void check_global(const StepView& step, const WarpAccess& access, AccessRecord record) {
    enter(step, access, shadow_of(access), record, AccessRecord::first_of(ordering_.start()),
          reading_of(step, access));
  }

  // A block's own barrier settles all before it, unless other blocks can reach its memory.
  AccessRecord oldest_in(const Block& block) const {
    const BlockClock& clock = ordering_.clock_of(block);
    return AccessRecord::first_of(is_clustered_ ? clock.started : clock.barrier);
  }

  void check_shared(const StepView& step, const WarpAccess& access, AccessRecord record,
                    SharedHistory& history) {
    const Block& block = *access.owner;
    const SharedHistory::Parts parts = history.parts_of(access);
    if (is_write(record.kind())) {
      if ((parts & history.read) != 0) flush_log(block, history);
      history.written |= parts;
    } else if (history.logged == history.log.size() && !is_clustered_) {
      if (history.logged >= SharedHistory::kMostLogged) flush_log(block, history);
      history.log.resize(std::min(2 * history.log.size() + 1, SharedHistory::kMostLogged));
    }
    enter(step, access, history.shadow, record, oldest_in(block));
  }

  void enter(const StepView& step, const WarpAccess& access, Shadow& shadow, AccessRecord record,
             AccessRecord oldest, Reading reading = {}) {
    shadow.prepare(access.size, access.lowest, access.highest);
    const AccessRecord oldest_own =
        AccessRecord::first_of(ordering_.clock_of(*step.warp.block).resumed);
    if (access.contiguous && access.size == shadow.cell_bytes() &&
        enter_private_cells(shadow, access.lowest >> shadow.shift(), record, oldest, oldest_own,
                            reading.read_only)) {
      return;
    }
    enter_by_lane(step, access, shadow, record, oldest, reading);
  }

  // The slower paths stay out of `on_access`, which would otherwise grow twentyfold.
  [[gnu::noinline]] void enter_by_lane(const StepView& step, const WarpAccess& access,
                                       Shadow& shadow, AccessRecord record, AccessRecord oldest,
                                       Reading reading) {
    Recorder(launch_.executable, ordering_, step.warp, shadow, oldest, reading)
        .enter(
            record, access.lanes, access.offsets, access.size,
            [&](AccessRecord earlier, int lane, std::uint32_t cell) {
              findings_.add(step, access, {earlier, lane, cell * shadow.cell_bytes()});
            },
            step.warp.acting_lane.has_value());
  }

  // Nothing had written where these reads were, so they have no races yet.
  [[gnu::noinline]] void flush_log(const Block& block, SharedHistory& history) {
    for (const SharedHistory::LoggedRead& read : std::span(history.log).first(history.logged)) {
      if (read.series == nullptr) {
        enter_logged(block, history.shadow, read.record, *read.pattern, read.first);
        continue;
      }
      for (const ReadSeries::Read& each : read.series->reads) {
        const AccessRecord record = AccessRecord::of(read.record.epoch(), each.site,
                                                     AccessClass::Read, read.record.thread());
        enter_logged(block, history.shadow, record, *read.pattern, read.first + each.distance);
      }
    }
    history.forget_reads();
  }

  void enter_logged(const Block& block, Shadow& shadow, AccessRecord record,
                    const LanePattern& pattern, std::uint32_t first) {
    const AccessRecord oldest = oldest_in(block);
    shadow.prepare(pattern.size, first + pattern.lowest, first + pattern.highest);
    const bool is_row =
        pattern.shape == LanePattern::Shape::Row && pattern.size == shadow.cell_bytes();
    if (is_row && enter_private_cells(shadow, first >> shadow.shift(), record, oldest, oldest))
      return;
    PerLane<std::uint32_t> offsets;
    for (int lane = 0; lane < kWarpSize; ++lane) offsets[lane] = first + pattern.distances[lane];
    Recorder(launch_.executable, ordering_, block.warps[record.thread() / kWarpSize], shadow,
             oldest)
        .enter(record, pattern.lanes, offsets, pattern.size, [](auto...) {});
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
  const bool is_clustered_ = launch_.executable.reaches_other_blocks && launch_.config.cluster;
  std::optional<Flights> flights_;        // only if the kernel can have any
  std::vector<SharedHistory> histories_;  // by the block's slot
  std::vector<FirstLoad> first_loads_;    // by site
};

}  // namespace

std::unique_ptr<Observer> make_race_checker(const CheckContext& context) {
  return make_vectorised<RaceChecker>(context);
}

}  // namespace warplab::sim
