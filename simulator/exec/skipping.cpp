// A long loop is run in a few stretches that are spread over all of its turns. Between them the
// counters jump ahead. The last turns always run, since an index is likeliest to overflow there.

#include "simulator/exec/skipping.h"

#include <algorithm>

#include "simulator/exec/state/loops.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kStretches = 8;
constexpr std::uint64_t kShortestStretch = 4;
constexpr std::uint64_t kLongestStretch = 32;
constexpr std::uint64_t kLastTurns = 2;

// Stretches start at multiples of this, so that each uses whole lines of an array that it walks.
constexpr std::uint64_t kAlignment = 8;

std::uint64_t rounded_up(std::uint64_t turns) {
  return turns < kAlignment ? turns : (turns + kAlignment - 1) / kAlignment * kAlignment;
}

// Leaves the plan blank if the whole loop fits the allowance, or if it is too early to tell.
TurnPlan plan_for(const LoopTurns& turns, std::uint64_t steps, std::uint64_t allowance) {
  const std::uint64_t spent = steps - turns.stretch_began_at_step;
  if (turns.turn + 1 < kShortestStretch || spent < allowance / kStretches) return {};
  const std::uint64_t steps_per_turn = spent / (turns.turn - 1);
  const std::uint64_t total = turns.turn + turns.distance / turns.pace;
  const std::uint64_t affordable = allowance / std::max<std::uint64_t>(steps_per_turn, 1);
  if (total <= affordable) return {};

  // Another warp may be a turn ahead, and needs a turn's notice.
  const std::uint64_t first = rounded_up(turns.turn + 2);
  const std::uint64_t stretch = std::min(first, kLongestStretch);
  const std::uint64_t stretches = std::max<std::uint64_t>(affordable / stretch, 1);
  return {first, stretch, rounded_up(std::max(2 * stretch, total / stretches))};
}

// Whether the loop has come nearer to its bound by as much as last time. If not, it has begun anew.
bool keeps_pace(LoopTurns& turns, std::uint64_t distance, std::uint64_t steps) {
  const std::uint64_t before = std::exchange(turns.distance, distance);
  const bool keeps = distance < before && (turns.turn == 1 || before - distance == turns.pace);
  turns.turn = keeps ? turns.turn + 1 : 1;
  turns.pace = before - distance;
  if (keeps) return true;
  turns.stretch_began_at_turn = 1;
  turns.stretch_began_at_step = steps;
  turns.before.clear();
  return false;
}

void remember(const Step& step, const CountedLoop& loop, LoopTurns& turns) {
  turns.before.clear();
  for (int lane = 0; lane < kWarpSize; ++lane) {
    turns.before.push_back(distance_to_bound(step.instruction, step.frame, lane));
    for (const Register counter : loop.counters)
      turns.before.push_back(step.frame.value(counter, lane));
  }
}

// Returns how many were skipped: no more than the lane that is nearest to its end can spare.
std::uint64_t skip(const Step& step, const CountedLoop& loop, const LoopTurns& turns,
                   std::uint64_t wanted) {
  const std::size_t values = 1 + loop.counters.size();
  for (const int lane : lanes_of(step.lanes)) {
    const std::uint64_t distance = distance_to_bound(step.instruction, step.frame, lane);
    const std::uint64_t before = turns.before[lane * values];
    const std::uint64_t left = distance < before ? distance / (before - distance) : 0;
    wanted = std::min(wanted, left - std::min(left, kLastTurns));
  }
  for (const int lane : lanes_of(step.lanes)) {
    const std::uint64_t* before = &turns.before[lane * values];
    for (const Register counter : loop.counters) {
      const std::uint64_t value = step.frame.value(counter, lane);
      set_lane(step.frame[counter], counter.wide, lane, value + wanted * (value - *++before));
    }
  }
  return wanted;
}

}  // namespace

void skip_turns_if_long(const Step& step, std::uint64_t steps) {
  const int number = step.instruction.counted_loop;
  const CountedLoop& loop = step.launch.executable.counted_loops[number];
  step.warp.loops.resize(step.launch.turn_plans.size());
  LoopTurns& turns = step.warp.loops[number];
  TurnPlan& plan = step.launch.turn_plans[number];
  ++turns.run;
  steps += step.warp.skipped_steps;
  if (!keeps_pace(turns, distance_to_bound(step.instruction, step.frame, first_lane(step.lanes)),
                  steps)) {
    return;
  }
  if (plan.first == 0) plan = plan_for(turns, steps, step.launch.config.sampling->steps_per_warp);
  if (plan.skips_after(turns.turn + 1)) return remember(step, loop, turns);
  if (!plan.skips_after(turns.turn) || turns.before.empty()) return;

  const std::uint64_t skipped = skip(step, loop, turns, plan.period - plan.stretch);
  if (skipped == 0) return;
  const std::uint64_t steps_per_turn =
      (steps - turns.stretch_began_at_step) / (turns.turn - turns.stretch_began_at_turn);
  step.warp.skipped_steps += skipped * steps_per_turn;
  step.launch.skipped_turns[step.pc()] += skipped;
  turns.skipped += skipped;
  turns.turn += skipped;
  turns.distance -= skipped * turns.pace;
  turns.stretch_began_at_turn = turns.turn;
  turns.stretch_began_at_step = steps + skipped * steps_per_turn;
  step.tell(&Observer::on_turns_skipped);
}

}  // namespace warplab::sim
