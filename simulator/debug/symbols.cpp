#include "simulator/debug/symbols.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "simulator/decode/register.h"
#include "simulator/ops/floats.h"

namespace warplab::sim::debug {
namespace {

using Form = SourceType::Form;

// The shortest text that tells the number from its neighbours. Whole numbers keep their zeros.
template <class T>
std::string shortest(T value) {
  constexpr T kLargestInFull = 1e9;
  std::array<char, 64> digits{};
  char* const end = digits.data() + digits.size();
  const bool is_whole = std::abs(value) < kLargestInFull && value == std::trunc(value);
  return {digits.data(),
          is_whole ? std::to_chars(digits.data(), end, value, std::chars_format::fixed).ptr
                   : std::to_chars(digits.data(), end, value).ptr};
}

Form form_like(Type type) {
  if (family_of(type) == TypeFamily::Float) return Form::Float;
  if (family_of(type) == TypeFamily::Bfloat) return Form::Bfloat;
  if (type == Type::Pred) return Form::Bool;
  // PTX moves an int as an unsigned one, and the negative ones are the commoner.
  return is_signed(type) || size_of(type) >= 4 ? Form::Signed : Form::Unsigned;
}

}  // namespace

TypeId Symbols::find_or_add(const SourceType& type) {
  const auto known = std::ranges::find_if(types, [&](const SourceType& other) {
    return other.form == type.form && other.size == type.size && other.of == type.of &&
           other.enumerators.empty();
  });
  if (known != types.end()) return static_cast<TypeId>(known - types.begin());
  types.push_back(type);
  return static_cast<TypeId>(types.size()) - 1;
}

TypeId Symbols::type_like(Type type) { return find_or_add({form_like(type), size_of(type)}); }

TypeId Symbols::array_of(TypeId element, std::int64_t length) {
  return find_or_add({Form::Array, length * types.at(element).size, element});
}

std::int64_t Symbols::scalars_in(TypeId id) const {
  const SourceType& type = types.at(id);
  if (type.form == Form::Array) {
    return type.size / std::max<std::int64_t>(types.at(type.of).size, 1) * scalars_in(type.of);
  }
  std::int64_t count = type.is_scalar() ? 1 : 0;
  for (const SourceType::Member& member : type.members) count += scalars_in(member.type);
  return count;
}

Scalar Symbols::scalar_in_array(TypeId element, std::int64_t offset) const {
  const std::int64_t size = std::max<std::int64_t>(types.at(element).size, 1);
  const std::int64_t index = floor_quotient(offset, size);
  const Scalar inner = scalar_at(element, offset - index * size);
  return {inner.type, '[' + std::to_string(index) + ']' + inner.path, index * size + inner.start,
          index * scalars_in(element) + inner.ordinal};
}

Scalar Symbols::scalar_at(TypeId id, std::int64_t offset) const {
  const SourceType& type = types.at(id);
  if (type.is_scalar()) return {.type = id};
  if (type.form == Form::Array) return scalar_in_array(type.of, offset);
  std::int64_t ordinal = 0;
  for (const auto& [name, start, part] : type.members) {
    if (offset >= start && offset < start + types.at(part).size) {
      const Scalar inner = scalar_at(part, offset - start);
      return {inner.type, (name.empty() ? name : '.' + name) + inner.path, start + inner.start,
              ordinal + inner.ordinal};
    }
    ordinal += scalars_in(part);
  }
  return {.start = offset};
}

std::string Symbols::show(TypeId id, std::uint64_t bits) const {
  const SourceType& type = types.at(id);
  const int size = static_cast<int>(std::clamp<std::int64_t>(type.size, 1, sizeof bits));
  bits &= low_bytes_mask(size);
  const auto narrow = static_cast<std::uint32_t>(bits);
  if (type.form == Form::Bool) return bits != 0 ? "true" : "false";
  if (type.form == Form::Bfloat) return shortest(std::bit_cast<float>(narrow << 16));
  if (type.form == Form::Float) {
    if (size == 8) return shortest(std::bit_cast<double>(bits));
    return shortest(size == 4 ? std::bit_cast<float>(narrow) : ops::from_half(narrow));
  }
  const int unused_bits = 64 - 8 * size;
  const std::int64_t value = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
  if (const auto named = type.enumerators.find(value); named != type.enumerators.end()) {
    return named->second;
  }
  return type.form == Form::Signed ? std::to_string(value) : std::to_string(bits);
}

}  // namespace warplab::sim::debug
