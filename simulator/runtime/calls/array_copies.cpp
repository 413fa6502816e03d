// Copies to, from and between CUDA arrays. Once a place in an array is an address, each is
// ordinary.
#include "simulator/runtime/calls/textures.h"
#include "simulator/runtime/checks/textures.h"

namespace warplab::sim::runtime {
namespace {

using protocol::ArrayPlace;
using protocol::ArraySides;

const CudaArray* array_of_side(State& state, const ArrayPlace& place) {
  return place.is_array != 0 ? &checks::cuda_array_at(state, place.array) : nullptr;
}

protocol::CopySide side_in_array(State& state, const CudaArray& array, ArrayPlace place,
                                 const protocol::Extent& extent, std::uint64_t shape) {
  if (shape == ArraySides::kVolume) place.x = volume_of({place.x, array.texel_bytes()});
  checks::check_within_array(state, array, place, extent, shape);
  const Image& image = array.levels.front();
  return {image.start + place.z * image.slice_bytes + place.y * image.row_bytes + place.x,
          shape == ArraySides::kRun ? extent.width : image.row_bytes, image.slice_bytes};
}

// The bytes in the unit that cudaMemcpy3D counts its width in.
std::uint64_t unit_of_volume(State& state, const CudaArray* to, const CudaArray* from) {
  if (to == nullptr) return from != nullptr ? from->texel_bytes() : 1;
  if (from == nullptr || from->texel_bytes() == to->texel_bytes()) return to->texel_bytes();
  throw checks::invalid_call(state, kInvalidValue, "is given arrays whose texels differ in size",
                             "Copy between arrays of one format.");
}

}  // namespace

void copy_with_arrays(State& state) {
  auto copy = state.call.request.as<protocol::Copy>();
  const auto sides = state.call.payload_as<ArraySides>();
  if (volume_of(copy.extent) == 0) return serve_as(state, "cudaMemcpy", copy);
  checks::check_array_direction(state, sides, copy.kind);
  const CudaArray* to = array_of_side(state, sides.to);
  const CudaArray* from = array_of_side(state, sides.from);
  if (sides.shape == ArraySides::kVolume) {
    copy.extent.width = volume_of({copy.extent.width, unit_of_volume(state, to, from)});
  }
  if (to != nullptr) copy.to = side_in_array(state, *to, sides.to, copy.extent, sides.shape);
  if (from != nullptr)
    copy.from = side_in_array(state, *from, sides.from, copy.extent, sides.shape);
  serve_as(state, "cudaMemcpy", copy);
}

}  // namespace warplab::sim::runtime
