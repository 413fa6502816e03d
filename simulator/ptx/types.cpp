#include "simulator/ptx/types.h"

#include <algorithm>

namespace warplab::sim {
namespace {

struct TypeRow {
  Type type;
  std::string_view name;
};

constexpr TypeRow kTypes[] = {
    {Type::Pred, "pred"},     {Type::B8, "b8"},   {Type::B16, "b16"},     {Type::B32, "b32"},
    {Type::B64, "b64"},       {Type::U8, "u8"},   {Type::U16, "u16"},     {Type::U32, "u32"},
    {Type::U64, "u64"},       {Type::S8, "s8"},   {Type::S16, "s16"},     {Type::S32, "s32"},
    {Type::S64, "s64"},       {Type::F16, "f16"}, {Type::F16x2, "f16x2"}, {Type::BF16, "bf16"},
    {Type::BF16x2, "bf16x2"}, {Type::F32, "f32"}, {Type::F64, "f64"},
};

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  const auto* const row = std::ranges::find(kTypes, name, &TypeRow::name);
  return row != std::end(kTypes) ? std::optional(row->type) : std::nullopt;
}

}  // namespace warplab::sim
