#include "traffic.h"

#include "checks.h"

// Whole numbers, so that every sum is exact.
Array<float> whole_numbers(Index n, Placement placement = {}) {
  return input<float>(
      "data", n, [](Random& random) { return random.between(0, 99); }, placement);
}

void record_floats() {
  record("floats_loaded", measured("global_load_bytes") / sizeof(float));
  record("floats_stored", measured("global_store_bytes") / sizeof(float));
  record("floats_stored_locally", measured("local_store_bytes") / sizeof(float));
}

// Runs one block, in which each thread adds up `terms` floats that lie `step` apart.
template <class Sums>
void measure_sums(const Sums& kernel, int terms, int step, auto... more_arguments) {
  const int threads = asked("threads");
  auto data = whole_numbers(threads + (terms - 1) * step);
  auto out = output<float>("out", threads);
  kernel.launch(1, threads)(data, out, more_arguments...);
  expect_equal(out, [&](Index t) {
    float sum = 0;
    for (int k = 0; k < terms; ++k) sum += data(t + k * step);
    return sum;
  });
  record_floats();
}

CASE("traffic", "round-trip", "there and back") {
  const int n = asked("n");
  auto data = whole_numbers(n, kOnHost);
  auto out = output<float>("out", n, kOnHost);
  student::square_on_device(data, out, n);
  expect_equal(out, [&](Index i) { return data(i) * data(i); });
}

CASE("traffic", "windows-direct", "no tile") {
  measure_sums(student::windows_direct, asked("window"), 1, asked("window"));
}
CASE("traffic", "windows-tiled", "a tile") {
  measure_sums(student::windows_tiled, asked("window"), 1, asked("window"));
}
CASE("traffic", "running-sum", "10 terms") { measure_sums(student::running_sum, 10, 32); }

CASE("traffic", "fixed-index", "two constant indices") {
  auto data = whole_numbers(16 * 32);
  auto out = output<float>("out", 32);
  student::fixed_index.launch(1, 32)(data, out);
  expect_equal(out, [&](Index t) { return data(32 * 3 + t) + data(32 * 12 + t); });
  record_floats();
}

CASE("traffic", "chosen-index", "an index from memory") {
  auto data = whole_numbers(16 * 32);
  auto choices = input<int>("choices", 32, uniform(0, 15));
  auto out = output<float>("out", asked("threads"));
  student::chosen_index.launch(1, asked("threads"))(data, choices, out);
  expect_equal(out, [&](Index t) { return data(32 * choices(t) + t); });
  record_floats();
}
