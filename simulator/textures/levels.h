// Which levels of a mipmap a fetch reads.
#pragma once

#include "simulator/textures/texture.h"

namespace warplab::sim {

struct LevelChoice {
  int level = 0;
  int next_weight = 0;  // of the level after it, out of Taps::kWhole
};

LevelChoice choose_levels(const Texture& texture, const Fetch& fetch);

}  // namespace warplab::sim
