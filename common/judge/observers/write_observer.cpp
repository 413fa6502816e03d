#include "common/judge/observers/write_observer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "simulator/exec/state/step.h"

namespace warplab::judge {

// Each takes many times its size to follow.
constexpr Index kMostScratchCells = 1 << 21;
constexpr std::size_t kMostScratchArrays = 8;

MappedTraffic WriteObserver::take_mapped_traffic() { return std::exchange(mapped_, {}); }

void WriteObserver::on_access(const sim::StepView& step, const sim::WarpAccess& access) {
  if (access.array == nullptr) return;
  const sim::MemoryKind kind = access.array->kind;
  if (kind == sim::MemoryKind::Managed || kind == sim::MemoryKind::Pinned) {
    const std::uint64_t bytes = std::uint64_t{access.size} * std::popcount(access.lanes);
    if (access.kind != sim::AccessKind::Load) mapped_.bytes_written += bytes;
    if (access.kind != sim::AccessKind::Store) mapped_.bytes_read += bytes;
  }
  if (access.kind == sim::AccessKind::Load) return;
  WriteLog* const log = log_for_writing(*access.array, access.size);
  if (log == nullptr) return;

  const sim::SourceLocation* line = line_of(step.instruction, step.launch);
  for (const int lane : sim::lanes_of(access.lanes)) {
    const Writer writer{line, step.thread(lane), access.warp->thread(lane),
                        step.launch.config.number};
    log->record(access.offsets[lane], access.size, writer);
  }
}

void WriteObserver::on_overwrite(const sim::Overwrite& row) {
  if (row.to == nullptr) return;
  const WriteLog* const from = log_of(row.from);
  const auto writes = from != nullptr ? from->writes_within(row.from_offset, row.size)
                                      : std::vector<WriteLog::Write>{};
  WriteLog* const to = writes.empty() ? log_of(row.to) : log_for_writing(*row.to, writes[0].size);
  if (to == nullptr) return;
  to->erase(row.to_offset, row.size);
  for (const auto& [offset, size, writer] : writes)
    to->record(row.to_offset + offset, size, writer);
}

WriteLog* WriteObserver::log_of(const sim::Allocation* array) {
  if (const auto watched = logs_.find(array); watched != logs_.end()) return watched->second;
  const auto scratch = scratch_.find(array);
  return scratch != scratch_.end() ? &scratch->second : nullptr;
}

// Scratch memory has no declared elements, so the first write to it decides their size.
WriteLog* WriteObserver::log_for_writing(const sim::Allocation& array, std::size_t write_bytes) {
  if (WriteLog* const known = log_of(&array)) return known;
  const std::size_t cell_bytes = std::min(write_bytes, sizeof(float));
  const auto cells = static_cast<Index>(array.size / cell_bytes + 1);
  if (logs_.empty() || cells > kMostScratchCells) return nullptr;
  std::erase_if(scratch_, [](const auto& entry) { return entry.first->freed; });
  if (scratch_.size() == kMostScratchArrays) return nullptr;
  const Layout layout{.shape = cells, .element_bytes = cell_bytes, .pitch = cells * cell_bytes};
  return &scratch_.emplace(&array, layout).first->second;
}

// A library's instruction is blamed on the line that launched it, which may differ next time.
void WriteObserver::on_launch_end(const sim::Launch&, const sim::LaunchResult&) {
  lines_of_launch_.clear();
}

const sim::SourceLocation* WriteObserver::line_of(const sim::Instruction& instruction,
                                                  const sim::Launch& launch) {
  const sim::SourceLocation*& line = lines_of_launch_[&instruction];
  if (line == nullptr) line = &*lines_.insert(launch.location_of(instruction)).first;
  return line;
}

}  // namespace warplab::judge
