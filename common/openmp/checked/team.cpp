#include "common/openmp/checked/team.h"

#include <utility>

#include "common/openmp/checked/races.h"

namespace warplab::openmp {
namespace {

struct Region {
  Team team;
  const Member& outer;
  const std::function<void()>& body;
  VectorClock forked;
  int workers_inside = 0;
};

Team initial_team;
Member initial_member{initial_team};

// Only one region at a time has several threads: as in GCC's runtime, a nested one gets no more.
bool is_forked = false;
std::array<Region*, kMostThreads> assignments{};

// A private variable that nothing initialises then holds a NaN, and not a lucky zero.
[[gnu::noinline]] void poison_stack() {
  std::array<unsigned char, 4096> below;
  below.fill(0xff);
  asm volatile("" : : "r"(below.data()) : "memory");
}

void take_part(Region& region, int number) {
  Thread& thread = self();
  Member part{region.team, number, &region.outer, region.outer.settings};
  Member* const outer = std::exchange(thread.member, &part);
  thread.acquire(region.forked);
  poison_stack();
  region.body();
  wait_at_barrier(nullptr);
  thread.member = outer;
}

void serve_regions() {
  const auto number = static_cast<int>(self().id);
  for (;;) {
    wait_until([&] { return assignments[number] != nullptr; }, nullptr);
    Region& region = *std::exchange(assignments[number], nullptr);
    take_part(region, number);
    --region.workers_inside;
    wake_waiters();
  }
}

}  // namespace

Member& member() { return self().member != nullptr ? *self().member : initial_member; }

void run_region(unsigned threads, const std::function<void()>& body) {
  Region region{.outer = member(), .body = body};
  if (threads == 0) threads = region.outer.settings.threads;
  if (is_forked || threads == 1) return take_part(region, 0);

  ++counts().regions;
  region.team.size = static_cast<int>(std::min<unsigned>(threads, kMostThreads));
  region.workers_inside = region.team.size - 1;
  thread_numbered(region.workers_inside, serve_regions);
  std::fill_n(assignments.begin() + 1, region.workers_inside, &region);
  self().release(region.forked);
  wake_waiters();

  is_forked = true;
  const std::uint64_t steps_before = counts().steps;
  start_watching();
  take_part(region, 0);
  wait_until([&] { return region.workers_inside == 0; }, nullptr);
  self().time += note_false_sharing();
  stop_watching();
  counts().serial -= counts().steps - steps_before;
  is_forked = false;
}

bool enter_share() {
  take_turn();
  Member& part = member();
  if (part.share != nullptr && ++part.share->departures == part.team.size) {
    part.team.shares.erase(part.shares_met);
  }
  part.share = &part.team.shares[++part.shares_met];
  part.chunks_taken = part.chunk_begin = part.chunk_end = 0;
  return part.share->arrivals++ == 0;
}

void wait_at_barrier(const char* what) {
  take_turn();
  Team& team = member().team;
  self().release(team.before_next_barrier);
  ++team.at_barrier;

  const std::uint64_t passed = team.barriers_passed;
  const auto is_open = [&] {
    return team.barriers_passed != passed ||
           (team.at_barrier == team.size && team.unfinished_tasks == 0);
  };
  run_tasks_until(is_open, nullptr, what);
  if (team.barriers_passed == passed) {
    ++team.barriers_passed;
    team.at_barrier = 0;
    team.before_last_barrier = team.before_next_barrier;
    wake_waiters();
  }
  self().acquire(team.before_last_barrier);
}

extern "C" {

void GOMP_parallel(void (*body)(void*), void* shared, unsigned threads, unsigned /*flags*/) {
  run_region(threads, [=] { body(shared); });
}

void GOMP_barrier() {
  self().site.return_address = WARPLAB_CALLER;
  wait_at_barrier("at a barrier that another thread of the team never reaches");
}

[[gnu::alias("GOMP_barrier")]] void GOMP_loop_end();
[[gnu::alias("GOMP_barrier")]] void GOMP_sections_end();
void GOMP_loop_end_nowait() {}
void GOMP_sections_end_nowait() {}

// Cancellation is off unless an environment variable turns it on.
bool GOMP_cancel(int, bool) { return false; }
bool GOMP_cancellation_point(int) { return false; }

bool GOMP_barrier_cancel() {
  GOMP_barrier();
  return false;
}

[[gnu::alias("GOMP_barrier_cancel")]] bool GOMP_loop_end_cancel();
[[gnu::alias("GOMP_barrier_cancel")]] bool GOMP_sections_end_cancel();

bool GOMP_single_start() { return enter_share(); }

// Null for the member that runs the block. The others get what it passes to GOMP_single_copy_end.
void* GOMP_single_copy_start() {
  if (enter_share()) return nullptr;
  GOMP_barrier();
  return member().share->copy_source;
}

void GOMP_single_copy_end(void* source) {
  member().share->copy_source = source;
  GOMP_barrier();
}

}  // extern "C"
}  // namespace warplab::openmp
