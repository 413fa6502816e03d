// The simulator's times are a model's and earn nothing in themselves. But they repeat exactly, so
// they show which two events a reported time came from, and the trace shows what lay between them.
#include "stopwatch.h"

#include <algorithm>
#include <span>

#include "checks.h"

using warplab::sim::runtime::Direction;

struct Phase {
  std::string field;  // of Timings
  std::string what;
  Direction direction;  // None for the kernel
  double amount;        // bytes or launches in one run of it
};

// The calls between two cudaEventRecord calls.
struct Interval {
  std::span<const CallRecord> before;
  std::span<const CallRecord> inside;
  double milliseconds;
};

bool is_launch(const CallRecord& call) { return !call.kernel.empty(); }

bool belongs_to(const CallRecord& call, const Phase& phase) {
  return phase.direction == Direction::None ? is_launch(call) : call.direction == phase.direction;
}

bool takes_time(const CallRecord& call) {
  return is_launch(call) || call.bytes > 0 || call.name.starts_with("cudaFree");
}

std::vector<Interval> intervals_of(std::span<const CallRecord> calls) {
  std::vector<std::size_t> events;
  std::vector<Interval> intervals;
  for (std::size_t stop = 0; stop < calls.size(); ++stop) {
    if (calls[stop].name != "cudaEventRecord") continue;
    for (const std::size_t start : events) {
      intervals.push_back({calls.first(start), calls.subspan(start, stop - start),
                           1e3 * (calls[stop].seconds - calls[start].seconds)});
    }
    constexpr std::size_t kMostEvents = 200;
    if (events.size() == kMostEvents) events.erase(events.begin());
    events.push_back(stop);
  }
  return intervals;
}

// How many times the phase ran: 10 for a loop of launches, and 0.5 for one of the two uploads.
double runs_in(const Interval& interval, const Phase& phase) {
  double amount = 0;
  for (const CallRecord& call : interval.inside) {
    if (belongs_to(call, phase)) amount += is_launch(call) ? 1 : static_cast<double>(call.bytes);
  }
  return amount / phase.amount;
}

// What is wrong with timing the phase by this interval, and at which call.
struct Flaw {
  const CallRecord* call;
  std::string message;
};

std::optional<Flaw> flaw_of(const Interval& interval, const Phase& phase) {
  for (const CallRecord& call : interval.inside) {
    if (takes_time(call) && !belongs_to(call, phase)) {
      return Flaw{&call, "`" + phase.field + "` should cover " + phase.what +
                             " alone, but this call lies between its events too"};
    }
  }
  if (phase.direction == Direction::None && std::ranges::none_of(interval.before, is_launch)) {
    return Flaw{&*std::ranges::find_if(interval.inside, is_launch),
                "`kernel_ms` covers the kernel's first launch, which pays for loading it"};
  }
  return std::nullopt;
}

void expect_timed(const Phase& phase, float reported) {
  const auto matches = [&](double milliseconds) {
    return Near{milliseconds, 0.005 * milliseconds}.admits(reported);
  };
  bool is_surrounded = false;
  std::optional<Flaw> flaw;
  for (const Interval& interval : intervals_of(trace()->calls)) {
    const double runs = runs_in(interval, phase);
    if (runs == 0) continue;
    is_surrounded = true;
    const bool is_one_run = matches(interval.milliseconds / runs);
    if (!is_one_run && !matches(interval.milliseconds)) continue;
    const std::optional<Flaw> found = flaw_of(interval, phase);
    if (!found && is_one_run) return;
    if (!flaw) flaw = found;
  }
  if (flaw) trace()->fail_at(*flaw->call, flaw->message, "outside the events", "between them");
  expect(is_surrounded, "no events are recorded before and after " + phase.what);
  fail("`" + phase.field + "` is not the milliseconds that your events give for " + phase.what +
       ". Check that the events surround all of it, and that their time goes to this field");
}

void check_time_distances(int n) {
  auto x = input<float>("x", n, uniform(-100.0F, 100.0F), kOnHost);
  auto y = input<float>("y", n, uniform(-100.0F, 100.0F), kOnHost);
  auto distances = output<float>("distances", n, kOnHost);

  const Timings timings = student::time_distances(x, y, distances, n);

  expect_near(distances, [&](Index i) {
    const double distance = std::hypot(static_cast<double>(x(i)), y(i));
    return after_rounding(distance, 4, distance);
  });
  if (trace() == nullptr) {
    expect(timings.upload_ms > 0 && timings.kernel_ms > 0 && timings.download_ms > 0,
           "every phase takes some time");
    return;
  }
  const double bytes = static_cast<double>(n) * sizeof(float);
  expect_timed({"upload_ms", "the two uploads", Direction::ToDevice, 2 * bytes}, timings.upload_ms);
  expect_timed({"kernel_ms", "one run of the kernel", Direction::None, 1}, timings.kernel_ms);
  expect_timed({"download_ms", "the download", Direction::ToHost, bytes}, timings.download_ms);
}

FIRST_CASE("stopwatch", "by-hand", "4 points") { check_time_distances(4); }
CASE("stopwatch", "small", "1000 points") { check_time_distances(1000); }
CASE("stopwatch", "large", "10007 points") { check_time_distances(10'007); }
