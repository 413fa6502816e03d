#include "simulator/runtime/queue/pending_work.h"

#include <algorithm>

#include "simulator/memory/memory.h"

namespace warplab::sim::runtime {
namespace {

using protocol::PageChange;
using protocol::PageMode;

// Older work is forgotten past these limits, which keeps each call's cost bounded.
constexpr std::size_t kMaxUsesOfArray = 128;
constexpr std::size_t kMaxRunsKept = 1 << 20;

bool may_collide(AccessKind a, AccessKind b) { return a == AccessKind::Store || a != b; }

void append_merged(std::vector<PageChange>& guards, std::vector<PageChange> ranges) {
  std::ranges::sort(ranges, {}, &PageChange::address);
  for (const PageChange& range : ranges) {
    PageChange* last = guards.empty() ? nullptr : &guards.back();
    if (last != nullptr && last->mode == range.mode &&
        range.address <= last->address + last->length) {
      last->length = std::max(last->length, range.address + range.length - last->address);
    } else {
      guards.push_back(range);
    }
  }
}

}  // namespace

std::optional<Conflict> PendingWork::add(const Allocation& allocation, Use use) {
  if (use.bytes.run_count() == 0) return std::nullopt;
  Array& array = arrays_[allocation.base];
  array.base = allocation.base;
  if (allocation.kind == MemoryKind::Managed || allocation.kind == MemoryKind::Pinned) {
    // Registered memory shares its first and last pages with whatever else the host keeps there.
    const Address end = allocation.base + allocation.size;
    array.guard_begin = page_end(allocation.base);
    array.guard_end = in_device_range(allocation.base) ? page_end(end) : page_start(end);
    changed_.insert(array.base);
  }

  std::optional<Conflict> conflict;
  drop_finished(array);
  std::erase_if(array.uses, [&](const Use& earlier) {
    if (streams_.precedes(earlier.ticket, use.ticket.stream)) {
      return earlier.kind == use.kind && earlier.bytes == use.bytes;  // the new one stands for both
    }
    if (!conflict && may_collide(earlier.kind, use.kind)) {
      if (const auto offset = earlier.bytes.first_shared_with(use.bytes))
        conflict = {earlier, *offset};
    }
    return false;
  });
  if (array.uses.size() == kMaxUsesOfArray) array.uses.erase(array.uses.begin());
  runs_kept_ += use.bytes.run_count();
  array.uses.push_back(std::move(use));
  return conflict;
}

std::optional<Conflict> PendingWork::host_conflict(const Allocation& allocation,
                                                   const ByteSet& bytes, bool writes) const {
  const auto array = arrays_.find(allocation.base);
  if (array == arrays_.end()) return std::nullopt;
  const std::vector<Use>& uses = array->second.uses;
  for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
    if (streams_.finished(use->ticket) || (!writes && use->kind == AccessKind::Load)) continue;
    if (const auto offset = use->bytes.first_shared_with(bytes)) return Conflict{*use, *offset};
  }
  return std::nullopt;
}

void PendingWork::protect_pages() {
  const bool has_waited = std::exchange(waits_seen_, streams_.waits()) != streams_.waits();
  if ((has_waited && streams_.all_finished()) || runs_kept_ > kMaxRunsKept) {
    for (auto& entry : arrays_) lift_guards(entry.second);
    arrays_.clear();
    changed_.clear();
    runs_kept_ = 0;
  }
  if (has_waited) changed_.insert(guarded_.begin(), guarded_.end());
  for (const Address base : std::exchange(changed_, {})) update_guards(arrays_.at(base));
}

PageMode PendingWork::mode_at(const Allocation& allocation, Address address) const {
  PageMode mode = PageMode::ReadWrite;
  if (const auto array = arrays_.find(allocation.base); array != arrays_.end()) {
    for (const PageChange& guard : array->second.guards) {
      if (address - guard.address < guard.length) mode = guard.mode;
    }
  }
  return mode;
}

void PendingWork::open(const Allocation& allocation) {
  if (!guarded_.contains(allocation.base)) return;
  lift_guards(arrays_.at(allocation.base));
  changed_.insert(allocation.base);
}

void PendingWork::open(const Allocation& allocation, Address begin, Address end) {
  link_.change_pages({page_start(begin), page_end(end) - page_start(begin), PageMode::ReadWrite});
  if (guarded_.contains(allocation.base)) arrays_.at(allocation.base).has_holes = true;
}

void PendingWork::forget(const Allocation& allocation) {
  open(allocation);
  changed_.erase(allocation.base);
  arrays_.erase(allocation.base);
}

void PendingWork::drop_finished(Array& array) const {
  std::erase_if(array.uses, [&](const Use& use) { return streams_.finished(use.ticket); });
}

void PendingWork::update_guards(Array& array) {
  drop_finished(array);
  std::vector<PageChange> read, written;
  for (const Use& use : array.uses) {
    const Address begin = std::max(array.guard_begin, page_start(array.base + use.bytes.first()));
    const Address end = std::min(array.guard_end, page_end(array.base + use.bytes.past_last()));
    if (begin >= end) continue;
    if (use.kind == AccessKind::Load) {
      read.push_back({begin, end - begin, PageMode::ReadOnly});
    } else {
      written.push_back({begin, end - begin, PageMode::NoAccess});
    }
  }
  std::vector<PageChange> guards;  // later ones override earlier ones
  append_merged(guards, std::move(read));
  append_merged(guards, std::move(written));
  if (guards == array.guards && !array.has_holes) return;

  lift_guards(array);
  for (const PageChange& guard : guards) link_.change_pages(guard);
  if (!guards.empty()) guarded_.insert(array.base);
  array.guards = std::move(guards);
}

void PendingWork::lift_guards(Array& array) {
  for (const PageChange& guard : std::exchange(array.guards, {})) {
    link_.change_pages({guard.address, guard.length, PageMode::ReadWrite});
  }
  array.has_holes = false;
  guarded_.erase(array.base);
}

}  // namespace warplab::sim::runtime
