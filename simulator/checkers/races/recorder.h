// Enters accesses in an array's shadow, and finds the earlier ones that they race with.
#pragma once

#include <utility>

#include "simulator/checkers/races/ordering.h"
#include "simulator/checkers/races/shadow.h"

namespace warplab::sim {

// How a read of global memory may miss an earlier write, as by a stale copy in a cache.
//
// PTX wants a fence between reading a flag and reading the data behind it. NVIDIA's own examples
// do without one where nothing has loaded the data before, so it is asked for only otherwise.
struct Reading {
  bool read_only = false;  // no barrier or fence refreshes that cache
  Epoch since = 0;         // when this instruction first loaded from the array; 0 if it is uncached
  bool collects = false;   // an atomic that stands for a load: an exchange, or an update by 0
};

constexpr bool may_conflict(AccessClass a, AccessClass b) {
  if (!is_write(a) && !is_write(b)) return false;
  const auto either_is = [&](AccessClass kind) { return a == kind || b == kind; };
  return either_is(AccessClass::Write) || either_is(AccessClass::Read) ||
         either_is(AccessClass::BlockStrongWrite) || either_is(AccessClass::Delivery);
}

// Enters the accesses of one warp instruction in a shadow, checking each against those before it.
class Recorder {
 public:
  // Records older than `oldest` count as none.
  Recorder(const Executable& executable, Ordering& ordering, const Warp& warp, Shadow& shadow,
           AccessRecord oldest, Reading reading = {})
      : executable_(executable),
        ordering_(ordering),
        warp_(warp),
        clock_(ordering.clock_of(*warp.block)),
        shadow_(shadow),
        oldest_(oldest),
        reading_(reading) {}

  template <class Offsets, class OnRace>
  void enter(AccessRecord first, LaneMask lanes, const Offsets& offsets, std::uint32_t size,
             OnRace on_race, bool is_of_one_thread = false) {
    const std::uint32_t cells = size >> shadow_.shift();
    for (const int lane : lanes_of(lanes)) {
      const AccessRecord record = first.for_lane(is_of_one_thread ? 0 : lane);
      const std::uint32_t start = offsets[lane] >> shadow_.shift();
      shadow_.open(start, record.epoch(), oldest_);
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

  // For a copy that has landed. It was checked when it started.
  void stamp(AccessRecord first, const WarpAccess& access, bool is_of_one_thread) {
    for (const int lane : lanes_of(access.lanes)) {
      const std::uint32_t start = access.offsets[lane] >> shadow_.shift();
      shadow_.open(start, first.epoch(), oldest_);
      for (std::uint32_t cell = start; cell < start + (access.size >> shadow_.shift()); ++cell) {
        const AccessRecord record = first.for_lane(is_of_one_thread ? 0 : lane);
        is_write(first.kind()) && !is_strong(first.kind()) ? replace_all(cell, record)
                                                           : share(cell, record);
      }
    }
  }

 private:
  bool is_own(AccessRecord earlier, AccessRecord record) const {
    return earlier.thread() == record.thread() && earlier.epoch() >= clock_.resumed &&
           earlier.kind() != AccessClass::Delivery;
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
      return access.kind() == AccessClass::Read || access.kind() == AccessClass::Write ||
             access.kind() == AccessClass::Delivery;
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
    const Signal& read = clock_.last_read;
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
  const BlockClock& clock_;
  Shadow& shadow_;
  const AccessRecord oldest_;
  const Reading reading_;
};

}  // namespace warplab::sim
