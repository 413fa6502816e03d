// CUDA arrays, textures and surfaces.
#include "simulator/runtime/client/call.h"
