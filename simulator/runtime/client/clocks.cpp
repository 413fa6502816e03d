// Tells the server when the program reads a clock while work that it queued may be unfinished.
// std::chrono and omp_get_wtime come here too.
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <ctime>

#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/host.h"

namespace warplab::sim::runtime::client {
namespace {

std::atomic<bool> is_clock_watched = false;

int read_clock(clockid_t clock, timespec* time) {
  if (!in_call() && is_clock_watched.exchange(false)) Call(protocol::kClockRead).send();
  return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
}

}  // namespace

void watch_clocks(bool is_watched) { is_clock_watched = is_watched; }

extern "C" {

[[gnu::weak]] int clock_gettime(clockid_t clock, timespec* time) noexcept {
  return read_clock(clock, time);
}

[[gnu::weak]] int gettimeofday(timeval* time, void*) noexcept {
  timespec now{};
  const int status = read_clock(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return status;
}

[[gnu::weak]] clock_t clock() noexcept {
  timespec used{};
  read_clock(CLOCK_PROCESS_CPUTIME_ID, &used);
  return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / (1'000'000'000 / CLOCKS_PER_SEC);
}

}  // extern "C"
}  // namespace warplab::sim::runtime::client
