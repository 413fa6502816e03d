// The observer that traces a few blocks of a launch, and counts the steps of the others.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "simulator/exec/state/block_sample.h"
#include "simulator/exec/state/step.h"
#include "simulator/timing/code/code_map.h"
#include "simulator/timing/trace/trace.h"

namespace warplab::sim::timing {

class Tracer : public Observer {
 public:
  // `budget` is about how many steps and touches to keep in all.
  Tracer(const Launch& launch, const CodeMap& map, std::uint64_t budget);

  Accesses accesses() const override { return Accesses::OfFollowedBlocks; }
  void on_block_start(const Block& block) override;
  bool follows(const Block& block) const override { return under_way_[block.slot].has_value(); }
  void on_run(const Warp& warp, std::uint32_t begin, std::uint32_t end) override;
  void on_access(const StepView& step, const WarpAccess& access) override;
  void on_parts_start(const StepView& step, const Meeting* mbarrier) override;
  void on_arrival(const StepView& step, const Meeting& meeting) override;
  void on_departure(const StepView& step, const Meeting& meeting) override;
  void on_block_end(const Block& block) override;
  std::unique_ptr<Observer> fork(const Launch& share) override;
  void join(Observer& forked) override;
  void on_abort(const Abort&) override;

  // Call it once, when the launch has ended.
  LaunchTrace take();
  const BlockSample& sample() const { return sample_; }

 private:
  struct WarpProgress {
    std::uint64_t steps = 0;     // that the trace holds
    std::uint32_t accesses = 0;  // that belong to its visits
    bool is_cut = false;
  };

  struct Recording {
    const Block* block = nullptr;
    BlockTrace trace;
    std::vector<WarpProgress> progress;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint16_t>
        meetings;  // by offset and phase
  };

  struct Sum {
    double steps = 0;
    std::uint64_t blocks = 0;
  };

  void choose();
  std::uint16_t number_of(Flow flow);
  bool wants(std::uint64_t block);
  void record_start(const StepView& step, const Meeting* meeting, bool waits);
  std::uint16_t flow_of(const WarpAccess& access);
  void weigh(const Warp& warp, const WarpProgress& progress, WarpTrace& trace) const;

  const Launch& launch_;
  const CodeMap& map_;
  const BlockSample sample_;
  const std::uint64_t budget_;
  const std::uint64_t most_for_a_warp_;
  std::uint64_t spent_ = 0;
  std::uint64_t started_ = 0;  // traces
  std::optional<std::set<std::uint64_t>> chosen_;
  std::vector<std::optional<Recording>> under_way_;  // by slot
  std::map<std::pair<Address, AccessKind>, std::uint16_t> flow_numbers_;
  LaunchTrace trace_;
  Sum picked_, spread_;
};

}  // namespace warplab::sim::timing
