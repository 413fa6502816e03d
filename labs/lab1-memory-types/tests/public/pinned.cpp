#include "pinned.h"

#include <algorithm>

#include "checks.h"

void record_kinds_of_copy(const Trace& call) {
  using warplab::sim::runtime::Direction, warplab::sim::runtime::HostMemory;
  double unpinned = 0;
  double blocking = 0;
  for (const CallRecord& copy : call.calls) {
    if (copy.direction != Direction::ToDevice && copy.direction != Direction::ToHost) continue;
    if (copy.host_memory != HostMemory::Pinned) unpinned += copy.bytes;
    if (!copy.name.ends_with("Async")) blocking += copy.bytes;
  }
  record("unpinned_bytes", unpinned);
  record("blocking_bytes", blocking);
}

void check_amplify(int n, float gain) {
  auto samples = input<short>("samples", n, uniform<short>(-30'000, 30'000), kOnHost);
  auto louder = output<short>("louder", n, kOnHost);

  student::amplify(samples, louder, n, gain);

  // Either neighbouring whole number will do.
  expect_near(louder, [&](Index i) {
    return Near{std::clamp(static_cast<double>(gain) * samples(i), -32768.0, 32767.0), 0.99};
  });
  if (trace() != nullptr) record_kinds_of_copy(*trace());
}

FIRST_CASE("pinned", "small", "4 samples, gain 2") { check_amplify(4, 2); }
CASE("pinned", "large", "10000 samples, gain 1.5") { check_amplify(10'000, 1.5F); }
