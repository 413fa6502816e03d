#include "schedules.h"

#include "checks.h"

namespace {

struct Schedule {
  bool is_dynamic = false;
  int chunk = 0;
};

template <class Cost>
void measure_loop(int n, Cost cost, Schedule schedule, int serial_cost = 0) {
  auto costs = input<int>("costs", n, cost, kOnHost);
  measure_speedup(
      [&] { student::run_loop(serial_cost, costs, n, schedule.is_dynamic, schedule.chunk); });
}

auto each_costs(int cost) {
  return [=](Index) { return cost; };
}

int rising_cost(Index i) { return i; }
int periodic_cost(Index i) { return i % asked("period") == 0 ? 2000 : 0; }

}  // namespace

CASE("schedules", "few", "a few equal iterations") {
  measure_loop(asked("n"), each_costs(10'000), {});
}
CASE("schedules", "rising", "static") {
  run_threads(asked("threads"));
  measure_loop(800, rising_cost, {});
}
CASE("schedules", "in-turns", "static, 1") {
  run_threads(asked("threads"));
  measure_loop(800, rising_cost, {.chunk = 1});
}
CASE("schedules", "periodic", "static, 1") {
  run_threads(asked("threads"));
  measure_loop(840, periodic_cost, {.chunk = 1});
}
CASE("schedules", "large", "dynamic, in large chunks") {
  measure_loop(800, each_costs(300), {true, asked("chunk")});
}
CASE("schedules", "serial-part", "some work before the loop") {
  constexpr int kTotalCost = 80'000;
  const int serial_cost = kTotalCost / 100 * asked("percent");
  const int threads = asked("threads");
  run_threads(threads);
  measure_loop(threads, each_costs((kTotalCost - serial_cost) / threads), {}, serial_cost);
}
