// The source's variables and their types, as the compiler's debug information gives them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/ptx/types.h"
#include "simulator/report/finding.h"

namespace warplab::sim::debug {

using TypeId = int;
constexpr TypeId kNoType = -1;

constexpr std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

struct SourceType {
  enum class Form : std::uint8_t {
    Signed,
    Unsigned,
    Float,  // of 2, 4 or 8 bytes
    Bfloat,
    Bool,
    Pointer,
    Reference,
    Array,
    Struct,
  };
  struct Member {
    std::string name;  // empty for a base class
    std::int64_t offset = 0;
    TypeId type = kNoType;
  };

  Form form = Form::Unsigned;
  std::int64_t size = 0;  // 0 for an array whose length is not known
  TypeId of = kNoType;    // what it points to, or its elements
  std::vector<Member> members;
  std::map<std::int64_t, std::string> enumerators;

  bool is_address() const { return form == Form::Pointer || form == Form::Reference; }
  bool is_real() const { return form == Form::Float || form == Form::Bfloat; }
  bool is_scalar() const { return form != Form::Array && form != Form::Struct; }
};

// It lives in some of a function's registers, in its frame, or at a symbol of its own.
struct Variable {
  std::string name;
  TypeId type = kNoType;
  std::string function;  // the symbol
  std::vector<std::string> registers;
  std::optional<std::uint32_t> depot_offset;
  bool is_result = false;  // what the function returns
  std::string symbol;
  SourceLocation declared;
  int last_line = 0;  // of its scope
};

// Library code that the compiler has put in the place of a call, and that keeps its own lines.
struct InlinedCall {
  std::string function;  // the symbol of the caller
  std::string first_label;
  std::string end_label;
  SourceLocation where;
};

// A number, a pointer or a truth value inside a larger object.
struct Scalar {
  TypeId type = kNoType;     // none in padding
  std::string path;          // from the object: "[2].x"
  std::int64_t start = 0;    // in bytes
  std::int64_t ordinal = 0;  // among the object's scalars
};

class Symbols {
 public:
  std::vector<SourceType> types;
  std::vector<Variable> variables;
  std::vector<InlinedCall> inlined_calls;

  const SourceType& operator[](TypeId type) const { return types.at(type); }

  // These add the type if it is new.
  TypeId type_like(Type type);
  TypeId array_of(TypeId element, std::int64_t length = 0);

  // An array's first subscript may be outside it.
  Scalar scalar_at(TypeId type, std::int64_t offset) const;
  Scalar scalar_in_array(TypeId element, std::int64_t offset) const;
  std::int64_t scalars_in(TypeId type) const;

  // Of a scalar that is no address.
  std::string show(TypeId type, std::uint64_t bits) const;

 private:
  TypeId find_or_add(const SourceType& type);
};

}  // namespace warplab::sim::debug
