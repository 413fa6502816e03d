#include "simulator/timing/memory/l2_reuse.h"

#include <algorithm>

#include "simulator/device/limits.h"

namespace warplab::sim::timing {
namespace {

// L2 does not throw out strictly the oldest line, so hits fade until this many times its size.
constexpr double kFadesBy = 3;

// Neighbours that seem to share everything may be in a group that ends a little further on.
constexpr double kLeastFreshShare = 1.0 / 8;

// A read and then a write of the same place, with the turn from one to the other.
constexpr double kCostOfRewriting = 2.2;

// The share of a table that so many random picks for each entry reach: close to 1 - exp(-picks).
double share_reached(double picks) { return 1 - 1 / (1 + picks * (1 + picks * (0.5 + picks / 6))); }

// How one flow's lines, or its sectors, add up over a run of blocks.
class Growth {
 public:
  Growth(const Amount& amount, const FlowFootprint& footprint, Dim3 grid)
      : per_block_(amount.per_block),
        extent_(amount.extent),
        blocks_(grid.volume()),
        is_random_(footprint.is_random) {
    const double needed = std::min(extent_ / std::max(per_block_ * blocks_, 1e-9), 1.0);
    const double shared = amount.shared[0] + amount.shared[1] + amount.shared[2];
    fresh_ = std::max(1 - shared, std::min(needed, kLeastFreshShare));
    const double scale = shared > 0 ? (1 - fresh_) / shared : 0;
    reuses_ = {{{scale * amount.shared[0], 1},
                {scale * amount.shared[1], 1.0 * grid.x},
                {scale * amount.shared[2], 1.0 * grid.x * grid.y}}};
    if (is_random_ || fresh_ <= needed) return;

    // The blocks touch more than the array holds, so some share with blocks further away: those
    // that pass over the same part while it is in their span, or else those of the pass before.
    const double blocks_in_a_pass = std::min(
        blocks_ * needed / fresh_, footprint.lines.extent / std::max(footprint.pace, 1e-9));
    reuses_[3] = {fresh_ - needed,
                  footprint.advances ? footprint.span * blocks_ : blocks_in_a_pass};
    fresh_ = needed;
  }

  // The distinct ones that so many blocks in a row touch.
  double after(double blocks) const {
    if (is_random_) return extent_ * share_reached(per_block_ * blocks / std::max(extent_, 1.0));
    double total = fresh_ * blocks;
    for (const Reuse& reuse : reuses_)
      total += reuse.share * std::min(blocks, std::max(reuse.distance, 1.0));
    return std::min(total * per_block_, extent_);
  }

  // `memory` is the number of blocks whose lines fill L2.
  double misses(double memory, auto hit_rate_at) const {
    if (is_random_) {
      const double held = after(memory);
      return held + (blocks_ - memory) * per_block_ * fresh_ * (1 - held / std::max(extent_, 1.0));
    }
    double missing = fresh_;
    for (const Reuse& reuse : reuses_) missing += reuse.share * (1 - hit_rate_at(reuse.distance));
    return missing * per_block_ * blocks_;
  }

 private:
  struct Reuse {
    double share = 0;
    double distance = 1;  // in blocks
  };

  double per_block_;
  double extent_;
  double blocks_;
  bool is_random_;
  double fresh_ = 1;  // the share that no earlier block has touched
  std::array<Reuse, 4> reuses_;
};

class Prediction {
 public:
  Prediction(const Workload& workload, const std::vector<Flow>& flows,
             const std::vector<FlowFootprint>& footprints)
      : workload_(workload),
        flows_(flows),
        footprints_(footprints),
        capacity_(workload.device.speeds.l2_usable_bytes / kLineBytes),
        wave_(workload.residency.blocks_at_once * workload.residency.multiprocessors) {
    for (const FlowFootprint& footprint : footprints)
      lines_.emplace_back(footprint.lines, footprint, workload.grid);
    memory_ = blocks_that_fill_l2();
  }

  L2Reuse run() const {
    L2Reuse reuse{.holds_a_wave = lines_after(wave_) <= capacity_};
    double all = 0, writes = 0;
    for (std::size_t flow = 0; flow < flows_.size(); ++flow) {
      const FlowFate& fate =
          reuse.flows.emplace_back(flows_[flow].array == 0 ? fate_of_local() : fate_of(flow));
      const double cost = footprints_[flow].sectors.per_block * fate.miss_rate * fate.cost_per_miss;
      all += cost;
      writes += flows_[flow].kind != AccessKind::Load ? cost : 0;
    }
    reuse.write_share = all > 0 ? writes / all : 0;
    return reuse;
  }

 private:
  // An array that is both read and written takes its room once.
  double lines_after(double blocks) const {
    std::map<Address, double> by_array;
    for (std::size_t flow = 0; flow < flows_.size(); ++flow) {
      double& lines = by_array[flows_[flow].array];
      lines = std::max(lines, lines_[flow].after(blocks));
    }
    double total = 0;
    for (const auto& [array, lines] : by_array) total += lines;
    return total;
  }

  double blocks_that_fill_l2() const {
    double fits = 0, too_many = workload_.residency.blocks;
    if (lines_after(too_many) <= capacity_) return too_many;
    constexpr int kHalvings = 40;
    for (int halving = 0; halving < kHalvings; ++halving) {
      const double middle = (fits + too_many) / 2;
      (lines_after(middle) <= capacity_ ? fits : too_many) = middle;
    }
    return fits;
  }

  // Blocks of one wave keep in step, and so share a line however much else they touch.
  double hit_rate_at(double distance) const {
    if (distance < wave_) return 1;
    return std::clamp((kFadesBy - lines_after(distance) / capacity_) / (kFadesBy - 1), 0.0, 1.0);
  }

  FlowFate fate_of(std::size_t flow) const {
    const FlowFootprint& footprint = footprints_[flow];
    const bool is_read = flows_[flow].kind == AccessKind::Load;
    const auto hit_rate = [&](double distance) { return hit_rate_at(distance); };
    const Growth sectors(footprint.sectors, footprint, workload_.grid);
    const double touched = footprint.sectors.per_block * workload_.residency.blocks;
    const double evicted = sectors.misses(memory_, hit_rate);
    // What was written last is still in L2 when the kernel ends.
    const double sector_misses =
        std::min(evicted - (is_read ? 0 : sectors.after(memory_)), touched);
    const double line_misses =
        lines_[flow].misses(memory_, hit_rate) - (is_read ? 0 : lines_[flow].after(memory_));

    FlowFate fate{.is_common = footprint.is_random ||
                               2 * footprint.lines.per_block >= footprint.lines.extent};
    if (footprint.is_banded) fate.drift = footprint.lines.extent / workload_.residency.blocks;
    if (sector_misses < 1) return fate;
    const Speeds& speeds = workload_.device.speeds;
    const double least_for_a_line =
        footprint.is_random ? speeds.dram_random_line_bytes : speeds.dram_strided_line_bytes;
    const double trips = is_read || !needs_old_bytes(flow, evicted) ? 1 : 2;
    fate.miss_rate = sector_misses / touched;
    fate.bytes_per_miss = trips * kSectorBytes;
    fate.cost_per_miss =
        (trips == 1 ? 1 : kCostOfRewriting) *
        std::max<double>(kSectorBytes, least_for_a_line * line_misses / sector_misses);
    return fate;
  }

  // A sector that is not wholly written must be read before it can be written back.
  bool needs_old_bytes(std::size_t flow, double sectors) const {
    const auto reads_it = [&](const Flow& other) {
      return other.array == flows_[flow].array && other.kind == AccessKind::Load;
    };
    if (std::ranges::any_of(flows_, reads_it)) return false;
    constexpr double kNearlyAll = 0.8;
    const double bytes = footprints_[flow].bytes_per_block * workload_.residency.blocks;
    return flows_[flow].kind == AccessKind::Atomic || bytes < kNearlyAll * kSectorBytes * sectors;
  }

  // Each new thread takes over the local memory of one that has ended.
  FlowFate fate_of_local() const {
    const double threads = wave_ * workload_.residency.warps_per_block * kWarpSize;
    const double lines = std::max(threads * workload_.local_bytes_per_thread / kLineBytes, 1.0);
    return {std::max(1 - capacity_ / lines, 0.0), kSectorBytes, kSectorBytes,
            workload_.device.speeds.dram_random_line_bytes};
  }

  const Workload& workload_;
  const std::vector<Flow>& flows_;
  const std::vector<FlowFootprint>& footprints_;
  const double capacity_;  // in lines
  const double wave_;      // in blocks
  std::vector<Growth> lines_;
  double memory_ = 0;
};

}  // namespace

L2Reuse predict_l2_reuse(const Workload& workload, const std::vector<Flow>& flows,
                         const std::vector<FlowFootprint>& footprints) {
  return Prediction(workload, flows, footprints).run();
}

}  // namespace warplab::sim::timing
