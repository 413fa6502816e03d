#include "simulator/checkers/races.h"

#include <cstring>
#include <utility>

#include "simulator/exec/lane_math.h"
#include "simulator/exec/launch.h"

namespace warplab::sim {
namespace {

constexpr bool may_conflict(AccessClass a, AccessClass b) {
  if (!is_write(a) && !is_write(b)) return false;
  const auto either_is = [&](AccessClass kind) { return a == kind || b == kind; };
  return either_is(AccessClass::Write) || either_is(AccessClass::Read) ||
         either_is(AccessClass::BlockStrongWrite);
}

// Enters the accesses of one warp instruction in a shadow, checking each against those before it.
class Recorder {
 public:
  // Records older than `oldest` count as none.
  Recorder(Launch& launch, const Warp& warp, Shadow& shadow, AccessRecord oldest,
           Reading reading = {})
      : executable_(launch.executable),
        ordering_(launch.ordering),
        warp_(warp),
        shadow_(shadow),
        oldest_(oldest),
        reading_(reading) {}

  template <class Offsets, class OnRace>
  void enter(AccessRecord first, LaneMask lanes, const Offsets& offsets, std::uint32_t size,
             OnRace on_race) {
    const std::uint32_t cells = size >> shadow_.shift();
    for (const int lane : lanes_of(lanes)) {
      const AccessRecord record = first.for_lane(lane);
      const std::uint32_t start = offsets[lane] >> shadow_.shift();
      for (std::uint32_t cell = start; cell < start + cells; ++cell) {
        for (int plane = 0; plane < shadow_.planes(); ++plane) {
          const AccessRecord earlier = shadow_.plane(plane)[cell];
          if (earlier >= oldest_ && races(earlier, record, cell))
            on_race(earlier, lane, cell - start);
        }
        first.kind() == AccessClass::Write ? replace_all(cell, record) : share(cell, record);
      }
    }
  }

 private:
  bool is_own(AccessRecord earlier, AccessRecord record) const {
    return earlier.thread() == record.thread() && earlier.epoch() >= warp_.block->order.resumed;
  }

  bool is_before(AccessRecord earlier, AccessRecord record) const {
    return is_own(earlier, record) || ordering_.is_before(earlier, record, warp_);
  }

  bool races(AccessRecord earlier, AccessRecord record, std::uint32_t cell) const {
    if (!may_conflict(earlier.kind(), record.kind())) {
      return reading_.collects && is_handed_over(earlier) && !is_before(earlier, record);
    }
    if (reading_.read_only) return true;
    const bool may_be_stale = reading_.since != 0 && reading_.since <= earlier.epoch();
    if (is_own(earlier, record) || ordering_.is_before(earlier, record, warp_, may_be_stale)) {
      return false;
    }
    if (is_strong(earlier.kind()) && has_been_seen(earlier, record, cell)) return false;
    const auto is_plain = [](AccessRecord access) {
      return access.kind() == AccessClass::Read || access.kind() == AccessClass::Write;
    };
    return is_plain(earlier) || is_plain(record) || !ordering_.is_from(*warp_.block, earlier);
  }

  // Whether this is another block's contribution, after which it gave the signal that this block
  // has read. Atomics may meet each other, but a total that is handed over needs its fence.
  bool is_handed_over(AccessRecord earlier) const {
    const Instruction& update = executable_.code[executable_.site_pcs[earlier.site()]];
    if (update.action != Action::Atomic || update.uses_result()) return false;
    if (ordering_.is_from(*warp_.block, earlier)) return false;
    const Signal sent = ordering_.last_signal_of(ordering_.block_at(earlier.epoch()));
    const Signal& read = warp_.block->order.last_read;
    return sent.instruction != &update && read.instruction != nullptr &&
           !read.instruction->memory.collects && sent.array == read.array;
  }

  // Strong accesses to one cell have an order. So the last block to draw a ticket comes after the
  // others' draws with no fence, and may reset the counter.
  bool has_been_seen(AccessRecord earlier, AccessRecord record, std::uint32_t cell) const {
    for (int plane = 0; plane < shadow_.planes(); ++plane) {
      const AccessRecord sight = shadow_.plane(plane)[cell];
      if (sight.epoch() < earlier.epoch() || !is_strong(sight.kind())) continue;
      const bool is_used = executable_.code[executable_.site_pcs[sight.site()]].uses_result();
      if (is_used && is_before(sight, record)) return true;
    }
    return false;
  }

  void replace_all(std::uint32_t cell, AccessRecord record) {
    shadow_.plane(0)[cell] = record;
    for (int plane = 1; plane < shadow_.planes(); ++plane) {
      AccessRecord& other = shadow_.plane(plane)[cell];
      if (other >= oldest_) other = {};
    }
  }

  // Keeps two accesses of a class that are not in order: a later writer races with one at least.
  void share(std::uint32_t cell, AccessRecord record) {
    AccessRecord* blank = nullptr;
    bool has_peer = false;
    for (int plane = 0; plane < shadow_.planes(); ++plane) {
      AccessRecord& old = shadow_.plane(plane)[cell];
      if (old < oldest_) {
        if (blank == nullptr) blank = &old;
      } else if (old.kind() == record.kind()) {
        if (std::exchange(has_peer, true) || is_before(old, record)) {
          old = record;
          return;
        }
      } else if (old.kind() == AccessClass::Write && old.epoch() == record.epoch() &&
                 old.thread() == record.thread()) {
        return;  // whatever races with this access races with that write
      }
    }
    if (blank == nullptr) {
      if (shadow_.planes() < Shadow::kPlanes) shadow_.add_plane();
      blank = &shadow_.plane(shadow_.planes() - 1)[cell];
    }
    *blank = record;
  }

  const Executable& executable_;
  Ordering& ordering_;
  const Warp& warp_;
  Shadow& shadow_;
  const AccessRecord oldest_;
  const Reading reading_;
};

// The commonest case: each lane has the next cell, and no other thread has touched it.
bool enter_private_cells(Shadow& shadow, std::uint32_t start, AccessRecord first,
                         AccessRecord oldest, AccessRecord oldest_own) {
  // Records are under 2^63, and AVX2 compares only signed numbers.
  const auto is_since = [](AccessRecord record, AccessRecord since) {
    return static_cast<std::int64_t>(record.bits) >= static_cast<std::int64_t>(since.bits);
  };
  constexpr std::uint64_t kThread = (1 << AccessRecord::kClassShift) - 1;
  constexpr std::uint64_t kThreadAndClass = (1 << AccessRecord::kSiteShift) - 1;
  const std::uint64_t must_match = first.kind() == AccessClass::Write ? kThread : kThreadAndClass;

  AccessRecord* cells = shadow.plane(0) + start;
  std::uint64_t obstacles = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const std::uint64_t differences = (cells[lane].bits ^ first.for_lane(lane).bits) & must_match;
    const std::uint64_t foreign = is_since(cells[lane], oldest_own) ? differences : 1;
    obstacles |= is_since(cells[lane], oldest) ? foreign : 0;
  }
  for (int plane = 1; plane < shadow.planes(); ++plane) {
    const AccessRecord* others = shadow.plane(plane) + start;
    for (int lane = 0; lane < kWarpSize; ++lane)
      obstacles |= is_since(others[lane], oldest) ? 1 : 0;
  }
  if (obstacles != 0) return false;
  for (int lane = 0; lane < kWarpSize; ++lane) cells[lane] = first.for_lane(lane);
  return true;
}

const auto kEnterPrivateCells = vectorised<enter_private_cells>();

void check(const Step& step, const WarpAccess& access, Shadow& shadow, AccessRecord record,
           AccessRecord oldest, Reading reading = {}) {
  shadow.prepare(access.size, access.lowest, access.highest);
  if (access.contiguous && access.size == shadow.cell_bytes() &&
      kEnterPrivateCells(shadow, access.lowest >> shadow.shift(), record, oldest,
                         AccessRecord::first_of(step.warp.block->order.resumed))) {
    return;
  }
  Recorder(step.launch, step.warp, shadow, oldest, reading)
      .enter(record, access.lanes, access.offsets, access.size,
             [&](AccessRecord earlier, int lane, std::uint32_t cell) {
               step.launch.races.findings().add(step, access,
                                                {earlier, lane, cell * shadow.cell_bytes()});
             });
}

}  // namespace

bool RaceChecker::on_access(const Step& step, const WarpAccess& access, AccessRecord record) {
  if (access.space == Space::Shared) {
    on_shared_access(step, access, record);
  } else if (Shadow* shadow = access.space == Space::Global ? shadow_of(access) : nullptr) {
    check(step, access, *shadow, record, AccessRecord::first_of(launch_.ordering.start()),
          reading_of(step, access));
  } else {
    return false;
  }
  return true;
}

void RaceChecker::on_shared_access(const Step& step, const WarpAccess& access,
                                   AccessRecord record) {
  Block& block = *step.warp.block;
  SharedHistory& history = block.shared_history;
  const SharedHistory::Parts parts = history.parts_of(access);
  if (is_write(record.kind())) {
    if ((parts & history.read) != 0) flush_log(block, history);
    history.written |= parts;
  } else if (history.logged == history.log.size()) {
    if (history.logged >= SharedHistory::kMostLogged) flush_log(block, history);
    history.log.resize(std::min(2 * history.log.size() + 1, SharedHistory::kMostLogged));
  }
  check(step, access, history.shadow, record, AccessRecord::first_of(block.order.barrier));
}

// Nothing had written where these reads were, so they have no races yet.
void RaceChecker::flush_log(const Block& block, SharedHistory& history) {
  for (const SharedHistory::LoggedRead& read : std::span(history.log).first(history.logged)) {
    const auto [lowest, highest] = std::ranges::minmax(read.offsets);
    history.shadow.prepare(read.size, lowest, highest);
    Recorder(launch_, block.warps[read.record.thread() / kWarpSize], history.shadow,
             AccessRecord::first_of(block.order.barrier))
        .enter(read.record, read.lanes, read.offsets, read.size, [](auto...) {});
  }
  history.logged = 0;
  history.read = 0;
}

Reading RaceChecker::reading_of(const Step& step, const WarpAccess& access) {
  const MemoryDetails& memory = access.instruction->memory;
  if (memory.collects) {
    const Register operand = step.instruction.sources[1];
    return {.collects =
                memory.overwrites || (!operand.in_frame() && step.frame.value(operand, 0) == 0)};
  }
  if (access.kind != AccessKind::Load || memory.skips_cache || memory.peeks) return {};
  if (memory.site >= first_loads_.size()) first_loads_.resize(memory.site + 1);
  FirstLoad& first = first_loads_[memory.site];
  if (first.array != access.array) first = {access.array, launch_.ordering.now()};
  return {memory.read_only, first.epoch};
}

Shadow* RaceChecker::shadow_of(const WarpAccess& access) {
  if (access.array_number >= watches_.size()) watches_.resize(access.array_number + 1);
  Watch& watch = watches_[access.array_number];
  Allocation& array = launch_.addresses.array(access.array_number);
  if (watch == Watch::Undecided) watch = may_be_written(array) ? Watch::Watched : Watch::Ignored;
  if (access.kind != AccessKind::Load) watch = Watch::Watched;
  if (watch == Watch::Ignored) return nullptr;
  if (!array.shadow) array.shadow = std::make_shared<Shadow>(array.size);
  return array.shadow.get();
}

bool RaceChecker::may_be_written(const Allocation& array) const {
  const Executable& executable = launch_.executable;
  if (executable.writes_anywhere || array.kind == MemoryKind::Variable) return true;
  return std::ranges::any_of(executable.written_arguments, [&](std::uint32_t offset) {
    Address address = 0;
    if (offset + sizeof address > launch_.arguments.size()) return false;
    std::memcpy(&address, &launch_.arguments[offset], sizeof address);
    return launch_.memory.nearest(address) == &array;
  });
}

}  // namespace warplab::sim
