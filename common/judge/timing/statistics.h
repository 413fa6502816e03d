// From the times of single calls to a verdict on speed. Nothing here reads a clock.
#pragma once

#include <vector>

#include "common/judge/data/result.h"
#include "common/judge/targets/call.h"

namespace warplab::judge {

struct Samples {
  std::vector<Sample> alone;      // the reference, before the submission's process existed
  std::vector<Sample> reference;  // these two took turns
  std::vector<Sample> submission;
};

struct Estimate {
  double seconds = 0;
  double reference_seconds = 0;
  double noise = 0;              // the relative standard error of the ratio of the two
  bool clock_overruled = false;  // `seconds` comes from the judge's clock
  bool disturbed = false;        // the reference was too unsteady to measure anything against
  double queued_share = 0;       // of the calls, those made while another program held the GPU

  // Whether more samples would add little.
  bool is_settled() const;
};

double median(std::vector<double> values);

// Needs at least one sample of each kind.
Estimate estimate(const Samples& samples);

// What one call cannot avoid doing, and how fast the machine could possibly do it.
struct Demand {
  double bytes = 0;
  double flops = 0;
  double cache_bytes = 0;
  double peak_bytes_per_second = 0;  // 0 when unknown
  double peak_flops = 0;
};

// The time at the machine's nominal peak: a public yardstick for a copy with no reference.
double ceiling_seconds(const Demand& demand);

double floor_seconds(const Demand& demand);

// Fills in the figures and the outcome. Throws std::runtime_error if even the reference beats the
// floor, which shows that the floor is wrong.
void conclude(const Estimate& estimate, double floor, Timing& timing);

}  // namespace warplab::judge
