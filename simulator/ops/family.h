// What a family of instructions is made of. To add an instruction, write a function for one lane
// and a finder that reads its modifiers, and add a row to the table at the end of its family.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "simulator/ops/modifiers.h"
#include "simulator/ops/operation.h"

namespace warplab::sim::ops {

using Found = std::optional<Operation>;

// A finder takes the modifiers it knows. Its answer stands only if none is left and the operand
// counts agree, so families may share a name, as integers and floats share `add`.
struct Instruction {
  std::string_view name;
  Found (*find)(Opcode&, OperandCounts);
};

using Family = std::span<const Instruction>;

Family integer_family();
Family carry_family();
Family logic_family();
Family bit_field_family();
Family comparison_family();
Family move_family();
Family float_family();
Family approximate_family();
Family half_family();
Family small_float_family();
Family conversion_family();
Family narrowing_family();
Family video_family();

// An operation with one result. Nothing if `run` is null, as it is for a type with no handler.
Found operation(LaneHandler run, Type result, std::initializer_list<Type> sources,
                Modifiers modifiers = {});

// The same, with `sources` sources of the result's type.
Found uniform_operation(LaneHandler run, Type type, int sources, Modifiers modifiers = {});

Found moving(Found found, int data_sources);
Found bitwise(Found found);
Found with_flops(Found found, int flops);

// The next type, if it is among `allowed`.
std::optional<Type> take_type_among(Opcode& opcode, std::initializer_list<Type> allowed);
// Signed, unsigned or untyped, of 16 bits or more.
std::optional<Type> take_integer_type(Opcode& opcode);

std::optional<Rounding> take_rounding(Opcode& opcode);           // rn, rz, rm, rp
std::optional<Rounding> take_integral_rounding(Opcode& opcode);  // rni, rzi, rmi, rpi

}  // namespace warplab::sim::ops
