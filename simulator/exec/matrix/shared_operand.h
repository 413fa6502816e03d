// Reads a wgmma's operand from shared memory, as its descriptor lays it out.
#pragma once

#include "simulator/exec/matrix/product_taints.h"

namespace warplab::sim {

// Fills `values` with this warp's rows of A, or with all of B. The reads are added to `work`.
void read_shared_operand(const Step& step, const Product& product, MatrixRole role,
                         std::uint64_t descriptor, std::vector<std::uint32_t>& values,
                         ProductTaints& taints, AsyncWork& work);

}  // namespace warplab::sim
