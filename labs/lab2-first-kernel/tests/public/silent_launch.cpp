#include "silent_launch.h"

#include <algorithm>

#include "checks.h"
#include "refusals.h"

constexpr int kSamplesASecond = 48'000;
constexpr float kLimit = 0.75F;

void check_clipping(const Array<float>& samples, float limit) {
  const int n = static_cast<int>(samples.size());

  forget_last_error();
  expect_success(student::clip_samples(samples, n, limit));

  expect_equal(samples, [&](Index i) { return std::clamp(samples.before(i), -limit, limit); });
  expect(trace() == nullptr || !trace()->left_work_pending,
         "it returned without waiting for the kernel, so it cannot know that the kernel succeeded");
}

void check_clip_samples(int n) {
  check_clipping(in_out<float>("d_samples", n, uniform(-1.5F, 1.5F)), kLimit);
}

FIRST_CASE("silent_launch", "by-hand", "5 samples, limit 4") {
  check_clipping(in_out<float>("d_samples", 5, listed({1, 7, -3, -9, 4})), 4);
}
CASE("silent_launch", "tiny", "10 samples") { check_clip_samples(10); }
CASE("silent_launch", "five-seconds", "240000 samples") { check_clip_samples(5 * kSamplesASecond); }
CASE("silent_launch", "six-seconds", "288000 samples") { check_clip_samples(6 * kSamplesASecond); }

CASE("silent_launch", "refusal", "the launch is made to fail") {
  // Larger than the cases above, so that the report starts with the bug that the TODO describes.
  const int n = 7 * kSamplesASecond;
  auto samples = in_out<float>("d_samples", n, uniform(-1.5F, 1.5F));
  expect_refusals_returned([&] { return student::clip_samples(samples, n, kLimit); });
}
