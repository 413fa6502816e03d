// What one block did, line by line and under the source's names. docs/judge-protocol.md has its
// JSON.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "simulator/report/finding.h"

namespace warplab::sim::debug {

// The number of a string in `Texts`. That of the empty string is 0.
using Text = int;

// What stands in the place of a value.
inline constexpr const char* kUnsetValue = "unset";
inline constexpr const char* kOutOfBounds = "out of bounds";

// A recording says the same things many times, so it keeps each once.
class Texts {
 public:
  Text add(const std::string& words) {
    const auto [entry, is_new] = numbers_.try_emplace(words, all_.size());
    if (is_new) all_.push_back(words);
    return entry->second;
  }

  // A row has an entry for each lane, with ';' between them, or one entry if the lanes agree.
  template <class Entry>
  Text add_row(LaneMask lanes, const Entry& entry_of) {
    const std::string first = entry_of(first_lane(lanes));
    std::string row;
    bool agree = true;
    for (int lane = 0; lane <= last_lane(lanes); ++lane) {
      if (lane > 0) row += ';';
      if (!has_lane(lanes, lane)) continue;
      const std::string entry = entry_of(lane);
      agree = agree && entry == first;
      row += entry;
    }
    return add(agree ? first : row);
  }

  std::string entry(Text row, int lane) const {
    const std::string& whole = all_[row];
    if (whole.find(';') == std::string::npos) return whole;
    std::size_t start = 0;
    for (; lane > 0; --lane) start = whole.find(';', start) + 1;
    return whole.substr(start, whole.find(';', start) - start);
  }

  const std::string& operator[](Text number) const { return all_[number]; }
  const std::vector<std::string>& all() const { return all_; }

 private:
  std::vector<std::string> all_{""};
  std::unordered_map<std::string, Text> numbers_{{"", 0}};
};

// A variable, an array, or an allocation of global memory.
struct Object {
  std::string name;
  std::string space;  // "register", "local", "shared", "global", "constant" or "result"
  std::vector<std::string> pointers;  // through which it was reached
  std::int64_t scalars = 0;
  std::int64_t columns = 0;  // scalars in a row, if it has rows
  std::int64_t scalars_per_element = 1;
  SourceLocation declared;
  int last_line = 0;  // of its scope
};

// One scalar of an object. Each thread has its own of a register's or a local one.
struct Cell {
  int object = 0;
  std::int64_t index = -1;  // among the object's scalars; -1 outside it
  Text name = 0;
  Text first_value = 0;  // as the block found it; empty if that is not known
  Text last_writer = 0;  // of global memory, in the whole run
};

// One call of a function of the user's own. The kernel is the first.
struct Call {
  Text function = 0;
  int caller = -1;
  int place = 0;
};

enum class StepKind : std::uint8_t { Line, Barrier, Fold, Fault };

// Some lanes of a warp run one line.
struct LineStep {
  StepKind kind = StepKind::Line;
  int warp = 0;
  LaneMask lanes = 0;
  int place = 0;
  int call = 0;
  Text turns = 0;  // "LINE:TURN" for each loop that it is in, the outermost first
  std::uint64_t folded_turns = 0;
};

enum class EffectKind : std::uint8_t {
  Read,
  Write,
  Test,   // a condition that decides a branch
  Aside,  // only other effects mention it: a pointer's value, or what a lane offers to a shuffle
};

// One thing that a step does. Every `Text` but the last two is a row.
struct Effect {
  EffectKind kind = EffectKind::Read;
  int step = 0;
  LaneMask lanes = 0;
  LaneMask bad_lanes = 0;  // out of bounds, or with a value that nothing has set
  int call = 0;            // that the variable belongs to
  Text names = 0;          // as the line spells it: "row[2]"
  Text values = 0;
  Text cells = 0;
  Text origins = 0;  // of a read: who wrote the value
  Text formula = 0;  // of a write or a test: "{0} + {1} * {2}"
  Text uses = 0;     // the effects that fill its gaps

  bool operator==(const Effect&) const = default;
};

struct Recording {
  int launch = 1;
  std::string kernel;
  Dim3 grid;
  Dim3 block_shape;
  Dim3 block;
  bool is_cut_short = false;  // it grew too long, even with its loops folded

  Texts texts;
  std::vector<SourceLocation> places;
  std::vector<Object> objects;
  std::vector<Cell> cells;
  std::vector<Call> calls;
  std::vector<LineStep> steps;  // in the order in which they ran
  std::vector<Effect> effects;  // likewise
};

}  // namespace warplab::sim::debug
