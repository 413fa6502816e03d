#include "common/judge/timing/statistics.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "simulator/report/text.h"

namespace warplab::judge {
namespace {

constexpr double kSettledNoise = 0.02;
constexpr double kUsableNoise = 0.06;

// How much slower the reference may run beside the submission's process than it did alone.
constexpr double kUsableSlowdown = 1.25;

// Even a steady wait for the GPU lengthens both times alike, which flatters a slow answer. A wait
// counts if it is well over an idle card's, and a noticeable share of the reference's time.
constexpr double kIdleQueueingSeconds = 250e-6;
constexpr double kHarmlessQueueing = 0.1;
constexpr double kUsableQueuedShare = 0.25;

// The share of the reference's time that a rigged clock could hide, beyond the messages' jitter.
constexpr double kClockAllowance = 0.1;

// Peaks come from nominal clocks, which a card may exceed.
constexpr double kPeakHeadroom = 1.25;

// The median and the spread, both of which ignore a few wild values.
struct Summary {
  double middle = 0;
  double deviation = 0;  // the standard deviation, were the values normal
  double relative_error = 0;
};

template <class Value>
Summary summarise(const std::vector<Sample>& samples, const Value& value_of) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), value_of);
  const double middle = median(values);
  for (double& value : values) value = std::abs(value - middle);
  const double deviation = 1.4826 * median(values);
  const double error = 1.2533 * deviation / std::sqrt(values.size());
  return {middle, deviation, middle > 0 ? error / middle : 0};
}

// A report of NaN, or of less than nothing, or of more than the judge saw, is no time at all.
double reported(const Sample& sample) {
  return sample.reported >= 0 ? std::min(sample.reported, sample.observed) : 0;
}

double unreported(const Sample& sample) { return sample.observed - reported(sample); }

double queued_share(const Samples& samples, double reference_seconds) {
  const double longest = std::max(kIdleQueueingSeconds, kHarmlessQueueing * reference_seconds);
  const auto queued = [&](const Sample& sample) { return sample.queueing > longest; };
  const auto count = std::ranges::count_if(samples.reference, queued) +
                     std::ranges::count_if(samples.submission, queued);
  return static_cast<double>(count) / (samples.reference.size() + samples.submission.size());
}

}  // namespace

bool Estimate::is_settled() const {
  return noise <= kSettledNoise && !disturbed && !clock_overruled && queued_share == 0;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

Estimate estimate(const Samples& samples) {
  const Summary reference = summarise(samples.reference, reported);
  const Summary submission = summarise(samples.submission, reported);
  Estimate result{.seconds = submission.middle,
                  .reference_seconds = reference.middle,
                  .noise = std::hypot(submission.relative_error, reference.relative_error)};

  // The reference shows what the messages cost. Much more than that was the submission's own time.
  const Summary messages = summarise(samples.reference, unreported);
  const double hidden = summarise(samples.submission, unreported).middle - messages.middle;
  if (hidden > kClockAllowance * reference.middle + 3 * messages.deviation) {
    result.seconds += hidden;
    result.clock_overruled = true;
  }

  const double alone = summarise(samples.alone, reported).middle;
  result.disturbed =
      reference.relative_error > kUsableNoise || reference.middle > kUsableSlowdown * alone;
  result.queued_share = queued_share(samples, reference.middle);
  return result;
}

double ceiling_seconds(const Demand& demand) {
  const auto seconds = [](double amount, double peak) { return peak > 0 ? amount / peak : 0; };
  return std::max(seconds(demand.bytes, demand.peak_bytes_per_second),
                  seconds(demand.flops, demand.peak_flops));
}

double floor_seconds(const Demand& demand) {
  const auto seconds = [](double amount, double peak) {
    return peak > 0 ? std::max(amount, 0.0) / (kPeakHeadroom * peak) : 0;
  };
  // The last writes may still be in the cache when the clock stops.
  return std::max(seconds(demand.bytes - demand.cache_bytes, demand.peak_bytes_per_second),
                  seconds(demand.flops, demand.peak_flops));
}

void conclude(const Estimate& estimate, double floor, Timing& timing) {
  if (estimate.reference_seconds < floor) {
    throw std::runtime_error("the reference beat the least time that the timed case allows");
  }
  timing.seconds = estimate.seconds;
  timing.reference_seconds = estimate.reference_seconds;
  timing.noise = estimate.noise;
  if (estimate.seconds < floor) {
    timing.outcome = TimingOutcome::BelowFloor;
    timing.message = sim::text("this machine cannot do the work in less than ", floor * 1e6,
                               " microseconds, so a shorter time is refused");
  } else if (estimate.queued_share > kUsableQueuedShare) {
    timing.outcome = TimingOutcome::Noisy;
    timing.message = "another program keeps taking turns on it (nvidia-smi lists them)";
  } else if (estimate.disturbed) {
    timing.outcome = TimingOutcome::Noisy;
    timing.message =
        "the reference's own time was unsteady, so something else is using the machine";
  } else if (estimate.clock_overruled) {
    timing.message = "timed by the tests' clock, since the one beside your code disagreed with it";
  }
}

}  // namespace warplab::judge
