// Instructions that only compute. simulator/ops says what they do.

#include "simulator/decode/function_decoder.h"

namespace warplab::sim {
namespace {

Sum sum_in(std::string_view opcode) {
  const auto is = [&](std::string_view name) {
    return opcode.size() == name.size() + 3 && opcode.starts_with(name) &&
           opcode[name.size()] != 'f' && !opcode.ends_with("16");
  };
  if (is("mov.")) return Sum::Copy;
  if (is("add.")) return Sum::Add;
  return is("sub.") ? Sum::Subtract : Sum::None;
}

}  // namespace

Instruction make_compute(const Operation& operation, const std::vector<Register>& results,
                         const std::vector<Register>& sources) {
  Instruction instruction = make_instruction(Action::Compute, results, sources);
  const Type result = operation.results[0];
  instruction.flops = operation.flops;
  instruction.compute = {
      .run = operation.run,
      .options = operation.options,
      .flow = operation.flow,
      .data_sources = static_cast<std::uint8_t>(operation.data_sources),
      .result_bits = static_cast<std::uint8_t>(result == Type::Pred ? 1 : 8 * size_of(result))};
  return instruction;
}

void decode_compute(FunctionDecoder& decoder, Opcode& opcode) {
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 6);
  const std::vector<ptx::Operand> outputs = flatten(operands[0]);
  std::vector<ptx::Operand> inputs;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    for (const ptx::Operand& input : flatten(operands[i])) inputs.push_back(input);
  }
  if (const std::optional<std::uint64_t> offset = depot_offset_in(decoder.statement())) {
    inputs.back().literal.bits = decoder.depot_displacement(*offset);
  }

  const Operation operation = required(
      find_operation(opcode, {static_cast<int>(outputs.size()), static_cast<int>(inputs.size())}));
  if (operation.results.size() != outputs.size() + operation.writes_carry ||
      operation.sources.size() != inputs.size() + operation.reads_carry) {
    throw CannotDecode();
  }
  std::vector<Register> sources;
  std::vector<Register> results;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    sources.push_back(decoder.read(inputs[i], operation.sources[i]));
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    results.push_back(decoder.write(outputs[i], operation.results[i]));
  }
  if (operation.reads_carry) sources.push_back(decoder.carry_flag());
  if (operation.writes_carry) results.push_back(decoder.carry_flag());
  if (results.size() > std::size(LaneOperands{}.results) ||
      sources.size() > std::size(LaneOperands{}.sources))
    throw CannotDecode();

  Instruction instruction = make_compute(operation, results, sources);
  instruction.compute.selects = opcode.name() == "selp";
  instruction.compute.divides =
      opcode.name() == "div" || opcode.name() == "rem" || opcode.name() == "rcp";
  instruction.compute.sum = sum_in(decoder.statement().opcode);
  instruction.compute.type = operation.sources.back();
  decoder.emit(instruction);
  opcode = Opcode(opcode.name());  // `find_operation` took every modifier from its copy
}

}  // namespace warplab::sim
