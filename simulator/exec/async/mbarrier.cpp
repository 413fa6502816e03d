#include "simulator/exec/async/mbarrier.h"

#include "simulator/exec/access/addressing.h"
#include "simulator/exec/async/landing.h"
#include "simulator/exec/taint/taint_uses.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {

namespace {

constexpr std::int64_t kLargestCount = (1 << 20) - 1;
constexpr int kTokenPhaseShift = 32;  // the pending count lies below

std::pair<Block*, std::uint32_t> home_of(const Step& step, int lane, Address address) {
  const std::uint32_t field = (address & kRankField) >> kRankShift;
  return {field == 0 ? step.warp.block : &other_block(step, lane, field - 1),
          address & kLargestSharedOffset};
}

void end_phase_if_complete(Launch& launch, const MbarrierAt& barrier) {
  Mbarrier& state = barrier.state;
  ++launch.changes;
  if (state.pending != 0 || state.bytes != 0) return;
  launch.observers.tell(&Observer::on_phase_end, barrier.meeting());
  ++state.phase;
  state.pending = state.expected;
}

void keep_promise(Launch& launch, const MbarrierAt& barrier, const Mbarrier::Promise& promise) {
  std::vector<AsyncWork>& queue = promise.warp->queue(Queue::Copies).work;
  for (AsyncWork& work : queue) {
    const LaneMask lanes = work.lanes & promise.lanes;
    if (work.started_at < promise.made_at && lanes != 0) land(launch, work, lanes, true);
  }
  std::erase_if(queue, [](const AsyncWork& work) { return work.lanes == 0; });
  launch.observers.tell(&Observer::on_delivery, barrier.meeting());
  for (int left = std::popcount(promise.lanes); left > 0; --left) {
    --barrier.state.pending;
    end_phase_if_complete(launch, barrier);
  }
}

// Until the present phase ends, or nothing more is on its way.
void receive(Launch& launch, const MbarrierAt& barrier) {
  Mbarrier& state = barrier.state;
  const std::uint32_t phase = state.phase;
  for (; state.phase == phase && !state.incoming.empty(); state.incoming.pop_front()) {
    AsyncWork& work = state.incoming.front();
    land(launch, work, work.lanes, true);
    launch.observers.tell(&Observer::on_delivery, barrier.meeting());
    state.bytes -= work.bytes;
    end_phase_if_complete(launch, barrier);
  }
  for (; state.phase == phase && !state.promises.empty(); state.promises.pop_front()) {
    keep_promise(launch, barrier, state.promises.front());
  }
}

void set_results(const Step& step, std::uint64_t value) {
  const Register result = step.instruction.results[0];
  for (const int lane : lanes_of(step.lanes))
    set_lane(step.frame[result], result.wide, lane, value);
  step.frame.taints.clear(result, step.lanes);
}

void arrive(const Step& step, const MbarrierAt& barrier, std::int64_t count) {
  Mbarrier& state = barrier.state;
  const Register token = step.instruction.results[0];
  step.frame.taints.clear(token, step.lanes);
  std::optional<std::uint32_t> told_phase;
  for (const int lane : lanes_of(step.lanes)) {
    if (count > state.pending) receive(step.launch, barrier);
    if (count > state.pending) {
      step.stop(Misuse{Misuse::Rule::NoSpareArrivals, lane, count, state.pending},
                LaunchEnd::Trapped);
    }
    if (std::exchange(told_phase, state.phase) != state.phase)
      step.tell(&Observer::on_arrival, barrier.meeting());
    set_lane(step.frame[token], true, lane,
             std::uint64_t{state.phase} << kTokenPhaseShift | state.pending);
    if (step.instruction.mbarrier == MbarrierMode::ArriveAndDrop) state.expected -= count;
    state.pending -= count;
    end_phase_if_complete(step.launch, barrier);
  }
}

// A card keeps only a phase's parity, so any phase of the other parity counts as over.
bool test(const Step& step, const MbarrierAt& barrier, std::uint64_t parity) {
  const auto is_over = [&] { return (barrier.state.phase ^ parity) % 2 != 0; };
  if (!is_over()) receive(step.launch, barrier);
  if (!is_over()) return false;
  Meeting ended = barrier.meeting();
  if (ended.phase-- != 0) step.tell(&Observer::on_departure, ended);
  set_results(step, 1);
  return true;
}

void set_up(const Step& step, Address address, std::int64_t count) {
  const int lane = first_lane(step.lanes);
  if (count < 1 || count > kLargestCount)
    step.report(Misuse{Misuse::Rule::MbarrierCount, lane, count, kLargestCount});
  const auto [home, offset] = home_of(step, lane, address);
  home->mbarriers[offset] = {.set_up_at = step.pc(), .expected = count, .pending = count};
}

// The step's lanes all give this address and this value. False if they must wait.
bool use_together(const Step& step, Address address, std::uint64_t value) {
  const MbarrierMode mode = step.instruction.mbarrier;
  const auto count = static_cast<std::int64_t>(value);
  if (mode == MbarrierMode::Init) {
    set_up(step, address, count);
    return true;
  }
  const MbarrierAt barrier = find_mbarrier(step, first_lane(step.lanes), address);
  const int lanes = std::popcount(step.lanes);
  switch (mode) {
    case MbarrierMode::TestToken:
      return test(step, barrier, value >> kTokenPhaseShift);
    case MbarrierMode::TestParity:
      return test(step, barrier, value);
    case MbarrierMode::Invalidate:
      barrier.home.mbarriers.erase(barrier.offset);
      break;
    case MbarrierMode::ArriveAfterCopies:
      step.tell(&Observer::on_arrival, barrier.meeting());
      barrier.state.promises.push_back({&step.warp, step.lanes, step.launch.steps});
      break;
    case MbarrierMode::AddPending:
      barrier.state.pending += lanes;
      break;
    case MbarrierMode::ExpectBytes:
    case MbarrierMode::CompleteBytes:
      barrier.state.bytes += (mode == MbarrierMode::ExpectBytes ? count : -count) * lanes;
      end_phase_if_complete(step.launch, barrier);
      break;
    default:
      arrive(step, barrier, count);
  }
  return true;
}

}  // namespace

MbarrierAt find_mbarrier(const Step& step, int lane, Address address) {
  const auto [home, offset] = home_of(step, lane, address);
  const auto found = home->mbarriers.find(offset);
  if (found == home->mbarriers.end())
    step.stop(Misuse{Misuse::Rule::MbarrierIsSetUp, lane}, LaunchEnd::Trapped);
  return {found->second, *home, offset};
}

LaneMask use_mbarrier(const Step& step) {
  const Register address = step.instruction.sources[0];
  const Register value = step.instruction.sources[1];
  depend_on(step, value, ValueUse::Collective);
  LaneMask waiting = 0;
  for (LaneMask rest = step.lanes; rest != 0;) {
    const auto operands_of = [&](int lane) {
      return std::pair(step.frame.value(address, lane), step.frame.value(value, lane));
    };
    const auto operands = operands_of(first_lane(rest));
    LaneMask alike = 0;
    for (const int lane : lanes_of(rest))
      alike |= operands_of(lane) == operands ? lane_bit(lane) : 0;
    rest &= ~alike;
    const Step group{step.launch, step.warp, step.frame, step.instruction, alike};
    if (!use_together(group, operands.first, operands.second)) waiting |= alike;
  }
  return waiting;
}

void time_out(const Step& step) { set_results(step, 0); }

}  // namespace warplab::sim
