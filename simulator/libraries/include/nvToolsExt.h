// NVTX's old header, which CUDA 13 has dropped. The newer one has the same functions.
#pragma once

#include <nvtx3/nvToolsExt.h>
