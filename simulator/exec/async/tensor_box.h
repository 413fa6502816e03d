// The box that a tensor copy moves, as pieces of 16 bytes.
#pragma once

#include <vector>

#include "simulator/device/tensor_map.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

// A piece may hang over the tensor's edge, or lie wholly outside.
struct BoxPiece {
  Address in_tensor = 0;
  Address in_shared = 0;
  std::uint32_t bytes_inside = 0;
};

// Moves a piece to another in its 128-byte row, so that the pieces of a column use all the banks.
constexpr Address swizzled(Address address, std::uint32_t swizzle_bytes,
                           std::uint32_t first_row = 0) {
  return swizzle_bytes == 0 ? address
                            : address ^ (address / 128 - first_row) % (swizzle_bytes / 16) * 16;
}

// These end the kernel where a card would.
TensorMap read_tensor_map(const Step& step, int lane, Address address);
std::vector<BoxPiece> pieces_of_box(const Step& step, int lane, const TensorMap& map,
                                    Address shared);

// What a load gives for each 8 bytes outside the tensor.
std::uint64_t filling_of(const TensorMap& map);

AtomicOperation reduction_for(const Step& step, const TensorMap& map);

}  // namespace warplab::sim
