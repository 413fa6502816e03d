// One multiprocessor's way to memory: its own L1, and its fair share of L2 and DRAM.
#pragma once

#include <deque>
#include <random>
#include <span>

#include "simulator/report/estimate.h"
#include "simulator/timing/code/machine_code.h"
#include "simulator/timing/memory/cache.h"
#include "simulator/timing/memory/l2_reuse.h"

namespace warplab::sim::timing {

// What is known of a launch's use of memory before it is replayed.
struct MemoryOutlook {
  const Workload& workload;
  const std::vector<Flow>& flows;
  L2Reuse l2;
  double cycles_per_atomic_round = 0;
  std::uint64_t shared_bytes_per_block = 0;
};

// Totals over a replay. Each instruction counts by its weight.
struct Usage {
  PerUnit busy_cycles;
  double dram_bytes = 0;
  double l1_sectors = 0, l1_misses = 0;
  double l2_sectors = 0, l2_misses = 0;
};

// Does one piece of work at a time, in the order of arrival.
struct Server {
  double free_at = 0;

  // Returns when the work is done.
  double serve(double now, double cycles) { return free_at = std::max(free_at, now) + cycles; }
};

// A block's trace stands for other blocks too, which use other lines.
struct StandIn {
  std::uint32_t copy = 0;   // how often the trace has been used before
  double displacement = 0;  // from the traced block to the one that it stands for
};

class MemorySystem {
 public:
  struct Request {
    const MachineInstruction& instruction;
    const Access* access;  // null if the PTX shows none
    std::span<const Touch> touches;
    double weight = 1;
    StandIn block;
    std::uint32_t warp_slot = 0;  // decides where its local memory is
  };

  // No cache needs more lines than the replay has `touches`.
  MemorySystem(const MemoryOutlook& outlook, std::uint64_t touches, Usage& usage);

  // Returns when the result is ready.
  double serve(const Request& request, double now);

  // When the queue of loads and stores next has room, and when the queue of constant loads has.
  double accepts_at() const;
  double accepts_constants_at() const;

  // When the request last served has left its queue, and its registers may be used again.
  double dispatched_at() const { return dispatched_at_; }

  // When all that was asked for so far has been done.
  double idle_at() const;

 private:
  double pass(Unit unit, double passes, const Request& request, double now);
  double load_constant(const Request& request, double now);
  double use_shared(const Request& request, double now);
  double use_unknown(const Request& request, double now);
  double load(const Request& request, const Touch& touch, double now);
  void fill_l1(const Request& request, double now);
  void store(const Request& request, const Touch& touch, double now);
  double update(const Request& request, const Touch& touch, double now);

  std::uint64_t tag_of(const Request& request, const Touch& touch) const;
  double use_l2(double card_cycles, double port_cycles, double weight, double now);
  void write_to_l2(int sectors, bool is_partial, double weight, double now);
  double use_dram(const Request& request, const Touch& touch, std::uint8_t sectors, double now);
  double dram_latency(double cycles, double now);

  const MemoryOutlook& outlook_;
  const Speeds& speeds_;
  const double sharers_;  // of L2 and DRAM
  const double dram_cycles_per_byte_;
  Usage& usage_;

  Cache l1_, l2_, constants_;
  Server banks_, constant_unit_, l2_port_, atomic_unit_, dram_;
  double dispatched_at_ = 0;
  std::vector<double> misses_due_;  // by flow, as fractions of a request

  struct InFlight {
    double until = 0;
    double cycles = 0;
  };
  std::deque<InFlight> in_flight_;  // at DRAM
  double cycles_in_flight_ = 0;
  std::minstd_rand random_;
};

}  // namespace warplab::sim::timing
