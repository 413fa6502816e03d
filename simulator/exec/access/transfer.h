// Carries out loads, stores and atomics.
#pragma once

namespace warplab::sim {

struct Step;
struct WarpAccess;

void access_memory(const Step& step);

// Tells the observers of an access that the caller will make itself.
void announce_access(const Step& step, WarpAccess& access);

}  // namespace warplab::sim
