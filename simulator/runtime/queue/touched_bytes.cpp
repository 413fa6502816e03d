#include "simulator/runtime/queue/touched_bytes.h"

#include <bit>

namespace warplab::sim::runtime {
namespace {

// Appends the runs of ones in `bits`, whose lowest stands for byte `offset`.
bool append_runs(ByteSet& set, std::uint64_t offset, std::uint64_t bits) {
  while (bits != 0) {
    const int start = std::countr_zero(bits);
    const int end = start + std::countr_one(bits >> start);
    if (!set.append(offset + start, offset + end)) return false;
    bits = end == 64 ? 0 : bits >> end << end;
  }
  return true;
}

}  // namespace

void TouchedBytes::add(const WarpAccess& access) {
  if (access.array == nullptr) return;
  const MemoryKind kind = access.array->kind;
  if (kind == MemoryKind::Parameter || kind == MemoryKind::Heap) return;
  if (host_visible_only_ && kind != MemoryKind::Managed && kind != MemoryKind::Pinned) return;

  Bitmap& bitmap = bitmaps_[{access.array->whole().base, access.kind}];
  const std::uint64_t ones = (std::uint64_t{1} << access.size) - 1;
  for (const int lane : lanes_of(access.lanes)) {
    const std::uint64_t offset = access.array->offset_in_whole() + access.offsets[lane];
    if (offset / kPageBytes >= bitmap.size()) bitmap.resize(offset / kPageBytes + 1);
    std::unique_ptr<Page>& page = bitmap[offset / kPageBytes];
    if (!page) page = std::make_unique<Page>();
    (*page)[offset % kPageBytes / 64] |= ones << offset % 64;  // aligned, so within one word
  }
}

std::unique_ptr<Observer> TouchedBytes::fork(const Launch&) {
  return std::make_unique<TouchedBytes>(host_visible_only_);
}

void TouchedBytes::join(Observer& forked) {
  for (auto& [key, theirs] : static_cast<TouchedBytes&>(forked).bitmaps_) {
    Bitmap& ours = bitmaps_[key];
    if (ours.size() < theirs.size()) ours.resize(theirs.size());
    for (std::size_t index = 0; index < theirs.size(); ++index) {
      if (!ours[index]) std::swap(ours[index], theirs[index]);
      if (!theirs[index]) continue;
      for (std::size_t word = 0; word < ours[index]->size(); ++word)
        (*ours[index])[word] |= (*theirs[index])[word];
    }
  }
}

ByteSet TouchedBytes::bytes(Address array, AccessKind kind) const {
  ByteSet set;
  const auto bitmap = bitmaps_.find({array, kind});
  if (bitmap == bitmaps_.end()) return set;
  for (std::size_t index = 0; index < bitmap->second.size(); ++index) {
    const Page* page = bitmap->second[index].get();
    for (std::size_t word = 0; page != nullptr && word < page->size(); ++word) {
      if (!append_runs(set, index * kPageBytes + word * 64, (*page)[word])) return set;
    }
  }
  return set;
}

}  // namespace warplab::sim::runtime
