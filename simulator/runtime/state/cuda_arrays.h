// The CUDA arrays that a program has made.
#pragma once

namespace warplab::sim::runtime {

struct CudaArrays {};

}  // namespace warplab::sim::runtime
