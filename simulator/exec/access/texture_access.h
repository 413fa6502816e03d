// Reads textures, and finds the texels of surfaces.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

void fetch_texels(const Step& step);
void locate_texels(const Step& step);
void measure_texture(const Step& step);

}  // namespace warplab::sim
