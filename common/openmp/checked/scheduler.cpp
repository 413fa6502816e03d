#include "common/openmp/checked/scheduler.h"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

#include "common/openmp/checked/turns.h"

namespace warplab::openmp {
namespace {

// A thread that spins on a plain variable never offers the others a turn, so it is made to.
constexpr std::uint64_t kStepsPerSlice = 4096;

// Under a hostile schedule one thread should get far ahead of another.
constexpr std::uint64_t kStepsPerHostileSlice = 1 << 18;

// Never destroyed, since `exit` may be called on any of their stacks.
std::vector<Thread*> all_threads{new Thread};
Thread* running = all_threads[0];

Summary summary;
std::uint64_t step_limit = UINT64_MAX;
std::uint64_t slice = kStepsPerSlice;
Fibre* supervisor = nullptr;

// Of two that are level, the one that has done less goes first. That hands tasks round.
bool goes_before(const Thread* one, const Thread* other) {
  return std::tie(one->time, one->steps) < std::tie(other->time, other->steps);
}

[[noreturn]] void end_in_deadlock() {
  for (const Thread* thread : all_threads) {
    if (thread->waiting_for == nullptr) continue;
    running->site = thread->site;
    end_call(Ending::Deadlock, thread->waiting_for);
  }
  end_call(Ending::Deadlock, "for another");
}

void end_on_fault(int signal) { end_call(Ending::Crash, strsignal(signal)); }

void catch_faults() {
  static std::array<std::byte, 256 << 10> spare_stack;  // for when a thread has overrun its own
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = end_on_fault;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(signal, &action, nullptr);
}

}  // namespace

Thread& self() { return *running; }

Thread& thread_numbered(std::uint32_t id, void (*body)()) {
  while (all_threads.size() <= id) {
    all_threads.push_back(new Thread(all_threads.size(), body));
    all_threads.back()->time = running->time;
  }
  return *all_threads[id];
}

Counts& counts() { return summary.counts; }

void count_step() {
  ++running->time;
  if (++summary.counts.steps > step_limit) end_call(Ending::OutOfSteps);
  if ((++running->steps & (slice - 1)) == 0) take_turn();
}

void take_turn() {
  Thread* next = running->awaited == nullptr ? running : nullptr;
  for (Thread* thread : all_threads) {
    if (thread->awaited == nullptr && (next == nullptr || goes_before(thread, next))) next = thread;
  }
  if (next == nullptr) end_in_deadlock();
  if (Thread* const chosen = hostile_choice(all_threads)) next = chosen;
  if (next != running) std::exchange(running, next)->fibre.switch_to(next->fibre);
}

void wait_until(const Condition& condition, const char* what) {
  while (!condition()) {
    running->awaited = &condition;
    running->waiting_for = what;
    take_turn();
  }
}

void wake_waiters() {
  for (Thread* thread : all_threads) {
    if (thread->awaited == nullptr || !(*thread->awaited)()) continue;
    thread->awaited = nullptr;
    thread->waiting_for = nullptr;
    thread->time = std::max(thread->time, running->time);
  }
}

void end_call(Ending ending, std::string_view detail) {
  if (supervisor == nullptr) std::abort();  // in a static initialiser
  summary.ending = ending;
  summary.where = frames_of(running->site);
  detail.copy(summary.detail.data(), summary.detail.size() - 1);
  running->fibre.switch_to(*supervisor);
  std::abort();
}

Summary supervise(const Setup& setup, const std::function<void()>& call) {
  catch_faults();
  summary = {};
  step_limit = setup.max_steps;
  slice = setup.schedule == sim::Schedule::InOrder ? kStepsPerSlice : kStepsPerHostileSlice;
  start_turns(setup);
  for (Thread* thread : all_threads) thread->time = thread->steps = 0;

  Fibre here;
  supervisor = &here;
  here.run_abandonable(call);
  supervisor = nullptr;
  summary.counts.serial += summary.counts.steps;  // each region has taken its own away
  summary.counts.span = all_threads[0]->time;
  summary.counts.busiest = std::ranges::max(all_threads, {}, &Thread::steps)->steps;
  return summary;
}

}  // namespace warplab::openmp
