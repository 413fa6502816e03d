// Loads, stores, atomics, fences and address conversions.

#include "simulator/decode/function_decoder.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

bool take_block_scope(Opcode& opcode) {
  return opcode.take_one_of({"cta", "cluster", "gpu", "sys"}) == 0;
}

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
                             "L1::no_allocate", "L2::evict_normal", "L2::evict_first",
                             "L2::evict_last", "L2::64B", "L2::128B", "L2::256B"})) {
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

const std::vector<ptx::Operand>& operands_before_policy(FunctionDecoder& decoder, Opcode& opcode,
                                                        std::size_t count) {
  return decoder.operands(count, count + (opcode.take("L2::cache_hint") ? 1 : 0));
}

Address window_of(Space space) {
  if (space == Space::Shared) return kSharedWindow;
  return space == Space::Local ? kLocalWindow : 0;
}

}  // namespace

Space take_space(Opcode& opcode) {
  if (opcode.take_one_of({"shared::cta", "shared::cluster"})) return Space::Shared;
  if (opcode.take_one_of({"param::entry", "param::func"})) return Space::Parameter;
  return opcode
      .take_value<Space>({{"global", Space::Global},
                          {"shared", Space::Shared},
                          {"local", Space::Local},
                          {"const", Space::Constant},
                          {"param", Space::Parameter}})
      .value_or(Space::Generic);
}

void decode_load(FunctionDecoder& decoder, Opcode& opcode) {
  const MemoryDetails memory = take_access(opcode);
  const std::vector<ptx::Operand>& operands = operands_before_policy(decoder, opcode, 2);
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
  if (opcode.take("async")) return decode_remote_write(decoder, opcode);
  MemoryDetails memory = take_access(opcode);
  // A volatile store is how programs raise a flag. Whether its readers race is up to them.
  memory.synchronises |= memory.is_volatile;
  const std::vector<ptx::Operand>& operands = operands_before_policy(decoder, opcode, 2);
  std::vector<Register> values;
  for (const ptx::Operand& element : elements_of(operands[1], memory)) {
    values.push_back(decoder.read(element, memory.type));
  }
  emit_access(decoder, Action::Store, memory, operands[0], {}, values);
}

// Each element of a vector is updated by itself.
void decode_atomic(FunctionDecoder& decoder, Opcode& opcode) {
  if (opcode.take("async")) return decode_remote_write(decoder, opcode);
  const std::size_t elements = 1 << opcode.take_one_of({"v1", "v2", "v4", "v8"}).value_or(0);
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
  const std::vector<ptx::Operand>& operands = operands_before_policy(decoder, opcode, count);
  ptx::Operand place = operands[address];
  for (std::size_t element = 0; element < elements; ++element, place.literal.bits += memory.size) {
    const auto element_of = [&](std::size_t number) {
      const std::vector<ptx::Operand> items = flatten(operands[number]);
      if (items.size() != elements) throw CannotDecode();
      return items[element];
    };
    std::vector<Register> sources, results;
    for (std::size_t i = address + 1; i < count; ++i)
      sources.push_back(decoder.read(element_of(i), memory.type));
    if (address == 1) results.push_back(decoder.write(element_of(0), memory.type));
    emit_access(decoder, Action::Atomic, memory, place, results, sources);
  }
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
  const bool takes_any_block = Opcode(opcode).take("shared::cluster");
  const Space space = take_space(opcode);
  if (space != Space::Global && window_of(space) == 0) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  KernelBuilder& builder = decoder.builder();
  const Address ranks = space == Space::Shared && !takes_any_block ? kRankField : 0;
  const Register telling =
      decoder.computed("and.b64", {decoder.read(operands[1], Type::U64),
                                   builder.constant(~Address{0} << kWindowShift | ranks, true)});
  decoder.emit_compute("setp.eq.u64", decoder.write(operands[0], Type::Pred),
                       {telling, builder.constant(window_of(space), true)});
}

void decode_fence(FunctionDecoder& decoder, Opcode& opcode) {
  if (opcode.take("proxy")) {
    opcode = Opcode(opcode.name());
    return decoder.emit({.action = Action::ProxyFence});
  }
  while (opcode.take_one_of(
      {"mbarrier_init", "sync_restrict::shared::cta", "sync_restrict::shared::cluster"})) {
  }
  opcode.take_one_of({"sc", "acq_rel", "acquire", "release"});
  opcode.take("gl");
  decoder.emit({.action = Action::Fence, .memory = {.block_scoped = take_block_scope(opcode)}});
}

}  // namespace warplab::sim
