// Every module that a device has loaded, linked by name.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>

#include "simulator/decode/executable.h"
#include "simulator/decode/kernel.h"
#include "simulator/decode/loaded_module.h"
#include "simulator/device/device_model.h"
#include "simulator/memory/memory.h"

namespace warplab::sim {

struct FunctionEntry {
  const LoadedModule* module = nullptr;
  const ptx::Function* syntax = nullptr;
};

class Program {
 public:
  Program(const DeviceModel& device, Memory& memory) : device_(device), memory_(memory) {}

  // Throws ptx::ParseError.
  ModuleId load(std::string_view source, const std::vector<std::string>& library_dirs);

  // Writes the addresses that variables start with, of functions and of other variables.
  void link();

  const Kernel* find_kernel(ModuleId module, std::string_view symbol);
  const Kernel& kernel_at(Address address);
  const Executable& executable_of(const Kernel& kernel);

  // A name as `from` sees it: its own definition, or else another module's visible one.
  Allocation* find_array(const LoadedModule& from, std::string_view symbol) const;
  std::optional<Address> find_function(const LoadedModule& from, std::string_view symbol) const;

  const FunctionEntry& function_at(Address address) const;
  const std::map<Address, FunctionEntry>& functions() const { return functions_; }
  LoadedModule& module(ModuleId id) { return modules_.at(id); }
  const DeviceModel& device() const { return device_; }
  Memory& memory() { return memory_; }

  void rehome(ModuleId module, std::string_view symbol, Allocation& home);
  void reset_variables();

 private:
  struct DecodedKernel {
    Kernel kernel;
    Executable executable;
    std::size_t linkage = 0;  // under which it was decoded
  };

  const DecodedKernel& decoded(ModuleId module, Address address);
  void define(LoadedModule& module, const ptx::Variable& variable);
  void relocate(const LoadedModule& module);

  const DeviceModel& device_;
  Memory& memory_;
  std::deque<LoadedModule> modules_;
  std::size_t relocated_modules_ = 0;
  std::size_t linkage_ = 0;  // counts changes to what names stand for, which outdate decoded code
  std::map<Address, FunctionEntry> functions_;
  std::map<std::string, Allocation*, std::less<>> visible_arrays_;
  std::map<std::string, Address, std::less<>> visible_functions_;
  std::map<Address, DecodedKernel> kernels_;
};

}  // namespace warplab::sim
