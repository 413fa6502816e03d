// Decodes a kernel and the functions it calls, and lays out what they share.
#pragma once

#include <map>
#include <stdexcept>
#include <vector>

#include "simulator/decode/executable.h"
#include "simulator/decode/program.h"

namespace warplab::sim {

// Thrown while decoding one instruction, which then becomes an `Unsupported` one. The text names
// what is missing, or is empty when that is the instruction itself.
class CannotDecode : public std::runtime_error {
 public:
  explicit CannotDecode(const std::string& what = "") : std::runtime_error(what) {}
};

class KernelBuilder {
 public:
  // Where the dynamic shared array starts is known only after a first build.
  KernelBuilder(Program& program, Address kernel, std::uint32_t dynamic_offset = 0);

  Executable build();
  Kernel describe(ModuleId module, const Executable& executable) const;

  Program& program() { return program_; }
  Executable& executable() { return executable_; }

  bool is_in_module_of_kernel(const LoadedModule& module) const {
    return &module == kernel_.module;
  }

  Register constant(std::uint64_t value, bool wide);
  Register constant(const PerLane<std::uint32_t>& values);
  Register argument(std::size_t parameter, std::uint64_t offset, Type type, bool wide);
  Address address_of_argument(std::size_t parameter);
  std::uint32_t address_of_shared(const ptx::Variable& variable);
  std::uint32_t add_local_array(Extent extent);
  std::uint32_t line_index(const SourceLocation& where);

  // The address by which a call reaches a function, which is then decoded too.
  Address need_function(const LoadedModule& from, const std::string& name);
  void need_every_function();

 private:
  Register new_constant(bool wide);
  void need_routine(Address address);
  void finish();

  Program& program_;
  const FunctionEntry& kernel_;
  const std::uint32_t dynamic_offset_;
  std::uint32_t dynamic_alignment_ = 0;
  std::vector<Kernel::Parameter> parameters_;
  std::uint32_t parameter_bytes_ = 0;
  Executable executable_;

  std::vector<Address> wanted_;  // routine n is the function at wanted_[n]
  std::map<std::pair<std::uint64_t, bool>, Register> constants_;
  std::vector<std::string> builtins_;
  std::map<PerLane<std::uint32_t>, Register> patterns_;
  std::map<const ptx::Variable*, std::uint32_t> shared_addresses_;
  std::map<SourceLocation, std::uint32_t> line_indices_;
};

}  // namespace warplab::sim
