#include "common/judge/data/write_log.h"

#include <algorithm>
#include <array>

namespace warplab::judge {

namespace {

// Cuts a range of bytes where elements begin. A byte of padding is a piece with no element.
void for_each_piece(const Layout& layout, std::size_t offset, std::size_t size, const auto& visit) {
  for (const std::size_t end = offset + size; offset < end;) {
    const std::optional<Index> flat = layout.element_at(offset);
    const std::size_t next =
        flat ? std::min(end, layout.offset_of(*flat) + layout.element_bytes) : offset + 1;
    visit(flat, offset, next - offset);
    offset = next;
  }
}

}  // namespace

void WriteLog::record(std::size_t offset, std::size_t size, const Writer& writer) {
  entries_.resize(layout_.shape.size());
  for_each_piece(layout_, offset, size, [&](auto flat, std::size_t start, std::size_t bytes) {
    if (flat) {
      entries_[*flat] = {writer, entries_[*flat].bytes + bytes};
    } else if (!stray_) {
      stray_ = {start, writer};
    }
  });
}

std::vector<WriteLog::Write> WriteLog::writes_within(std::size_t offset, std::size_t size) const {
  std::vector<Write> writes;
  if (entries_.empty()) return writes;
  for_each_piece(layout_, offset, size, [&](auto flat, std::size_t start, std::size_t bytes) {
    if (const Writer* writer = flat ? last_writer(*flat) : nullptr) {
      writes.push_back({start - offset, bytes, *writer});
    }
  });
  return writes;
}

void WriteLog::erase(std::size_t offset, std::size_t size) {
  if (entries_.empty()) return;
  for_each_piece(layout_, offset, size, [&](auto flat, std::size_t, std::size_t) {
    if (flat) entries_[*flat] = {};
  });
}

void WriteLog::clear() {
  entries_.clear();
  stray_.reset();
}

const Writer* WriteLog::last_writer(Index flat) const {
  return times_written(flat) > 0 ? &entries_[flat].last : nullptr;
}

Index WriteLog::times_written(Index flat) const {
  if (entries_.empty()) return 0;
  return (entries_[flat].bytes + layout_.element_bytes - 1) / layout_.element_bytes;
}

Index WriteLog::elements_written() const {
  return std::ranges::count_if(entries_, [](const Entry& entry) { return entry.bytes > 0; });
}

Index WriteLog::writing_threads() const {
  std::vector<std::array<std::uint32_t, 6>> threads;
  for (const Entry& entry : entries_) {
    const auto& [block, thread] = entry.last.thread;
    if (entry.bytes > 0)
      threads.push_back({block.z, block.y, block.x, thread.z, thread.y, thread.x});
  }
  std::sort(threads.begin(), threads.end());
  return std::unique(threads.begin(), threads.end()) - threads.begin();
}

}  // namespace warplab::judge
