#include "simulator/ops/operation.h"

#include <algorithm>

#include "simulator/ops/family.h"
#include "simulator/ops/integers.h"

namespace warplab::sim {
namespace ops {
namespace {

constexpr Family (*kFamilies[])() = {
    move_family,       integer_family,     logic_family,     comparison_family,  float_family,
    conversion_family, carry_family,       bit_field_family, approximate_family, half_family,
    video_family,      small_float_family, narrowing_family,
};

bool has_operands(const Operation& found, OperandCounts counts) {
  return std::ssize(found.results) == counts.results + found.writes_carry &&
         std::ssize(found.sources) == counts.sources + found.reads_carry;
}

void describe_operands(Operation& found) {
  Modifiers modifiers = unpack(found.options);
  modifiers.type = found.sources.front();
  modifiers.result_type = found.results.front();
  modifiers.two_results = found.results.size() == 2;
  for (const Type source : found.sources) {
    modifiers.wide_sources |= (size_of(source) == 8) << modifiers.source_count++;
  }
  found.options = pack(modifiers);
}

}  // namespace

Found operation(LaneHandler run, Type result, std::initializer_list<Type> sources,
                Modifiers modifiers) {
  if (run == nullptr) return std::nullopt;
  return Operation{.run = run, .options = pack(modifiers), .results = {result}, .sources = sources};
}

Found uniform_operation(LaneHandler run, Type type, int sources, Modifiers modifiers) {
  Found found = operation(run, type, {}, modifiers);
  if (found) found->sources.assign(sources, type);
  return found;
}

Found moving(Found found, int data_sources) {
  if (found) {
    found->flow = Flow::Moves;
    found->data_sources = data_sources;
  }
  return found;
}

Found bitwise(Found found) {
  if (found) found->flow = Flow::Bitwise;
  return found;
}

Found with_flops(Found found, int flops) {
  if (found) found->flops = flops;
  return found;
}

std::optional<Type> take_type_among(Opcode& opcode, std::initializer_list<Type> allowed) {
  const std::optional<Type> type = opcode.take_type();
  return type && std::ranges::count(allowed, *type) != 0 ? type : std::nullopt;
}

std::optional<Type> take_integer_type(Opcode& opcode) {
  const std::optional<Type> type = opcode.take_type();
  return type && is_integer(*type) && bits_of(*type) >= 16 ? type : std::nullopt;
}

std::optional<Rounding> take_rounding(Opcode& opcode) {
  return opcode.take_value<Rounding>({{"rn", Rounding::Nearest},
                                      {"rz", Rounding::Zero},
                                      {"rm", Rounding::Down},
                                      {"rp", Rounding::Up}});
}

std::optional<Rounding> take_integral_rounding(Opcode& opcode) {
  return opcode.take_value<Rounding>({{"rni", Rounding::Nearest},
                                      {"rzi", Rounding::Zero},
                                      {"rmi", Rounding::Down},
                                      {"rpi", Rounding::Up}});
}

}  // namespace ops

std::optional<Operation> find_operation(const Opcode& opcode, OperandCounts counts) {
  for (const auto family : ops::kFamilies) {
    for (const ops::Instruction& instruction : family()) {
      if (instruction.name != opcode.name()) continue;
      Opcode rest = opcode;
      ops::Found found = instruction.find(rest, counts);
      if (!found || !rest.all_taken() || !ops::has_operands(*found, counts)) continue;
      ops::describe_operands(*found);
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace warplab::sim
