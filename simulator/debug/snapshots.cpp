#include "simulator/debug/snapshots.h"

#include <algorithm>

namespace warplab::sim::debug {
namespace {

constexpr std::uint64_t kMostPages = 260;  // of one array: enough for 128 x 128 floats and a margin
constexpr std::size_t kMostArrays = 32;

void keep_page(Snapshots::Pages& pages, const Allocation& array, std::uint64_t offset) {
  const std::uint64_t start = offset - offset % Snapshots::kPageBytes;
  if (pages.size() == kMostPages || pages.contains(start)) return;
  const std::uint64_t size = std::min(Snapshots::kPageBytes, array.size - start);
  const auto bytes = array.bytes.subspan(start, size);
  const auto states = array.states.subspan(start, size);
  Snapshots::Page& page = pages[start];
  page = {{bytes.begin(), bytes.end()}, {states.begin(), states.end()}};
  if (!array.hides_host_writes) return;
  for (std::uint64_t at = 0; at < size; ++at) {
    const std::uint64_t word = at - at % sizeof kUnsetWord;
    if (!is_unset(bytes.subspan(word, std::min(sizeof kUnsetWord, size - word)), start + word))
      page.states[at] = kWritten;
  }
}

}  // namespace

void Snapshots::note_if_small(const Allocation& array) {
  if (array.size > kMostPages * kPageBytes || arrays_.size() == kMostArrays) return;
  const auto [entry, is_new] = arrays_.try_emplace(array.base);
  for (std::uint64_t at = 0; is_new && at < array.size; at += kPageBytes) {
    keep_page(entry->second, array, at);
  }
}

void Snapshots::note(const WarpAccess& access) {
  const Allocation& array = access.array->whole();
  if (array.size <= kMostPages * kPageBytes) return note_if_small(array);
  if (arrays_.size() == kMostArrays && !arrays_.contains(array.base)) return;
  Pages& pages = arrays_[array.base];
  for (const int lane : lanes_of(pages.size() < kMostPages ? access.lanes : 0)) {
    keep_page(pages, array, access.array->offset_in_whole() + access.offsets[lane]);
  }
}

bool Snapshots::holds(Address address) const {
  auto after = arrays_.upper_bound(address);
  if (after == arrays_.begin()) return false;
  const auto& [base, pages] = *--after;
  const std::uint64_t offset = address - base;
  return pages.contains(offset - offset % kPageBytes);
}

}  // namespace warplab::sim::debug
