// PTX's scalar types.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

namespace warplab::sim {

enum class TypeFamily : std::uint8_t {
  Pred,
  Bits,
  Unsigned,
  Signed,
  Float,
  HalfPair,
  Bfloat,
  BfloatPair
};

// A type's value holds its family and its size, so that lane loops get both without a branch.
// It must fit in five bits: see ops/modifiers.h.
constexpr std::uint8_t type_code(TypeFamily family, unsigned size) {
  return static_cast<int>(family) << 2 | std::countr_zero(size);
}

enum class Type : std::uint8_t {
  Pred = type_code(TypeFamily::Pred, 1),
  B8 = type_code(TypeFamily::Bits, 1),
  B16 = type_code(TypeFamily::Bits, 2),
  B32 = type_code(TypeFamily::Bits, 4),
  B64 = type_code(TypeFamily::Bits, 8),
  U8 = type_code(TypeFamily::Unsigned, 1),
  U16 = type_code(TypeFamily::Unsigned, 2),
  U32 = type_code(TypeFamily::Unsigned, 4),
  U64 = type_code(TypeFamily::Unsigned, 8),
  S8 = type_code(TypeFamily::Signed, 1),
  S16 = type_code(TypeFamily::Signed, 2),
  S32 = type_code(TypeFamily::Signed, 4),
  S64 = type_code(TypeFamily::Signed, 8),
  F16 = type_code(TypeFamily::Float, 2),
  F32 = type_code(TypeFamily::Float, 4),
  F64 = type_code(TypeFamily::Float, 8),
  F16x2 = type_code(TypeFamily::HalfPair, 4),
  BF16 = type_code(TypeFamily::Bfloat, 2),
  BF16x2 = type_code(TypeFamily::BfloatPair, 4),
};

// From its spelling without the dot: "s32".
std::optional<Type> type_named(std::string_view name);

constexpr int size_of(Type type) { return 1 << (static_cast<int>(type) & 3); }  // in bytes
constexpr TypeFamily family_of(Type type) {
  return static_cast<TypeFamily>(static_cast<int>(type) >> 2);
}

constexpr bool is_signed(Type type) { return family_of(type) == TypeFamily::Signed; }
constexpr bool is_integer(Type type) {
  return family_of(type) == TypeFamily::Bits || family_of(type) == TypeFamily::Unsigned ||
         is_signed(type);
}
constexpr bool is_float(Type type) { return type != Type::Pred && !is_integer(type); }

}  // namespace warplab::sim
