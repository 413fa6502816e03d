#include "simulator/debug/recorder.h"

#include "simulator/debug/narrator.h"

namespace warplab::sim::debug {

void Recorder::on_launch_start(const Launch& launch) {
  launch_ = &launch;
  writers_.start_launch(launch.memory);
}

void Recorder::on_block_start(const Block& block) {
  for (const BlockChoice& choice : request_.blocks) {
    if (choice.launch != launch_->config.number || choice.block != block.position) continue;
    tapes_[&block] = std::make_unique<Tape>(*launch_, block, request_.symbols, writers_);
  }
}

void Recorder::on_step(const StepView& step, LaneMask present) {
  tapes_.at(step.warp.block)->on_step(step, present);
}

void Recorder::on_access(const StepView& step, const WarpAccess& access) {
  if (step.warp.block->is_stepped) tapes_.at(step.warp.block)->on_access(step, access);
  if (access.array != nullptr && access.kind != AccessKind::Load) writers_.note_store(step, access);
}

void Recorder::on_landing(const StepView& step, const WarpAccess& access, bool) {
  const bool is_own = access.space != Space::Shared || access.owner == step.warp.block;
  const auto tape = tapes_.find(step.warp.block);
  if (is_own && tape != tapes_.end()) tape->second->on_landing(step, access);
}

void Recorder::on_step_done(const StepView& step) {
  tapes_.at(step.warp.block)->on_step_done(step);
}

void Recorder::on_fault(const StepView& step, const Fault&) {
  if (const auto tape = tapes_.find(step.warp.block); tape != tapes_.end())
    tape->second->on_fault(step);
}

void Recorder::on_block_end(const Block& block) {
  if (const auto tape = tapes_.extract(&block)) narrate(*tape.mapped());
}

bool Recorder::has_seen_enough() const {
  return request_.ends_program && finished_.size() == request_.blocks.size();
}

// A fault ends a launch with blocks under way.
void Recorder::on_launch_end(const Launch& launch, const LaunchResult&) {
  writers_.end_launch(launch.memory);
  for (const auto& [block, tape] : std::exchange(tapes_, {})) narrate(*tape);
}

void Recorder::narrate(Tape& tape) {
  tape.finish();
  const LaunchConfig& config = launch_->config;
  Finished& finished = finished_[{config.number, tape.block}];
  finished.recording = {config.number,
                        launch_->kernel.name,
                        config.grid,
                        config.block,
                        config.grid.position_of(tape.block),
                        tape.is_cut_short};
  finished.addresses = Narrator(tape, request_.symbols, layouts_, finished.recording).run();
}

std::vector<Recording> Recorder::take() {
  std::vector<Recording> recordings;
  for (auto& [key, finished] : std::exchange(finished_, {})) {
    Recording& recording = finished.recording;
    for (const auto& [cell, array, offset] : finished.addresses) {
      recording.cells[cell].last_writer =
          recording.texts.add(Stamp::show(writers_.stamp_at(array, offset)));
    }
    recordings.push_back(std::move(recording));
  }
  writers_ = {};
  layouts_.clear();
  return recordings;
}

}  // namespace warplab::sim::debug
