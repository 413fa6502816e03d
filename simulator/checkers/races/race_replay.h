// Finds out by experiment whether a read's race with a write can change a kernel's result.
//
// The kernel runs twice more. First every racing read gets the value from before the write, and
// then the value from after it. A read whose value may be dropped gets nonsense the second time.
// If memory ends up the same all three times, as in a breadth-first search, the race is harmless.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "simulator/decode/executable.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Whether the kernel has a load that could be put to this test, and can be run twice.
bool can_replay(const Executable& executable);

void soften_to_harmless(Finding& race);

class RaceReplay : public Observer, public LoadOverride {
 public:
  enum class Reads { Early, Late };

  // Notes a race at one lane of the access that is happening. False if it cannot be tested.
  bool add(const Instruction& read, const Instruction& write, const WarpAccess& access, int lane);

  // The early run comes first, since it learns what is written.
  void start(Reads reads) { reads_ = reads; }
  Accesses accesses() const override { return Accesses::Writes; }
  void on_access(const StepView& step, const WarpAccess& access) override;
  void after_load(const Step& step, const WarpAccess& access) override;

  // False if some place had more than one new value, or no old one.
  bool is_conclusive() const { return is_conclusive_; }

 private:
  struct Place {
    const Allocation* array = nullptr;
    std::uint64_t block = 0;  // for shared memory
    std::uint32_t offset = 0;

    auto operator<=>(const Place&) const = default;
  };

  struct Write {
    std::uint64_t block = 0;
    std::uint16_t thread = 0;
    std::uint64_t old_value = 0;
    std::uint64_t new_value = 0;
    bool had_value = false;
  };

  static Place place_of(const WarpAccess& access, int lane);

  std::set<const Instruction*> instructions_;
  std::map<Place, std::optional<Write>> first_writes_;
  Reads reads_ = Reads::Early;
  bool is_conclusive_ = true;
};

}  // namespace warplab::sim
