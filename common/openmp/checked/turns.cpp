#include "common/openmp/checked/turns.h"

#include <algorithm>
#include <random>

namespace warplab::openmp {
namespace {

// Threads that spin, or keep undoing each other's atomic updates, must get to finish.
constexpr std::uint32_t kMostHostileTurns = 1 << 12;

sim::Schedule hostile_schedule = sim::Schedule::InOrder;
std::minstd_rand shuffler;
std::uint32_t turns_left = 0;
std::vector<Thread*> rest_of_round;  // the last goes next
bool round_ascends = false;

// Going back and forth makes the first thread at one meeting point the last at the next.
Thread* next_in_round(const std::vector<Thread*>& ready) {
  std::erase_if(rest_of_round, [](const Thread* thread) { return thread->awaited != nullptr; });
  if (rest_of_round.empty()) {
    rest_of_round = ready;
    round_ascends = !round_ascends;
    if (round_ascends) std::ranges::reverse(rest_of_round);
  }
  Thread* const next = rest_of_round.back();
  rest_of_round.pop_back();
  return next;
}

}  // namespace

void start_turns(const Setup& setup) {
  hostile_schedule = setup.schedule;
  shuffler.seed(setup.seed);
  turns_left = setup.schedule == sim::Schedule::InOrder ? 0 : kMostHostileTurns;
  rest_of_round.clear();
  round_ascends = false;
}

Thread* hostile_choice(const std::vector<Thread*>& threads) {
  if (turns_left == 0) return nullptr;
  std::vector<Thread*> ready = threads;
  std::erase_if(ready, [](const Thread* thread) { return thread->awaited != nullptr; });
  if (ready.size() < 2) return nullptr;
  --turns_left;
  if (hostile_schedule == sim::Schedule::Reversed) return ready.back();
  if (hostile_schedule == sim::Schedule::Interleaved) return next_in_round(ready);
  return ready[shuffler() % ready.size()];
}

}  // namespace warplab::openmp
