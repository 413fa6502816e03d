#include "simulator/exec/state/access_sites.h"

#include <algorithm>
#include <utility>

#include "simulator/device/lane_math.h"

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

// A block that is 16 threads wide puts two of its rows in each warp.
LanePattern::Shape shape_of(const LanePattern& pattern) {
  using Shape = LanePattern::Shape;
  const auto has_runs = [&](int length, std::uint32_t stride) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const std::uint32_t along = pattern.distances[lane] - pattern.distances[lane - lane % length];
      if (along != lane % length * stride) return false;
    }
    return pattern.lanes == kAllLanes;
  };
  if (has_runs(kWarpSize, 0)) return Shape::OnePlace;
  if (has_runs(kWarpSize, pattern.size)) return Shape::Row;
  if (has_runs(kWarpSize / 2, 0)) return Shape::TwoPlaces;
  return has_runs(kWarpSize / 2, pattern.size) ? Shape::TwoRows : Shape::Scattered;
}

}  // namespace

const LanePattern* AccessSites::pattern_of(const WarpAccess& access) {
  constexpr std::uint32_t kMostNewPatterns = 64;
  std::uint32_t& new_patterns = site(*access.instruction).new_patterns;
  if (new_patterns == kMostNewPatterns || access.highest - access.lowest > INT32_MAX / 2)
    return nullptr;

  const std::uint32_t first = access.offsets[first_lane(access.lanes)];
  LanePattern pattern{.lanes = access.lanes,
                      .size = access.size,
                      .lowest = static_cast<std::int32_t>(access.lowest - first),
                      .highest = static_cast<std::int32_t>(access.highest - first)};
  std::uint32_t sum = 0;
  for (std::uint32_t lane = 0; lane < kWarpSize; ++lane) {
    pattern.distances[lane] = static_cast<std::int32_t>(access.offsets[lane] - first);
    sum += pattern.distances[lane] * (lane * lane + 1);
  }
  const std::uint64_t hash = mix(mix(sum, access.lanes), access.size);
  for (auto [known, end] = patterns_.equal_range(hash); known != end; ++known) {
    const LanePattern& other = known->second;
    if (other.lanes == pattern.lanes && other.size == pattern.size &&
        other.distances == pattern.distances)
      return &other;
  }
  ++new_patterns;
  pattern.shape = shape_of(pattern);
  return &patterns_.emplace(hash, pattern)->second;
}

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
  Site& site = sites_[site_number];
  const Region region = std::exchange(site.region, {});
  const std::uint32_t lowest = std::exchange(site.lowest, UINT32_MAX),
                      highest = std::exchange(site.highest, 0);
  site.latest.pattern = nullptr;
  if (region.array == nullptr || lowest > highest) return;
  const Instruction& instruction = executable_.code[executable_.site_pcs[site_number]];
  ByteRange& range = range_for(arrays_[region.number].footprint, instruction.action);
  const std::uint64_t start = region.array->offset_in_whole();
  extend(range,
         {start + lowest, start + highest + 1, executable_.lines[instruction.line], site_number});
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
