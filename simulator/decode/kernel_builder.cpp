#include "simulator/decode/kernel_builder.h"

#include <algorithm>
#include <utility>

#include "simulator/decode/function_decoder.h"
#include "simulator/decode/names.h"
#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

constexpr std::uint32_t kMaxParameterBytes = 1 << 16;
constexpr std::uint32_t kMaxSharedBytes = 1 << 20;

// Each has an address of its own, above the loaded functions'.
constexpr Address kBuiltinBase = kFunctionWindow + (Address{1} << 40);
Builtin builtin_named(std::string_view name) {
  if (name == "vprintf") return Builtin::Printf;
  if (name == "__assertfail") return Builtin::AssertFail;
  if (name == "malloc") return Builtin::Malloc;
  if (name == "free") return Builtin::Free;
  return name.starts_with("__cudaCDP2") ? Builtin::DeviceRuntime : Builtin::None;
}

// A whole row of banks.
constexpr std::uint32_t kDynamicSharedAlignment = 128;

}  // namespace

KernelBuilder::KernelBuilder(Program& program, Address kernel, std::uint32_t dynamic_offset)
    : program_(program), kernel_(program.function_at(kernel)), dynamic_offset_(dynamic_offset) {
  for (const ptx::Variable& parameter : kernel_.syntax->parameters) {
    const std::uint64_t offset = round_up(parameter_bytes_, parameter.alignment);
    if (offset + parameter.size > kMaxParameterBytes) break;
    parameters_.push_back(
        {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(parameter.size)});
    parameter_bytes_ = offset + parameter.size;
  }
  executable_.shared_arrays.emplace_back();
  constant(0, true);  // what a default `Register` reads as
  need_routine(kernel);
}

Executable KernelBuilder::build() {
  // Decoding one function may add more to the list.
  while (executable_.routines.size() < wanted_.size()) {
    const Address address = wanted_[executable_.routines.size()];
    if (address < kBuiltinBase) {
      executable_.routines.push_back(
          FunctionDecoder(*this, program_.function_at(address)).decode());
      continue;
    }
    const std::string& name = builtins_[address - kBuiltinBase];
    executable_.routines.push_back({.builtin = builtin_named(name), .symbol = name});
  }
  finish();
  find_straight_runs(executable_);
  return std::move(executable_);
}

void KernelBuilder::finish() {
  executable_.shared_arrays[0].offset = round_up(
      executable_.static_shared_bytes, std::max(dynamic_alignment_, kDynamicSharedAlignment));

  for (std::uint32_t pc = 0; pc < executable_.code.size(); ++pc) {
    // Warps that skipped turns would lose count of each other's phases.
    if (executable_.has_phases) executable_.code[pc].counted_loop = -1;
    // An instruction with parts shares the site of the first, and an mbarrier's that of its load.
    Instruction& instruction = executable_.code[pc];
    instruction.memory.site =
        executable_.site_pcs.size() - (instruction.action == Action::Mbarrier ? 1 : 0);
    if (instruction.touches_memory()) executable_.site_pcs.push_back(pc);
  }
}

Kernel KernelBuilder::describe(ModuleId module, const Executable& executable) const {
  const SourcePlace place = kernel_.module->place_of(kernel_.syntax->spot);
  std::uint32_t local_bytes = 0;
  for (const Extent& array : executable.local_arrays) {
    local_bytes += array.name == kLocalArrayName ? array.size : 0;
  }
  return {.module = module,
          .symbol = kernel_.syntax->name,
          .name = function_name(kernel_.syntax->name),
          .where = place.user_line,
          .from_library = place.in_library,
          .parameters = parameters_,
          .parameter_bytes = parameter_bytes_,
          .static_shared_bytes = executable.static_shared_bytes,
          .local_bytes = local_bytes,
          .max_threads = kernel_.syntax->max_threads,
          .cluster = kernel_.syntax->cluster,
          .needs_cluster = kernel_.syntax->needs_cluster};
}

Register KernelBuilder::new_constant(bool wide) {
  const auto index = static_cast<std::uint32_t>(executable_.constants.size());
  executable_.constants.resize(index + (wide ? 2 : 1));
  return {index, Register::Bank::Constants, wide};
}

Register KernelBuilder::constant(std::uint64_t value, bool wide) {
  const auto [entry, is_new] = constants_.try_emplace({value, wide});
  if (is_new) {
    entry->second = new_constant(wide);
    broadcast(&executable_.constants[entry->second.index], wide, value);
  }
  return entry->second;
}

Register KernelBuilder::constant(const PerLane<std::uint32_t>& values) {
  const auto [entry, is_new] = patterns_.try_emplace(values);
  if (is_new) {
    entry->second = new_constant(false);
    executable_.constants[entry->second.index].lanes = values;
  }
  return entry->second;
}

Register KernelBuilder::argument(std::size_t parameter, std::uint64_t offset, Type type,
                                 bool wide) {
  if (parameter >= parameters_.size() || offset >= parameters_[parameter].size ||
      parameters_[parameter].offset + offset + size_of(type) > round_up(parameter_bytes_, 16)) {
    throw CannotDecode("a read outside a kernel's arguments");
  }
  const Register constant = new_constant(wide);
  executable_.bindings.push_back(
      {constant, static_cast<std::uint32_t>(parameters_[parameter].offset + offset), type});
  return constant;
}

Address KernelBuilder::address_of_argument(std::size_t parameter) {
  if (parameter >= parameters_.size()) throw CannotDecode("such large kernel arguments");
  if (executable_.argument_copy == nullptr) {
    executable_.argument_copy =
        &program_.memory().allocate(round_up(parameter_bytes_, 16), MemoryKind::Parameter);
  }
  return executable_.argument_copy->base + parameters_[parameter].offset;
}

std::uint32_t KernelBuilder::address_of_shared(const ptx::Variable& variable) {
  if (variable.is_extern && variable.size == 0) {
    Extent& dynamic = executable_.shared_arrays[0];
    if (dynamic.name.empty()) dynamic.name = variable_name(variable.name);
    dynamic_alignment_ = std::max(dynamic_alignment_, variable.alignment);
    return shared_address(0, dynamic_offset_);
  }
  if (const auto known = shared_addresses_.find(&variable); known != shared_addresses_.end()) {
    return known->second;
  }
  const std::uint64_t offset = round_up(executable_.static_shared_bytes, variable.alignment);
  const auto array = static_cast<std::uint32_t>(executable_.shared_arrays.size());
  if (array == kMaxSharedArrays || offset + variable.size > kMaxSharedBytes) {
    throw CannotDecode("so many shared arrays, or such large ones");
  }
  executable_.shared_arrays.push_back({static_cast<std::uint32_t>(offset),
                                       static_cast<std::uint32_t>(variable.size),
                                       variable_name(variable.name), variable.name});
  executable_.static_shared_bytes = offset + variable.size;
  return shared_addresses_[&variable] = shared_address(array, offset);
}

std::uint32_t KernelBuilder::add_local_array(Extent extent) {
  if (executable_.local_arrays.size() == kMaxLocalArrays)
    throw CannotDecode("so many local arrays");
  extent.routine = executable_.routines.size();
  executable_.local_arrays.push_back(std::move(extent));
  return executable_.local_arrays.size() - 1;
}

std::uint32_t KernelBuilder::line_index(const SourceLocation& where) {
  const auto [entry, is_new] = line_indices_.try_emplace(where, executable_.lines.size());
  if (is_new) executable_.lines.push_back(where);
  return entry->second;
}

void KernelBuilder::need_routine(Address address) {
  if (executable_.routine_at.try_emplace(address, wanted_.size()).second) {
    wanted_.push_back(address);
  }
}

Address KernelBuilder::need_function(const LoadedModule& from, const std::string& name) {
  std::optional<Address> address = program_.find_function(from, name);
  if (address && program_.function_at(*address).syntax->is_kernel) {
    executable_.argument_bytes_of_children[*address] =
        KernelBuilder(program_, *address).parameter_bytes_;
    return *address;
  }
  if (!address && builtin_named(name) != Builtin::None) {
    if (std::ranges::count(builtins_, name) == 0) builtins_.push_back(name);
    address = kBuiltinBase + (std::ranges::find(builtins_, name) - builtins_.begin());
  }
  if (!address) throw CannotDecode(text('`', function_name(name), "` in device code"));
  need_routine(*address);
  return *address;
}

void KernelBuilder::need_every_function() {
  for (const auto& [address, function] : program_.functions()) {
    if (!function.syntax->is_kernel) need_routine(address);
  }
}

}  // namespace warplab::sim
