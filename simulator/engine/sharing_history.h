// What earlier launches of a kernel have shown, so that small or tangled ones are not watched
// again.
#pragma once

#include <optional>

namespace warplab::sim {

struct SharingHistory {
  std::optional<double> steps_per_block;
  bool has_failed = false;
};

}  // namespace warplab::sim
