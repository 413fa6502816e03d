#include "counts.h"

#include "checks.h"

namespace {

template <class Tree>
void measure_tree(const Tree& tree, int blocks) {
  const int threads = asked("n");
  auto in = input<float>("in", threads, [](Index) { return 1; });
  auto total = output<float>("totals", blocks);

  tree.launch(blocks, threads, sizeof(float) * threads)(in, total);

  expect_equal(total, [&](Index) { return threads; });
  // Each warp meets one barrier in each round. It stores once at the start, and once for each sum.
  const int warps = blocks * ((threads + 31) / 32);
  record("rounds", measured("barriers") / warps);
  record("warp_additions", measured("shared_store_requests") - warps);
}

}  // namespace

CASE("counts", "tree", "one tree") { measure_tree(student::sequential_tree, 1); }
CASE("counts", "trees", "by t < gap") { measure_tree(student::sequential_tree, asked("blocks")); }
CASE("counts", "modulo", "by t % (2 * gap)") {
  measure_tree(student::modulo_tree, asked("blocks"));
}

CASE("counts", "strided", "lane t reads sums[stride * t]") {
  const int stride = asked("stride");
  auto in = input<float>("in", 1024, uniform(0.0F, 1.0F));
  auto out = output<float>("out", 32);

  student::strided_round.launch(1, 1024, sizeof(float) * 1024)(in, out, stride / 2);

  expect_equal(out, [&](Index lane) { return in(stride * lane); });
  record("passes", 1 + measured("shared_bank_conflicts"));
}

CASE("counts", "stalled", "ones are added to a float near 2^24") {
  auto total = in_out<float>("total", 1, [](Index) { return asked("start"); });

  student::add_ones.launch(1, asked("threads"))(total);

  record("growth", total(0) - total.before(0));
}
