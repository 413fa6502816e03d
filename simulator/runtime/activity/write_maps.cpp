#include "simulator/runtime/activity/write_maps.h"

#include <algorithm>

#include "simulator/exec/state/step.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kArraysWatched = 8;
constexpr std::int64_t kElementsWatched = 4096;

}  // namespace

WriteMaps::Watched* WriteMaps::watch(const WarpAccess& access) {
  const Allocation& array = *access.array;
  auto found = std::ranges::find(watched_, array.base, &Watched::base);
  if (found == watched_.end()) {
    if (watched_.size() == kArraysWatched) return nullptr;
    found = watched_.insert(found, {.base = array.base, .provenance = array.provenance});
  }
  if (!found->is_of_this_launch) {
    found->is_of_this_launch = true;
    found->element_bytes = access.size;
    found->whole_size = static_cast<std::int64_t>(array.size / access.size);
    found->elements.assign(std::min(found->whole_size, kElementsWatched), {});
  }
  return &*found;
}

void WriteMaps::on_access(const StepView& step, const WarpAccess& access) {
  if (access.array == nullptr) return;
  Watched* const watched = watch(access);
  if (watched == nullptr) return;
  const std::size_t bytes = watched->element_bytes;
  std::optional<int> line;
  for (const int lane : lanes_of(access.lanes)) {
    // A write counts for each element whose first byte it covers.
    const std::size_t begin = access.offsets[lane];
    const std::size_t end = std::min(begin + access.size, watched->elements.size() * bytes);
    for (std::size_t index = (begin + bytes - 1) / bytes; index * bytes < end; ++index) {
      if (!line) line = step.where().line;
      Element& element = watched->elements[index];
      element = {element.times + 1, *line, access.warp->thread(lane), step.thread(lane)};
    }
  }
}

void WriteMaps::on_launch_end(const Launch&, const LaunchResult&) {
  for (Watched& watched : watched_) watched.is_of_this_launch = false;
}

std::vector<ArrayMap> WriteMaps::maps() const {
  std::vector<ArrayMap> maps;
  for (const Watched& watched : watched_) {
    const std::string name = watched.provenance().name;
    ArrayMap map{.name = name.empty() ? text("array", maps.size() + 1) : name,
                 .shape = {std::ssize(watched.elements)},
                 .whole_size = watched.whole_size,
                 .states = std::string(watched.elements.size(), 'u')};
    for (const auto& [times, line, rank, thread] : watched.elements) {
      times > 0 ? map.add_writer(times, line, rank, thread) : map.add_no_writer();
    }
    maps.push_back(std::move(map));
  }
  return maps;
}

}  // namespace warplab::sim::runtime
