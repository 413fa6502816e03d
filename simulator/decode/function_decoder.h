// Turns one function's statements into instructions. Each family of instructions has a decoder in
// a file of its own; this class resolves their operands and collects what they emit.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "simulator/decode/frame_layout.h"
#include "simulator/decode/function_code.h"
#include "simulator/decode/kernel_builder.h"
#include "simulator/ptx/opcode.h"

namespace warplab::sim {

// A register and a constant to add to it.
struct BaseAndOffset {
  Register base;
  std::uint64_t offset = 0;
};

class FunctionDecoder {
 public:
  FunctionDecoder(KernelBuilder& builder, const FunctionEntry& function);

  // Appends the function to the executable's code.
  Routine decode();

  KernelBuilder& builder() { return builder_; }
  const LoadedModule& module() const { return module_; }
  const ptx::Statement& statement() const { return *statement_; }
  bool in_kernel() const { return function_.is_kernel; }

  // The statement's operands, which must number from `least` to `most`.
  const std::vector<ptx::Operand>& operands(std::size_t least, std::size_t most) const;

  // A register that holds the operand at the width of `type`; any conversion is emitted first.
  Register read(const ptx::Operand& operand, Type type);
  // A register for a result of `type`; any conversion is emitted after the instruction.
  Register write(const ptx::Operand& operand, Type type);
  Register temporary(bool wide);
  Register carry_flag();
  Register special(Special which, std::string_view name, bool wide);
  BaseAndOffset address(const ptx::Operand& operand);

  // The operand's address with its offset added, in 64 bits.
  Register whole_address(const ptx::Operand& operand);

  const ptx::Variable* find_variable(std::string_view name) const;
  std::optional<std::size_t> kernel_parameter(std::string_view name) const;
  Extent frame_variable(const ptx::Operand& operand) const;
  // What to add to the depot's address to reach `offset` within the array that holds it.
  std::uint64_t depot_displacement(std::uint64_t offset);
  std::uint32_t label(std::string_view name) const;
  std::uint32_t branch_table(std::string_view name);

  // Emits under the statement's guard and line.
  void emit(Instruction instruction);
  void emit_compute(std::string_view opcode, Register result, const std::vector<Register>& sources);
  Register computed(std::string_view opcode, const std::vector<Register>& sources);
  void emit_where(Register predicate, Instruction instruction);
  void emit_part(Action action, MemoryDetails memory, Register address);

 private:
  void decode_statement();
  void refuse(const std::string& what);
  std::optional<Register> find_register(std::string_view name);
  std::optional<Register> special_register(std::string_view name);
  Register named_register(std::string_view name, bool wide);
  BaseAndOffset address_of_name(const std::string& name);
  Register resized(Register source, bool wide);
  std::uint32_t local_array_number(const Extent& extent, std::uint32_t shift);

  KernelBuilder& builder_;
  const LoadedModule& module_;
  const ptx::Function& function_;
  const FrameLayout frame_;
  FunctionCode code_;

  std::map<std::pair<const ptx::Variable*, std::uint32_t>, Register> registers_;
  std::map<const Extent*, std::uint32_t> local_array_numbers_;

  const ptx::Statement* statement_ = nullptr;
  Instruction blank_;  // carries the statement's guard and line
  struct Widening {
    Register from, to;
    bool is_signed;
  };
  std::vector<Widening> widenings_;
};

// The families. Each takes the modifiers it knows, and throws CannotDecode otherwise.
void decode_compute(FunctionDecoder& decoder, Opcode& opcode);
void decode_load(FunctionDecoder& decoder, Opcode& opcode);
void decode_store(FunctionDecoder& decoder, Opcode& opcode);
void decode_atomic(FunctionDecoder& decoder, Opcode& opcode);
void decode_address_conversion(FunctionDecoder& decoder, Opcode& opcode);
void decode_space_test(FunctionDecoder& decoder, Opcode& opcode);
void decode_fence(FunctionDecoder& decoder, Opcode& opcode);
void decode_barrier(FunctionDecoder& decoder, Opcode& opcode);
void decode_shuffle(FunctionDecoder& decoder, Opcode& opcode);
void decode_vote(FunctionDecoder& decoder, Opcode& opcode);
void decode_match(FunctionDecoder& decoder, Opcode& opcode);
void decode_reduction(FunctionDecoder& decoder, Opcode& opcode);
void decode_active_mask(FunctionDecoder& decoder, Opcode& opcode);
void decode_branch(FunctionDecoder& decoder, Opcode& opcode);
void decode_indexed_branch(FunctionDecoder& decoder, Opcode& opcode);
void decode_call(FunctionDecoder& decoder, Opcode& opcode);
void decode_stop(FunctionDecoder& decoder, Opcode& opcode);
void decode_sleep(FunctionDecoder& decoder, Opcode& opcode);
void decode_election(FunctionDecoder& decoder, Opcode& opcode);
void decode_wmma(FunctionDecoder& decoder, Opcode& opcode);
void decode_fragment_access(FunctionDecoder& decoder, Opcode& opcode);
void decode_matrix_rows(FunctionDecoder& decoder, Opcode& opcode);
void decode_matrix_transpose(FunctionDecoder& decoder, Opcode& opcode);
void decode_mma(FunctionDecoder& decoder, Opcode& opcode);
void decode_wgmma(FunctionDecoder& decoder, Opcode& opcode);
void decode_copy(FunctionDecoder& decoder, Opcode& opcode);
void decode_mbarrier(FunctionDecoder& decoder, Opcode& opcode);
void decode_cluster_barrier(FunctionDecoder& decoder, Opcode& opcode);
void decode_block_mapping(FunctionDecoder& decoder, Opcode& opcode);
void decode_block_rank(FunctionDecoder& decoder, Opcode& opcode);
void decode_fetch(FunctionDecoder& decoder, Opcode& opcode);
void decode_texture_query(FunctionDecoder& decoder, Opcode& opcode);
void decode_surface_access(FunctionDecoder& decoder, Opcode& opcode);

// st.async and red.async.
void decode_remote_write(FunctionDecoder& decoder, Opcode& opcode);

// Parts of those that other families need too.
Space take_space(Opcode& opcode);
Shape take_shape(Opcode& opcode);
std::optional<Element> take_element(Opcode& opcode);
void emit_convergence(FunctionDecoder& decoder);
void emit_group_action(FunctionDecoder& decoder, Opcode& opcode, Queue queue);
std::uint64_t literal_in(const ptx::Operand& operand);

// A lone operand, or the items of a list.
std::vector<ptx::Operand> flatten(const ptx::Operand& operand);

Instruction make_instruction(Action action, const std::vector<Register>& results,
                             const std::vector<Register>& sources);
Instruction make_compute(const Operation& operation, const std::vector<Register>& results,
                         const std::vector<Register>& sources);

template <class T>
T required(std::optional<T> value) {
  if (!value) throw CannotDecode();
  return *std::move(value);
}

}  // namespace warplab::sim
