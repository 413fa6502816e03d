#include "simulator/timing/code/machine_code.h"

#include <algorithm>

#include "simulator/timing/code/segments.h"

namespace warplab::sim::timing {
namespace {

MachineInstruction stand_in_for(const Instruction& instruction, std::uint32_t pc) {
  const auto with = [&](Pipe pipe, Role role) {
    return MachineInstruction{
        .pipe = pipe, .role = role, .stall = 2, .bytes = instruction.memory.size, .origin = pc};
  };
  if (instruction.action == Action::Load) {
    const bool is_constant = instruction.memory.space == Space::Constant;
    return is_constant ? with(Pipe::Constant, Role::ConstantLoad) : with(Pipe::Memory, Role::Load);
  }
  if (instruction.action == Action::Store) return with(Pipe::Memory, Role::Store);
  if (instruction.action == Action::Atomic) return with(Pipe::Memory, Role::Atomic);
  if (instruction.action == Action::Exchange) return with(Pipe::Memory, Role::Shuffle);
  if (instruction.action == Action::Barrier) return with(Pipe::None, Role::Barrier);
  if (instruction.action == Action::Copy || instruction.action == Action::Fetch)
    return with(Pipe::Memory, Role::Load);
  if (instruction.action == Action::Multiply) {
    MachineInstruction product = with(Pipe::Tensor, Role::Compute);
    product.multiplies = instruction.flops * kWarpSize / 2;
    return product;
  }
  if (instruction.action != Action::Compute) return with(Pipe::None, Role::Compute);
  if (instruction.compute.divides) return with(Pipe::Special, Role::Compute);
  if (instruction.flops == 0) return with(Pipe::Integer, Role::Compute);
  return with(instruction.compute.result_bits == 64 ? Pipe::Double : Pipe::Float, Role::Compute);
}

}  // namespace

std::string_view MachineCode::opcode_of(std::uint32_t index) const {
  std::string_view text = texts[index];
  if (text.starts_with('@')) text.remove_prefix(text.find(' ') + 1);
  return text.substr(0, text.find(' '));
}

// As a compiler would, it asks for a segment's loads first, and waits for them all at once.
MachineCode stand_in_for(const Executable& executable) {
  MachineCode code{.is_real = false};
  const Segments segments(executable);
  for (const Segment& segment : segments.all()) {
    std::vector<MachineInstruction> body;
    for (std::uint32_t pc = segment.begin; pc < segment.end; ++pc) {
      const Instruction& instruction = executable.code[pc];
      const bool is_free = !instruction.counted || instruction.compute.sum == Sum::Copy;
      if (!is_free) body.push_back(stand_in_for(instruction, pc));
    }
    if (body.empty()) continue;
    const auto rest = std::stable_partition(
        body.begin(), body.end(),
        [](const MachineInstruction& each) { return each.role == Role::Load; });
    std::for_each(body.begin(), rest, [](MachineInstruction& load) { load.result_scoreboard = 0; });
    if (rest != body.end()) rest->waits = 1;
    body.push_back({.role = Role::Exit, .waits = 1});
    code.instructions.insert(code.instructions.end(), body.begin(), body.end());
  }
  code.texts.resize(code.instructions.size());
  return code;
}

}  // namespace warplab::sim::timing
