#include "simulator/device/occupancy.h"

#include "checks.h"

// The simulator's own calculation. A real kernel's register count would vary with the compiler.
void count_resident(int threads, int registers, std::uint64_t shared_kilobytes) {
  const auto fit = warplab::sim::occupancy_of(warplab::sim::default_device(), threads, registers,
                                              shared_kilobytes << 10);
  record("resident_blocks", fit.blocks_per_sm);
  record("resident_threads", fit.blocks_per_sm * threads);
}

CASE("occupancy", "threads", "only threads") { count_resident(asked("threads"), 32, 0); }
CASE("occupancy", "shared-memory", "much shared memory") {
  count_resident(asked("threads"), 32, asked("kilobytes"));
}
CASE("occupancy", "registers", "many registers") {
  count_resident(asked("threads"), asked("registers"), 0);
}
