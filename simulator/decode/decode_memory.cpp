// Loads, stores, atomics, fences and address conversions.

#include "simulator/decode/function_decoder.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

Space take_space(Opcode& opcode) {
  if (opcode.take("shared::cta")) return Space::Shared;
  if (opcode.take_one_of({"param::entry", "param::func"})) return Space::Parameter;
  return opcode
      .take_value<Space>({{"global", Space::Global},
                          {"shared", Space::Shared},
                          {"local", Space::Local},
                          {"const", Space::Constant},
                          {"param", Space::Parameter}})
      .value_or(Space::Generic);
}

bool take_block_scope(Opcode& opcode) { return opcode.take_one_of({"cta", "gpu", "sys"}) == 0; }

void take_ordering(Opcode& opcode, MemoryDetails& memory) {
  opcode.take("weak");
  const bool does_both = opcode.take("acq_rel");
  memory.releases = does_both || opcode.take("release");
  memory.acquires = does_both || opcode.take("acquire");
  memory.synchronises = memory.releases || memory.acquires || opcode.take("relaxed");
  memory.block_scoped = take_block_scope(opcode);
  memory.is_volatile = opcode.take_one_of({"volatile", "mmio", "cv"}).has_value();
}

void take_cache_hints(Opcode& opcode, MemoryDetails& memory) {
  memory.read_only = opcode.take("nc");
  memory.skips_cache = opcode.take("cg") || memory.is_volatile || memory.synchronises;
  while (opcode.take_one_of({"ca", "cs", "lu", "wb", "wt", "L1::evict_normal",
                             "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                             "L1::no_allocate", "L2::64B", "L2::128B", "L2::256B"})) {
  }
}

MemoryDetails take_access(Opcode& opcode) {
  MemoryDetails memory{.space = take_space(opcode)};
  take_ordering(opcode, memory);
  take_cache_hints(opcode, memory);
  memory.elements = 1 << opcode.take_one_of({"v1", "v2", "v4"}).value_or(0);
  memory.type = required(opcode.take_type());
  memory.size = memory.elements * size_of(memory.type);
  if (memory.size > 16) throw CannotDecode();
  return memory;
}

std::vector<ptx::Operand> elements_of(const ptx::Operand& operand, const MemoryDetails& memory) {
  std::vector<ptx::Operand> elements = flatten(operand);
  if (elements.size() != memory.elements) throw CannotDecode();
  return elements;
}

void emit_access(FunctionDecoder& decoder, Action action, MemoryDetails memory,
                 const ptx::Operand& address, const std::vector<Register>& results,
                 std::vector<Register> sources) {
  // A function's parameters and its calls' arguments live in its frame. A kernel's are an array.
  const ptx::Variable* named = decoder.find_variable(address.name);
  const bool through_register = named != nullptr && named->space == ptx::StateSpace::Register;
  const bool passes_argument =
      memory.space == Space::Parameter && !(decoder.in_kernel() && through_register);
  if (passes_argument) memory.space = Space::Local;
  if (memory.space == Space::Generic && named != nullptr && !through_register) {
    memory.space = named->space == ptx::StateSpace::Shared ? Space::Shared : Space::Local;
  }

  const BaseAndOffset place = decoder.address(address);
  memory.offset = place.offset;
  sources.insert(sources.begin(), place.base);
  Instruction instruction = make_instruction(action, results, sources);
  instruction.memory = memory;
  instruction.counted = !passes_argument;
  instruction.flops = memory.in_global.flops;
  decoder.emit(instruction);
}

Address window_of(Space space) {
  if (space == Space::Shared) return kSharedWindow;
  return space == Space::Local ? kLocalWindow : 0;
}

}  // namespace

void decode_load(FunctionDecoder& decoder, Opcode& opcode) {
  const MemoryDetails memory = take_access(opcode);
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  std::vector<Register> results;
  for (const ptx::Operand& element : elements_of(operands[0], memory)) {
    results.push_back(decoder.write(element, memory.type));
  }

  const std::optional<std::size_t> parameter = decoder.kernel_parameter(operands[1].name);
  if (!parameter) return emit_access(decoder, Action::Load, memory, operands[1], results, {});
  std::uint64_t offset = operands[1].literal.bits;
  for (const Register& result : results) {
    const Register value = decoder.builder().argument(*parameter, offset, memory.type, result.wide);
    decoder.emit_compute(result.wide ? "mov.b64" : "mov.b32", result, {value});
    offset += size_of(memory.type);
  }
}

void decode_store(FunctionDecoder& decoder, Opcode& opcode) {
  MemoryDetails memory = take_access(opcode);
  // A volatile store is how programs raise a flag. Whether its readers race is up to them.
  memory.synchronises |= memory.is_volatile;
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  std::vector<Register> values;
  for (const ptx::Operand& element : elements_of(operands[1], memory)) {
    values.push_back(decoder.read(element, memory.type));
  }
  emit_access(decoder, Action::Store, memory, operands[0], {}, values);
}

void decode_atomic(FunctionDecoder& decoder, Opcode& opcode) {
  MemoryDetails memory{.space = take_space(opcode)};
  take_ordering(opcode, memory);
  memory.synchronises = true;
  memory.overwrites = Opcode(opcode).take("exch");
  Opcode copy = opcode;
  memory.in_shared = required(find_atomic(copy, false));
  memory.in_global = required(find_atomic(opcode, true));
  memory.type = memory.in_global.type;
  memory.size = size_of(memory.type);

  const std::size_t address = opcode.name() == "atom" ? 1 : 0;
  const std::size_t count = address + 1 + memory.in_global.sources;
  const std::vector<ptx::Operand>& operands = decoder.operands(count, count);
  std::vector<Register> sources;
  for (std::size_t i = address + 1; i < count; ++i) {
    sources.push_back(decoder.read(operands[i], memory.type));
  }
  std::vector<Register> results;
  if (address == 1) results.push_back(decoder.write(operands[0], memory.type));
  emit_access(decoder, Action::Atomic, memory, operands[address], results, sources);
}

void decode_address_conversion(FunctionDecoder& decoder, Opcode& opcode) {
  const bool to_space = opcode.take("to");
  const Address window = window_of(take_space(opcode));
  if (opcode.take_type() != Type::U64) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  const Register source = decoder.read(operands[1], Type::U64);
  decoder.emit_compute("add.u64", decoder.write(operands[0], Type::U64),
                       {source, decoder.builder().constant(to_space ? 0 - window : window, true)});
}

// Constant memory and a kernel's arguments lie among the global arrays, so nothing tells them
// apart.
void decode_space_test(FunctionDecoder& decoder, Opcode& opcode) {
  const Space space = take_space(opcode);
  if (space != Space::Global && window_of(space) == 0) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  KernelBuilder& builder = decoder.builder();
  const Register window = decoder.temporary(true);
  decoder.emit_compute(
      "shr.u64", window,
      {decoder.read(operands[1], Type::U64), builder.constant(kWindowShift, false)});
  decoder.emit_compute("setp.eq.u64", decoder.write(operands[0], Type::Pred),
                       {window, builder.constant(window_of(space) >> kWindowShift, true)});
}

void decode_fence(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take_one_of({"sc", "acq_rel", "acquire", "release"});
  opcode.take("gl");
  decoder.emit({.action = Action::Fence, .memory = {.block_scoped = take_block_scope(opcode)}});
}

}  // namespace warplab::sim
