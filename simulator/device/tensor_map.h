// What cuTensorMapEncodeTiled puts in a CUtensorMap. A card's own layout is not published.
#pragma once

#include <array>
#include <cstdint>

namespace warplab::sim {

// In the order of CUtensorMapDataType.
enum class TensorElement : std::uint8_t {
  U8,
  U16,
  U32,
  S32,
  U64,
  S64,
  F16,
  F32,
  F64,
  BF16,
  FlushedF32,
  TF32,
  FlushedTF32
};

constexpr std::uint32_t size_of(TensorElement element) {
  constexpr std::array<std::uint32_t, 13> kBytes{1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
  return kBytes.at(static_cast<std::size_t>(element));
}

// Axis 0 is the one whose elements lie side by side.
struct TensorMap {
  static constexpr int kMostAxes = 5;
  static constexpr std::uint32_t kSignature = 0x70614d54;

  std::uint64_t address = 0;
  std::array<std::uint64_t, kMostAxes> extents{};  // in elements
  std::array<std::uint64_t, kMostAxes> strides{};  // in bytes
  std::array<std::uint16_t, kMostAxes> box{};
  std::array<std::uint8_t, kMostAxes> steps{};  // from one element of the box to the next
  std::uint8_t axes = 0;
  TensorElement element = TensorElement::U8;
  std::uint8_t swizzle_bytes = 0;  // 0, 32, 64 or 128
  std::uint8_t fills_with_nan = 0;
  std::uint32_t signature = kSignature;  // tells a map from bytes that are none
};
static_assert(sizeof(TensorMap) <= 128);

}  // namespace warplab::sim
