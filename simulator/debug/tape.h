// Every instruction that one block runs, with the values that a reader could want. The tape has a
// limit, which it keeps to by folding loops.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simulator/debug/loop_nest.h"
#include "simulator/debug/meanings.h"
#include "simulator/debug/snapshots.h"
#include "simulator/debug/symbols.h"
#include "simulator/debug/writers.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim::debug {

using Row = PerLane<std::uint64_t>;

// An event's rows, by what its instruction does:
//   compute   its results, if one of them is a variable or it reads a special register
//   load      addresses, each element's values, and for each lane the stamp of the last writer
//   store     addresses, and each element's values
//   atomic    addresses, old values, stamps, new values
//   landing   addresses, each element's values, and the addresses that they were copied from
//   shuffle   the lanes that are read, and the values that are offered
struct Event {
  enum class Kind : std::uint8_t {
    Step,
    Fault,    // a step whose turn is never folded
    Fold,     // stands for `turns` turns of the loop that `pc` is in
    Remnant,  // a step of those turns, whose result outlasts them
  };

  std::uint64_t order = 0;  // among all of the block's events
  std::uint64_t turns = 0;
  std::uint32_t pc = 0;
  std::uint32_t landed_pc = 0;  // of a copy's store, which takes effect after the step at `pc`
  std::uint32_t call_pc = 0;
  std::uint32_t depth = 0;
  std::uint32_t stack_offset = 0;
  std::uint32_t first_row = 0;
  LaneMask lanes = 0;
  LaneMask present = 0;
  std::array<LaneMask, 4> unset{};  // by element
  std::uint8_t rows = 0;
  Kind kind = Kind::Step;

  bool is_landing() const { return landed_pc != 0; }
  LaneMask unset_in(int element) const { return element < std::ssize(unset) ? unset[element] : 0; }
};

// One warp's part of the tape.
struct Track {
  std::vector<Event> events;
  std::vector<Row> rows;

  const Row& row(const Event& event, int number) const { return rows[event.first_row + number]; }
};

class Tape {
 public:
  static constexpr std::size_t kMostEvents = 400'000;

  Tape(const Launch& launch, const Block& block, const Symbols& symbols, const Writers& writers);

  // As the observer's events of the same names.
  void on_step(const StepView& step, LaneMask present);
  void on_access(const StepView& step, const WarpAccess& access);
  void on_step_done(const StepView& step);
  void on_landing(const StepView& step, const WarpAccess& access);
  void on_fault(const StepView& step);

  // If any loop has been folded, folds the rest alike.
  void finish();

  const Launch& launch;
  const std::uint64_t block;
  const LoopNest loops;
  const std::vector<Meaning> meanings;  // by pc
  std::vector<Track> tracks;            // by warp
  Snapshots snapshots;
  bool is_cut_short = false;

 private:
  Event& latest(const StepView& step) { return tracks[step.warp.number].events.back(); }
  Row& row(const StepView& step, int number);
  void keep_register(const StepView& step, int number, Register holder);
  void keep_atomic(const StepView& step, const WarpAccess& access);
  void pin(const StepView& step);
  void fold();
  void make_room();

  const Writers& writers_;
  std::uint64_t order_ = 0;
  std::size_t events_ = 0;
  std::uint64_t kept_turns_;
  bool has_folded_ = false;
  std::vector<bool> has_faulted_;  // by pc
};

}  // namespace warplab::sim::debug
