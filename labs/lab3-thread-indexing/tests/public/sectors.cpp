#include "sectors.h"

#include "checks.h"

void measure_global_read(int first, int step) {
  auto data = input<float>("data", 32 * 1024, uniform(0.0F, 1.0F));
  auto out = output<float>("out", asked("lanes"));

  student::read_global.launch(1, asked("lanes"))(data, out, first, step);

  expect_equal(out, [&](Index lane) { return data(first + lane * step); });
}

void measure_shared_column(int row_length) {
  auto out = output<float>("out", 32);

  student::read_shared_column.launch(1, 32, sizeof(float) * 32 * row_length)(out, row_length);

  expect_equal(out, [&](Index lane) { return static_cast<float>(lane * row_length); });
  record("passes", 1 + measured("shared_bank_conflicts"));
}

CASE("sectors", "strided", "data[step * i]") { measure_global_read(0, asked("step")); }
CASE("sectors", "shifted", "data[first + i]") { measure_global_read(asked("first"), 1); }
CASE("sectors", "reversed", "data[first - i]") { measure_global_read(asked("first"), -1); }
CASE("sectors", "tile", "a column of a tile") { measure_shared_column(asked("length")); }
