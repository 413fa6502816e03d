#include "simulator/checkers/races/releases.h"

#include <algorithm>

namespace warplab::sim {

bool Release::covers(AccessRecord access) const {
  const Epoch made = access.epoch();
  if (made < block_barrier) return true;
  if (is_delivery || access.kind() == AccessClass::Delivery)
    return is_delivery && access.kind() == AccessClass::Delivery && made + 1 == epoch;
  if (access.thread() == thread) return made < epoch;
  const bool is_companion = has_lane(companions, static_cast<int>(access.thread() % kWarpSize));
  return access.thread() / kWarpSize == thread / kWarpSize &&
         (made < (is_companion ? epoch : warp_synced) ||
          (heard && made < (*heard)[access.thread() % kWarpSize]));
}

Knowledge Releases::add(const Release& release, Knowledge known) {
  nodes_.push_back({std::max(release.epoch, nodes_[known].latest),
                    {known, kNoKnowledge},
                    static_cast<std::uint32_t>(releases_.size())});
  releases_.push_back(release);
  return nodes_.size() - 1;
}

Knowledge Releases::join(Knowledge one, Knowledge other) {
  const auto [older, newer] = std::minmax(one, other);
  if (plainly_includes(newer, older)) return newer;
  const auto [entry, is_new] =
      joins_.try_emplace(std::uint64_t{newer} << 32 | older, nodes_.size());
  if (is_new) nodes_.push_back({std::max(nodes_[one].latest, nodes_[other].latest), {one, other}});
  return entry->second;
}

// Looks only a few joins back. That is enough for a loop that polls to add no nodes.
bool Releases::plainly_includes(Knowledge whole, Knowledge part) const {
  constexpr int kLookBack = 4;
  if (part == kNoKnowledge) return true;
  for (int back = 0; back < kLookBack; ++back, whole = nodes_[whole].parents[0]) {
    if (whole == part || nodes_[whole].parents[1] == part) return true;
  }
  return false;
}

// Searches from the latest release backwards, and only as far as the time of the access.
bool Releases::covers(Knowledge known, AccessRecord access, std::uint64_t block) {
  if (nodes_[known].latest <= access.epoch()) return false;
  if (known != root_) {
    root_ = known;
    ++searches_;
    frontier_ = {};
    found_ = decltype(found_)();
    enqueue(known);
  }
  const auto is_covering = [&](std::uint32_t release) { return releases_[release].covers(access); };
  if (std::ranges::any_of(found_[block], is_covering)) return true;
  while (!frontier_.empty() && frontier_.top().first > access.epoch()) {
    const Node node = nodes_[frontier_.top().second];
    frontier_.pop();
    for (const Knowledge parent : node.parents) enqueue(parent);
    if (node.release == kNoRelease) continue;
    found_[releases_[node.release].block].push_back(node.release);
    if (releases_[node.release].block == block && is_covering(node.release)) return true;
  }
  return false;
}

void Releases::enqueue(Knowledge node) {
  if (node == kNoKnowledge || nodes_[node].last_search == searches_) return;
  nodes_[node].last_search = searches_;
  frontier_.emplace(nodes_[node].latest, node);
}

}  // namespace warplab::sim
