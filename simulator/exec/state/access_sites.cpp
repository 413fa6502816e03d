#include "simulator/exec/state/access_sites.h"

#include <algorithm>
#include <utility>

namespace warplab::sim {
namespace {

ByteRange& range_for(Footprint& footprint, Action action) {
  if (action == Action::Load) return footprint.read;
  return action == Action::Store ? footprint.written : footprint.updated;
}

void extend(ByteRange& range, const ByteRange& more) {
  if (more.empty()) return;
  if (more.site < range.site) range = {range.begin, range.end, more.where, more.site};
  range.begin = std::min(range.begin, more.begin);
  range.end = std::max(range.end, more.end);
}

}  // namespace

void AccessSites::point_at(const Instruction& instruction, const Region& region) {
  retire(instruction.memory.site);
  site(instruction).region = region;
}

std::pair<std::uint32_t, bool> AccessSites::number_of(Allocation& allocation) {
  const auto [entry, is_new] = numbers_.try_emplace(&allocation, arrays_.size());
  if (is_new)
    arrays_.push_back({.allocation = &allocation, .footprint = {allocation.whole().base}});
  return {entry->second, is_new};
}

// Adds what a site has touched to its array's footprint.
void AccessSites::retire(std::uint32_t site_number) {
  const Site site = std::exchange(sites_[site_number], {});
  if (site.region.array == nullptr || site.lowest > site.highest) return;
  const Instruction& instruction = executable_.code[executable_.site_pcs[site_number]];
  ByteRange& range = range_for(arrays_[site.region.number].footprint, instruction.action);
  const std::uint64_t start = site.region.array->offset_in_whole();
  extend(range, {start + site.lowest, start + site.highest + 1, executable_.lines[instruction.line],
                 site_number});
}

void AccessSites::forget_regions() {
  for (std::uint32_t site = 0; site < sites_.size(); ++site) retire(site);
}

void AccessSites::join(AccessSites& later) {
  later.forget_regions();
  for (const Array& theirs : later.arrays_) {
    Footprint& own = arrays_[number_of(*theirs.allocation).first].footprint;
    for (const auto range : {&Footprint::read, &Footprint::written, &Footprint::updated})
      extend(own.*range, theirs.footprint.*range);
  }
}

std::vector<Footprint> AccessSites::footprints() {
  forget_regions();
  std::vector<Footprint> footprints;
  for (const Array& array : arrays_) {
    const MemoryKind kind = array.allocation->kind;
    if (kind != MemoryKind::Parameter && kind != MemoryKind::Heap) {
      footprints.push_back(array.footprint);
    }
  }
  return footprints;
}

}  // namespace warplab::sim
