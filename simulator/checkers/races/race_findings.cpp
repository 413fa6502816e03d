#include "simulator/checkers/races/race_findings.h"

#include <cstring>

#include "simulator/checkers/findings/array_names.h"
#include "simulator/checkers/races/race_advice.h"
#include "simulator/exec/state/step.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

// Does the store leave memory as the earlier one did?
bool stores_same_value(const StepView& step, const WarpAccess& access, const Collision& collision,
                       const RaceSide& earlier, Epoch now) {
  const std::uint32_t offset = access.offsets[collision.lane];
  const auto bytes_of = [&](int lane) {
    return access.payload != nullptr ? access.payload->bytes[lane] : step.stored_bytes(lane);
  };
  const auto own = bytes_of(collision.lane);
  const auto rival = static_cast<int>(earlier.thread % kWarpSize);
  const bool is_same_store = earlier.instruction == &step.instruction &&
                             collision.earlier.epoch() == now &&
                             earlier.thread == step.warp.thread(rival) && rival < collision.lane &&
                             has_lane(access.lanes, rival) && access.offsets[rival] == offset;
  if (is_same_store) return own == bytes_of(rival);
  return std::memcmp(own.data(), cells_of(step.warp, access).bytes + offset, access.size) == 0;
}

// nvcc loads three neighbours as a vector of four, and the fourth may be another thread's.
bool meet_in_unused_elements(const RaceSide& reader, const RaceSide& writer, std::uint32_t offset) {
  const MemoryDetails& load = reader.instruction->memory;
  if (!reader.is(Action::Load)) return false;
  const std::uint32_t element = load.size / load.elements;
  const std::uint32_t overlap =
      std::clamp<std::uint32_t>(writer.instruction->memory.size, element, load.size);
  const std::uint32_t start = offset % load.size / overlap * overlap;
  const std::uint32_t met = ((1U << overlap / element) - 1) << start / element;
  return (met & ~load.unused_elements) == 0;
}

// Libraries such as CUB keep a warp in step in ways of their own, within one call. But their user
// must put a barrier between two calls that share memory.
bool is_library_matter(const Launch& launch, const RaceSide& earlier, const RaceSide& later) {
  if (earlier.instruction->memory.is_part || later.instruction->memory.is_part) return false;
  if (!earlier.instruction->in_library || !later.instruction->in_library) return false;
  return launch.kernel.from_library ||
         (earlier.instruction->line == later.instruction->line && earlier.block == later.block &&
          earlier.thread / kWarpSize == later.thread / kWarpSize);
}

RaceSample::Side sample_of(const Launch& launch, const RaceSide& side) {
  std::string kind = side.is(Action::Store) ? "store" : "atomic";
  if (side.is(Action::Load)) kind = "load";
  return {kind, launch.thread_at(side.block, side.thread), launch.location_of(*side.instruction)};
}

std::string label_for(const Launch& launch, const RaceSide& side, bool with_block) {
  std::string_view deed = side.is(Action::Store) ? "written" : "updated";
  if (side.is(Action::Load)) deed = "read";
  const ThreadPosition position = launch.thread_at(side.block, side.thread);
  return with_block ? text(deed, " by ", position) : text(deed, " by thread ", position.thread);
}

void describe_race(const Launch& launch, const WarpAccess& access, std::uint32_t offset,
                   const RaceSide& main, const RaceSide& other, Finding& finding) {
  const ArrayDescription array = describe(launch, access.space, access.array_number);
  const bool across_blocks = main.block != other.block;
  finding.where = launch.location_of(*main.instruction);
  finding.thread = launch.thread_at(main.block, main.thread);
  finding.array = array.name;
  finding.index = (offset - array.offset) / main.instruction->memory.unit();
  finding.message = text(name_of(access.space), ' ', noun_for(*main.instruction), " races with ",
                         other.is(Action::Atomic) ? "an " : "a ", noun_for(*other.instruction));
  finding.label = label_for(launch, main, across_blocks);
  finding.related = {
      {launch.location_of(*other.instruction), label_for(launch, other, across_blocks)}};
  finding.explanation =
      text("Both touch ", array.element(*finding.index, main.instruction->memory.unit()),
           across_blocks ? ", from different blocks" : ", with no barrier between them",
           ". Either may come first, so the result can change from run to run.");
}

void soften_to_same_value(const WarpAccess& access, Finding& finding) {
  finding.severity = Severity::Warning;
  finding.message =
      text("several threads write the same value to one place in ", name_of(access.space));
  finding.explanation = "The order of the writes does not matter while the values are equal.";
  finding.advice = "If this is not a flag that any thread may set, let one thread write it.";
}

}  // namespace

void RaceFindings::add(const StepView& step, const WarpAccess& access, const Collision& collision) {
  const Executable& executable = launch_.executable;
  const RaceSide earlier{&executable.code[executable.site_pcs[collision.earlier.site()]],
                         ordering_.block_at(collision.earlier.epoch()), collision.earlier.thread(),
                         collision.earlier.epoch()};
  const RaceSide later{&step.instruction, step.warp.block->index, step.warp.thread(collision.lane),
                       ordering_.now()};
  if (is_library_matter(launch_, earlier, later)) return;

  const RaceSide& main = earlier.is(Action::Load) ? earlier : later;
  const RaceSide& other = earlier.is(Action::Load) ? later : earlier;
  if (meet_in_unused_elements(main, other, access.offsets[collision.lane] + collision.byte)) return;
  const std::uint32_t main_pc = launch_.pc_of(*main.instruction);
  const std::uint32_t other_pc = launch_.pc_of(*other.instruction);
  const bool is_harmless = earlier.is(Action::Store) && later.is(Action::Store) &&
                           stores_same_value(step, access, collision, earlier, later.epoch);
  SitePair& pair = pairs_[{main_pc, other_pc}];
  if (!main.instruction->surely_used) {
    pair.speculative_readers[main.thread / kWarpSize] |=
        lane_bit(static_cast<int>(main.thread % kWarpSize));
  } else if (!is_harmless) {
    pair.is_certain = true;
  }

  bool is_new = false;
  const LaunchFindings::Key key{Kind::Race, main_pc,
                                2 * std::uint64_t{other_pc} + (is_harmless ? 1 : 0)};
  LaunchFindings::Entry& entry = findings_.add(key, [&](Finding& finding) {
    is_new = true;
    describe_race(launch_, access, access.offsets[collision.lane] + collision.byte, main, other,
                  finding);
    if (is_harmless) {
      soften_to_same_value(access, finding);
    } else {
      advise_on_race(ordering_, step, earlier, later, finding);
    }
    finding.race = {sample_of(launch_, earlier), sample_of(launch_, later)};
    if (const std::uint32_t pc = step.warp.block->last_barrier_pc; pc != kNoInstruction) {
      finding.race->barrier_before = launch_.location_of(pc);
    }
  });
  entry.may_be_harmless =
      (is_new || entry.may_be_harmless) &&
      replay_.add(*main.instruction, *other.instruction, access, collision.lane);
  if (!is_new) return;
  entry.stands = [this, &pair, is_harmless, site = main.instruction->memory.site] {
    return is_harmless ? !pair.is_certain
                       : pair.is_certain ||
                             launch_.load_uses.is_used_by_any(site, pair.speculative_readers);
  };
}

}  // namespace warplab::sim
