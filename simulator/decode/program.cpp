#include "simulator/decode/program.h"

#include "simulator/decode/kernel_builder.h"
#include "simulator/decode/names.h"
#include "simulator/memory/windows.h"
#include "simulator/ptx/parser.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kMaxModuleBytes = std::uint64_t{2} << 30;

bool is_array(const ptx::Variable& variable) {
  return !variable.is_extern &&
         (variable.space == ptx::StateSpace::Global || variable.space == ptx::StateSpace::Constant);
}

void check_size(const ptx::Module& module) {
  std::uint64_t total = 0;
  for (const ptx::Variable& variable : module.variables) {
    total += is_array(variable) ? variable.size : 0;
    if (total > kMaxModuleBytes) throw ptx::ParseError("its variables take more than 2 GiB");
  }
}

void initialise(Allocation& array, const ptx::Variable& variable) {
  array.fill(0, array.size, std::byte{0});
  if (variable.initial.size() <= array.size) array.write(0, variable.initial);
}

template <class Value>
std::optional<Value> look_up(const std::map<std::string, Value, std::less<>>& own,
                             const std::map<std::string, Value, std::less<>>& visible,
                             std::string_view symbol) {
  if (const auto found = own.find(symbol); found != own.end()) return found->second;
  if (const auto found = visible.find(symbol); found != visible.end()) return found->second;
  return std::nullopt;
}

}  // namespace

ModuleId Program::load(std::string_view source, const std::vector<std::string>& library_dirs) {
  ptx::Module syntax = ptx::parse_module(source);
  check_size(syntax);
  LoadedModule& module =
      modules_.emplace_back(LoadedModule{.text = std::string(source), .syntax = std::move(syntax)});
  module.places = resolve_places(module.syntax, library_dirs);
  for (const ptx::Variable& variable : module.syntax.variables) define(module, variable);
  for (const ptx::Function& function : module.syntax.functions) {
    const Address address = kFunctionWindow + 16 * functions_.size();
    functions_[address] = {&module, &function};
    module.functions[function.name] = address;
    if (function.is_visible) visible_functions_.try_emplace(function.name, address);
  }
  ++linkage_;
  return static_cast<ModuleId>(modules_.size()) - 1;
}

void Program::define(LoadedModule& module, const ptx::Variable& variable) {
  if (variable.space == ptx::StateSpace::Shared) module.shared[variable.name] = &variable;
  if (!is_array(variable)) return;
  const bool constant = variable.space == ptx::StateSpace::Constant;
  Allocation& array =
      memory_.allocate(variable.size, constant ? MemoryKind::Constant : MemoryKind::Variable);
  array.provenance = [&variable] { return Provenance{.name = variable_name(variable.name)}; };
  initialise(array, variable);
  module.arrays[variable.name] = &array;
  if (variable.is_visible) visible_arrays_.try_emplace(variable.name, &array);
}

void Program::relocate(const LoadedModule& module) {
  for (const ptx::Variable& variable : module.syntax.variables) {
    if (!is_array(variable)) continue;
    Allocation& array = *module.arrays.at(variable.name);
    for (const ptx::Relocation& relocation : variable.relocations) {
      const Allocation* target = find_array(module, relocation.symbol);
      const Address base =
          target != nullptr ? target->base : find_function(module, relocation.symbol).value_or(0);
      const Address value = (base + relocation.addend) >> relocation.shift;
      if (!array.contains(array.base + relocation.offset, relocation.size)) continue;
      array.write(relocation.offset, std::as_bytes(std::span(&value, 1)).first(relocation.size));
    }
  }
}

const Kernel* Program::find_kernel(ModuleId module, std::string_view symbol) {
  const std::optional<Address> address = find_function(modules_.at(module), symbol);
  if (!address || !function_at(*address).syntax->is_kernel) return nullptr;
  return &decoded(module, *address).kernel;
}

const Kernel& Program::kernel_at(Address address) {
  const auto is_home = [&](const LoadedModule& each) {
    return &each == function_at(address).module;
  };
  const auto module = std::ranges::find_if(modules_, is_home) - modules_.begin();
  return decoded(static_cast<ModuleId>(module), address).kernel;
}

const Program::DecodedKernel& Program::decoded(ModuleId module, Address address) {
  DecodedKernel& entry = kernels_[address];
  if (entry.linkage != linkage_) {
    KernelBuilder builder(*this, address);
    entry.executable = builder.build();
    if (const Extent dynamic = entry.executable.shared_arrays[0];
        !dynamic.name.empty() && dynamic.offset != 0) {
      entry.executable = KernelBuilder(*this, address, dynamic.offset).build();
    }
    entry.kernel = builder.describe(module, entry.executable);
    entry.linkage = linkage_;
  }
  return entry;
}

void Program::link() {
  for (; relocated_modules_ < modules_.size(); ++relocated_modules_) {
    relocate(modules_[relocated_modules_]);
  }
}

const Executable& Program::executable_of(const Kernel& kernel) {
  link();
  const Address address = find_function(modules_.at(kernel.module), kernel.symbol).value_or(0);
  return decoded(kernel.module, address).executable;
}

Allocation* Program::find_array(const LoadedModule& from, std::string_view symbol) const {
  return look_up(from.arrays, visible_arrays_, symbol).value_or(nullptr);
}

std::optional<Address> Program::find_function(const LoadedModule& from,
                                              std::string_view symbol) const {
  return look_up(from.functions, visible_functions_, symbol);
}

const FunctionEntry& Program::function_at(Address address) const { return functions_.at(address); }

void Program::rehome(ModuleId module, std::string_view symbol, Allocation& home) {
  const Allocation* old = find_array(modules_.at(module), symbol);
  if (old == nullptr || home.size < old->size) return;
  home.copy_from(0, *old, 0, old->size);
  home.provenance = old->provenance;
  const auto redirect = [&](auto& arrays) {
    for (auto& [name, array] : arrays) array = array == old ? &home : array;
  };
  redirect(visible_arrays_);
  for (LoadedModule& each : modules_) redirect(each.arrays);
  ++linkage_;
}

void Program::reset_variables() {
  for (const LoadedModule& module : modules_) {
    for (const ptx::Variable& variable : module.syntax.variables) {
      if (is_array(variable)) initialise(*module.arrays.at(variable.name), variable);
    }
  }
  relocated_modules_ = 0;
}

}  // namespace warplab::sim
