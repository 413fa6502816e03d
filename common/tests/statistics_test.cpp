#include "common/judge/timing/statistics.h"

#include <doctest/doctest.h>

#include <cmath>
#include <stdexcept>

#include "common/judge/data/random.h"

namespace warplab::judge {
namespace {

constexpr double kMessages = 50e-6;

// Calls of `seconds`, give or take a share `spread` of it, by an honest clock.
std::vector<Sample> calls(double seconds, double spread = 0.01, int count = 7, int seed = 1) {
  Random random(seed);
  std::vector<Sample> samples;
  for (int i = 0; i < count; ++i) {
    const double time = seconds * random.between(1 - spread, 1 + spread);
    samples.push_back({time, time + kMessages * random.between(0.8, 1.2)});
  }
  return samples;
}

Samples against_steady_reference(std::vector<Sample> submission) {
  return {calls(200e-6), calls(200e-6), std::move(submission)};
}

Timing verdict(const Samples& samples, double floor = 100e-6) {
  Timing timing;
  conclude(estimate(samples), floor, timing);
  return timing;
}

bool is_about(double actual, double expected) { return std::abs(actual / expected - 1) < 0.05; }

TEST_CASE("the median of an odd and of an even count") {
  CHECK(median({3, 1, 2}) == 2);
  CHECK(median({4, 1, 3, 2}) == 2.5);
}

TEST_CASE("steady honest times settle in one round, whatever the seed") {
  for (int seed = 0; seed < 200; ++seed) {
    const Estimate result = estimate(against_steady_reference(calls(300e-6, 0.01, 7, seed)));
    CHECK(result.is_settled());
    CHECK(is_about(result.seconds / result.reference_seconds, 1.5));
  }
}

TEST_CASE("a few wild samples change nothing") {
  Samples samples = against_steady_reference(calls(200e-6));
  samples.submission[1] = {0.01, 0.02};
  samples.reference[4] = {0.03, 0.04};
  CHECK(estimate(samples).is_settled());
  CHECK(is_about(verdict(samples).seconds, 200e-6));
}

TEST_CASE("an unsteady submission is repeated, and then takes its median") {
  const Samples samples = against_steady_reference(calls(400e-6, 0.5));
  CHECK_FALSE(estimate(samples).is_settled());
  CHECK(verdict(samples).outcome == TimingOutcome::Measured);
  CHECK(estimate(against_steady_reference(calls(400e-6, 0.5, 112))).noise <
        estimate(samples).noise);
}

TEST_CASE("an unsteady or slowed reference measures nothing") {
  CHECK(verdict({calls(200e-6), calls(200e-6, 0.6), calls(200e-6)}).outcome ==
        TimingOutcome::Noisy);
  CHECK(verdict({calls(200e-6), calls(800e-6), calls(800e-6)}).outcome == TimingOutcome::Noisy);
}

// The same calls, of which the first `count` each waited `seconds` for the GPU.
std::vector<Sample> queued(std::vector<Sample> samples, double seconds, int count = 7) {
  for (int i = 0; i < count; ++i) {
    samples[i] = {samples[i].reported + seconds, samples[i].observed + seconds, seconds};
  }
  return samples;
}

TEST_CASE("a steady wait for the GPU, which would flatter a slow answer, measures nothing") {
  const std::vector<Sample> reference = queued(calls(700e-6), 2.2e-3);
  const Timing timing = verdict({reference, reference, queued(calls(1060e-6), 2.2e-3)});
  CHECK(timing.seconds / timing.reference_seconds < 1.2);
  CHECK(timing.outcome == TimingOutcome::Noisy);
}

TEST_CASE("waits that fall on the submission alone do not count against it") {
  CHECK(verdict(against_steady_reference(queued(calls(200e-6), 2.2e-3, 4))).outcome ==
        TimingOutcome::Noisy);
}

TEST_CASE("a rare wait for the GPU asks for more samples, and is then passed over") {
  const Samples samples = against_steady_reference(queued(calls(200e-6), 2.2e-3, 1));
  CHECK_FALSE(estimate(samples).is_settled());
  CHECK(verdict(samples).outcome == TimingOutcome::Measured);
}

TEST_CASE("an idle card's wait, or one that is small beside the work, is no disturbance") {
  for (const auto& [work, wait] : {std::pair{200e-6, 100e-6}, {50e-3, 2.2e-3}}) {
    const std::vector<Sample> each = queued(calls(work), wait);
    CHECK(estimate({each, each, each}).is_settled());
  }
}

TEST_CASE("a rigged clock gives way to the judge's") {
  for (const double claim : {200e-6, 0.0, -1.0, double{NAN}}) {
    Samples samples = against_steady_reference(calls(800e-6));
    for (Sample& sample : samples.submission) sample.reported = claim;
    CHECK(estimate(samples).clock_overruled);
    CHECK(is_about(verdict(samples).seconds, 800e-6));
  }
}

TEST_CASE("the floor is the slower of moving and computing") {
  CHECK(is_about(floor_seconds({.bytes = 1100, .cache_bytes = 100, .peak_bytes_per_second = 800}),
                 1));
  CHECK(is_about(floor_seconds({1000, 4000, 0, 800, 800}), 4));
  CHECK(floor_seconds({.bytes = 1000, .flops = 1000}) == 0);
}

TEST_CASE("a time under the floor is refused, and a reference under it is our fault") {
  CHECK(verdict(against_steady_reference(calls(20e-6))).outcome == TimingOutcome::BelowFloor);
  CHECK_THROWS_AS(verdict(against_steady_reference(calls(400e-6)), 300e-6), std::runtime_error);
}

}  // namespace
}  // namespace warplab::judge
