// The observer that records chosen blocks for the debugger.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simulator/debug/cells.h"
#include "simulator/debug/recording.h"
#include "simulator/exec/events/observer.h"

namespace warplab::sim::debug {

struct BlockChoice {
  int launch = 1;
  Dim3 block{0, 0, 0};
};

struct RecordingRequest {
  std::vector<BlockChoice> blocks;
  Symbols symbols;
  bool ends_program = false;  // once every one of those blocks has been recorded
};

class Recorder : public Observer {
 public:
  explicit Recorder(RecordingRequest request) : request_(std::move(request)) {}

  void describe(const Allocation& array, ArrayLayout layout) {
    layouts_[array.base] = std::move(layout);
  }

  // Those that have been made since the last time.
  std::vector<Recording> take();

  void on_launch_start(const Launch& launch) override;
  void on_block_start(const Block& block) override;
  bool watches_steps() const override { return true; }
  bool steps_through(const Block& block) const override { return tapes_.contains(&block); }
  void on_step(const StepView& step, LaneMask present) override;
  void on_access(const StepView& step, const WarpAccess& access) override;
  void on_landing(const StepView& step, const WarpAccess& access, bool) override;
  void on_step_done(const StepView& step) override;
  void on_fault(const StepView& step, const Fault&) override;
  void on_block_end(const Block& block) override;
  bool has_seen_enough() const override;
  void on_launch_end(const Launch&, const LaunchResult&) override;
  void on_overwrite(const Overwrite& row) override { writers_.note_overwrite(row); }

 private:
  struct Finished {
    Recording recording;
    std::vector<CellAddress> addresses;
  };

  void narrate(Tape& tape);

  RecordingRequest request_;
  ArrayLayouts layouts_;
  Writers writers_;
  const Launch* launch_ = nullptr;
  std::map<const Block*, std::unique_ptr<Tape>> tapes_;         // of the blocks under way
  std::map<std::pair<int, std::uint64_t>, Finished> finished_;  // by launch and block
};

}  // namespace warplab::sim::debug
