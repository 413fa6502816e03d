#include "simulator/checkers/races/undo_log.h"

#include <algorithm>

#include "simulator/exec/state/step.h"

namespace warplab::sim {
namespace {

constexpr std::uint32_t kUndoPageBytes = UndoLog::kPageBytes;

bool is_blank(std::span<const ByteState> states) {
  static constexpr std::array<ByteState, kUndoPageBytes> kBlank{};
  return std::equal(states.begin(), states.end(), kBlank.begin());
}

}  // namespace

std::span<std::byte> UndoLog::Page::live_bytes() const {
  return array->bytes.subspan(offset,
                              std::min<std::uint64_t>(kUndoPageBytes, array->size - offset));
}

std::span<ByteState> UndoLog::Page::live_states() const {
  return array->states.subspan(offset, live_bytes().size());
}

void UndoLog::Page::save() {
  bytes.assign(live_bytes().begin(), live_bytes().end());
  states.assign(live_states().begin(), live_states().end());
}

void UndoLog::on_access(const StepView& step, const WarpAccess& access) {
  if (access.space != Space::Global) return;
  auto known = std::ranges::find(arrays_, access.array, &Array::array);
  if (known == arrays_.end()) {
    known = arrays_.insert(
        known, {access.array, std::vector<bool>(access.array->size / kUndoPageBytes + 1)});
  }
  if (access.lowest / kUndoPageBytes == access.highest / kUndoPageBytes) {
    return keep(access, step.launch, known->is_saved, access.lowest / kUndoPageBytes);
  }
  for (const std::uint32_t offset : access.offsets) {
    keep(access, step.launch, known->is_saved, offset / kUndoPageBytes);
  }
}

void UndoLog::keep(const WarpAccess& access, const Launch& launch, std::vector<bool>& is_saved,
                   std::uint32_t page) {
  if (is_saved[page]) return;
  is_saved[page] = true;
  keep(launch.sites.allocation(access.array_number), page);
}

void UndoLog::keep(Allocation& array, std::uint32_t page) {
  Page& kept = pages_.emplace_back(Page{&array, std::uint64_t{page} * kUndoPageBytes});
  if (array.kind != MemoryKind::Device || !is_blank(kept.live_states())) kept.save();
}

UndoLog UndoLog::present_state() const {
  UndoLog now;
  for (const Page& page : pages_) now.pages_.emplace_back(Page{page.array, page.offset}).save();
  return now;
}

void UndoLog::restore() const {
  for (const Page& page : pages_) {
    std::ranges::fill(page.live_states(), kNeverWritten);
    std::ranges::fill(page.live_bytes(), std::byte{0});
    std::ranges::copy(page.bytes, page.live_bytes().begin());
    std::ranges::copy(page.states, page.live_states().begin());
  }
}

bool UndoLog::matches_memory() const {
  return std::ranges::all_of(pages_, [](const Page& page) {
    return std::ranges::equal(page.bytes, page.live_bytes()) &&
           (page.array->hides_host_writes || std::ranges::equal(page.states, page.live_states()));
  });
}

}  // namespace warplab::sim
