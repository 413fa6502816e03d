// The driver's calls that describe a tensor to the copy engine.
#include "simulator/device/tensor_map.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

void encode_tiled(State& state) {
  const auto given = state.call.payload_as<protocol::TiledTensor>();
  checks::check_tensor(state, given);
  TensorMap map{
      .address = given.address,
      .axes = static_cast<std::uint8_t>(given.axes),
      .element = static_cast<TensorElement>(given.element),
      .swizzle_bytes = static_cast<std::uint8_t>(given.swizzle == 0 ? 0 : 16 << given.swizzle),
      .fills_with_nan = static_cast<std::uint8_t>(given.fill)};
  for (std::size_t axis = 0; axis < given.axes; ++axis) {
    map.extents[axis] = given.extents[axis];
    map.strides[axis] = axis == 0 ? size_of(map.element) : given.strides[axis];
    map.box[axis] = given.box[axis];
    map.steps[axis] = axis == 0 ? 1 : given.steps[axis];  // the engine ignores the first
  }
  reply_with_bytes(state, std::as_bytes(std::span(&map, 1)));
}

void replace_address(State& state) {
  auto map = state.call.payload_as<TensorMap>();
  if (map.signature != TensorMap::kSignature) {
    throw checks::invalid_call(state, kInvalidValue, "is given a map that was never encoded",
                               "Call cuTensorMapEncodeTiled on it first.");
  }
  map.address = state.call.argument(0);
  checks::check_tensor_address(state, map.address);
  reply_with_bytes(state, std::as_bytes(std::span(&map, 1)));
}

constexpr Handler kTensorMapHandlers[] = {
    {"cuTensorMapEncodeTiled", encode_tiled},
    {"cuTensorMapReplaceAddress", replace_address},
};

}  // namespace

std::span<const Handler> tensor_map_handlers() { return kTensorMapHandlers; }

}  // namespace warplab::sim::runtime
