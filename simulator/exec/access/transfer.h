// Carries out loads, stores and atomics.
#pragma once

namespace warplab::sim {

struct Step;

void access_memory(const Step& step);

}  // namespace warplab::sim
