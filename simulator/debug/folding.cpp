#include "simulator/debug/folding.h"

#include <algorithm>
#include <unordered_map>

#include "simulator/memory/windows.h"

namespace warplab::sim::debug {
namespace {

// A stretch of a track: one turn of a loop, or a fold of several.
struct Turn {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::uint64_t count = 1;
  bool has_fault = false;
};

struct LoopRun {
  TurnCounter::Run run;
  std::vector<Turn> turns;
};

// Goes back over folded events, and tells which of them is the last to write something.
class LastWrites {
 public:
  LastWrites(const Track& track, const Tape& tape, const Event& fold)
      : track_(track), tape_(tape), fold_(fold) {}

  bool includes(const Event& event) {
    if (event.kind == Event::Kind::Fold || event.rows == 0) return false;
    const Instruction& instruction =
        tape_.launch.executable.code[event.is_landing() ? event.landed_pc : event.pc];
    bool is_last = false;
    if (!event.is_landing() && tape_.meanings[event.pc].assigns && event.depth == fold_.depth) {
      for (const Register& result : instruction.result_list()) {
        is_last |= claim(registers_[result.index], event.lanes);
      }
    }
    if (instruction.action != Action::Store && instruction.action != Action::Atomic) return is_last;
    for (const int lane : lanes_of(event.lanes)) {
      const Address address = track_.row(event, 0)[lane];
      if (in_window(address, kLocalWindow) || instruction.memory.space == Space::Local) {
        is_last |= frame_offset_of(address) <= fold_.stack_offset &&
                   claim(memory_[address], lane_bit(lane));
      } else if (in_window(address, kSharedWindow) || instruction.memory.space == Space::Shared ||
                 tape_.snapshots.holds(address)) {
        is_last |= claim(memory_[address], kAllLanes);
      }
    }
    return is_last;
  }

 private:
  static bool claim(LaneMask& written, LaneMask lanes) {
    const bool is_new = (lanes & ~written) != 0;
    written |= lanes;
    return is_new;
  }

  const Track& track_;
  const Tape& tape_;
  const Event fold_;
  std::unordered_map<std::uint32_t, LaneMask> registers_;
  std::unordered_map<Address, LaneMask> memory_;
};

class Folder {
 public:
  Folder(Track& track, const Tape& tape, std::uint64_t kept_turns)
      : track_(track), tape_(tape), kept_turns_(kept_turns), is_dropped_(track.events.size()) {}

  void run() {
    TurnCounter counter(tape_.loops);
    for (std::size_t at = 0; at < track_.events.size(); ++at) {
      const Event& event = track_.events[at];
      if (event.kind == Event::Kind::Remnant || event.is_landing()) continue;
      const bool is_fold = event.kind == Event::Kind::Fold;
      const std::size_t unchanged = is_fold ? counter.skip(event.pc, event.depth, event.turns)
                                            : counter.move_to(event.pc, event.depth);
      if (unchanged < open_.size() || unchanged < counter.runs().size())
        follow(counter.runs(), unchanged, at);
      if (is_fold) open_.back().turns.back().count = event.turns;
      if (event.kind != Event::Kind::Fault) continue;
      for (LoopRun& each : open_) each.turns.back().has_fault = true;
    }
    follow({}, 0, track_.events.size());
    remove_dropped();
  }

 private:
  // Ends the turns and the runs that are over at the event `at`, and starts those that begin there.
  void follow(const std::vector<TurnCounter::Run>& runs, std::size_t unchanged, std::size_t at) {
    while (open_.size() > unchanged) {
      const std::size_t level = open_.size() - 1;
      LoopRun& last = open_.back();
      last.turns.back().end = at;
      if (level == unchanged && level < runs.size() && runs[level].loop == last.run.loop &&
          runs[level].depth == last.run.depth) {
        last.turns.push_back({at});
        break;
      }
      fold_middle_of(last);
      open_.pop_back();
    }
    while (open_.size() < runs.size()) open_.push_back({runs[open_.size()], {{at}}});
  }

  void fold_middle_of(const LoopRun& loop) {
    std::uint64_t all = 0;
    for (const Turn& turn : loop.turns) all += turn.count;
    Turn middle{.count = 0};
    std::uint64_t before = 0;
    for (const Turn& turn : loop.turns) {
      const bool is_middle = before + turn.count > kept_turns_ && before + kept_turns_ < all;
      before += turn.count;
      if (is_middle && !turn.has_fault) {
        middle = {middle.count == 0 ? turn.begin : middle.begin, turn.end,
                  middle.count + turn.count};
      } else {
        fold(std::exchange(middle, {.count = 0}));
      }
    }
  }

  // The next turn starts with the same instruction as these do, so their first event can go.
  void fold(const Turn& turns) {
    if (turns.count < 2) return;
    Event& marker = track_.events[turns.begin];
    marker.kind = Event::Kind::Fold;
    marker.turns = turns.count;
    marker.rows = 0;
    LastWrites last_writes(track_, tape_, marker);
    for (std::size_t at = turns.end - 1; at > turns.begin; --at) {
      Event& event = track_.events[at];
      is_dropped_[at] = is_dropped_[at] || !last_writes.includes(event);
      event.kind = Event::Kind::Remnant;
    }
  }

  void remove_dropped() {
    std::size_t events = 0;
    std::size_t rows = 0;
    for (std::size_t at = 0; at < track_.events.size(); ++at) {
      if (is_dropped_[at]) continue;
      Event& event = track_.events[events++] = track_.events[at];
      const std::size_t from = std::exchange(event.first_row, rows);
      for (std::size_t row = 0; row < event.rows; ++row)
        track_.rows[rows++] = track_.rows[from + row];
    }
    track_.events.resize(events);
    track_.rows.resize(rows);
  }

  Track& track_;
  const Tape& tape_;
  const std::uint64_t kept_turns_;
  std::vector<bool> is_dropped_;
  std::vector<LoopRun> open_;
};

}  // namespace

void fold_loops(Track& track, const Tape& tape, std::uint64_t kept_turns) {
  Folder(track, tape, kept_turns).run();
}

}  // namespace warplab::sim::debug
