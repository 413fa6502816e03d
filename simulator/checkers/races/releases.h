// What fences have published, and who has passed it on to whom.
//
// A thread's knowledge is a node in a graph. A node holds one release, or joins two older nodes.
// So passing on all that a thread knows costs one node, however many blocks it has heard from.
#pragma once

#include <memory>
#include <queue>
#include <unordered_map>
#include <vector>

#include "simulator/checkers/races/access_record.h"
#include "simulator/device/lanes.h"

namespace warplab::sim {

// The accesses of its own block that came before one thread's fence.
struct Release {
  Epoch epoch = 0;  // of the fence; 0 for none
  Epoch block_barrier = 0;
  Epoch warp_synced = 0;
  std::shared_ptr<const PerLane<Epoch>> heard;  // from each lane, by a __syncwarp of some
  std::uint64_t block = 0;
  std::uint16_t thread = 0;
  LaneMask companions = 0;   // lanes of its warp that released at the same moment
  bool is_delivery = false;  // it stands for the copies that landed just before, and for no thread

  bool covers(AccessRecord access) const;
};

using Knowledge = std::uint32_t;
constexpr Knowledge kNoKnowledge = 0;

class Releases {
 public:
  // All of `known`, and `release` too.
  Knowledge add(const Release& release, Knowledge known);
  Knowledge join(Knowledge one, Knowledge other);

  // Has a release among `known` published this access, which `block` made?
  bool covers(Knowledge known, AccessRecord access, std::uint64_t block);

 private:
  static constexpr std::uint32_t kNoRelease = UINT32_MAX;

  struct Node {
    Epoch latest = 0;  // of the releases that it leads to
    std::array<Knowledge, 2> parents{};
    std::uint32_t release = kNoRelease;
    std::uint32_t last_search = 0;
  };

  bool plainly_includes(Knowledge whole, Knowledge part) const;
  void enqueue(Knowledge node);

  std::vector<Node> nodes_{1};
  std::vector<Release> releases_;
  std::unordered_map<std::uint64_t, Knowledge> joins_;

  // The latest search, which goes on if the next question is about the same knowledge.
  Knowledge root_ = kNoKnowledge;
  std::uint32_t searches_ = 0;
  std::priority_queue<std::pair<Epoch, Knowledge>> frontier_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> found_;  // releases, by block
};

}  // namespace warplab::sim
