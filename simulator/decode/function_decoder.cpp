#include "simulator/decode/function_decoder.h"

#include <algorithm>
#include <unordered_map>

#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

using FamilyDecoder = void (*)(FunctionDecoder&, Opcode&);

// Hints about caches, registers and when the next kernel may start change no result.
void decode_hint(FunctionDecoder& /*decoder*/, Opcode& opcode) { opcode = Opcode(opcode.name()); }

void decode_policy(FunctionDecoder& decoder, Opcode& opcode) {
  decode_hint(decoder, opcode);
  decoder.emit_compute("mov.b64", decoder.write(decoder.operands(1, 4)[0], Type::B64),
                       {decoder.builder().constant(0, true)});
}

// Any name that is not here is looked up in simulator/ops.
FamilyDecoder family_of(const std::string& name) {
  static const std::unordered_map<std::string_view, FamilyDecoder> kFamilies = {
      {"ld", decode_load},
      {"ldu", decode_load},
      {"st", decode_store},
      {"atom", decode_atomic},
      {"red", decode_atomic},
      {"cvta", decode_address_conversion},
      {"isspacep", decode_space_test},
      {"prefetch", decode_hint},
      {"prefetchu", decode_hint},
      {"membar", decode_fence},
      {"fence", decode_fence},
      {"bar", decode_barrier},
      {"barrier", decode_barrier},
      {"shfl", decode_shuffle},
      {"vote", decode_vote},
      {"match", decode_match},
      {"redux", decode_reduction},
      {"activemask", decode_active_mask},
      {"bra", decode_branch},
      {"brx", decode_indexed_branch},
      {"call", decode_call},
      {"ret", decode_stop},
      {"exit", decode_stop},
      {"trap", decode_stop},
      {"brkpt", decode_stop},
      {"nanosleep", decode_sleep},
      {"elect", decode_election},
      {"wmma", decode_wmma},
      {"mma", decode_mma},
      {"wgmma", decode_wgmma},
      {"ldmatrix", decode_matrix_rows},
      {"stmatrix", decode_matrix_rows},
      {"movmatrix", decode_matrix_transpose},
      {"cp", decode_copy},
      {"mbarrier", decode_mbarrier},
      {"mapa", decode_block_mapping},
      {"getctarank", decode_block_rank},
      {"tex", decode_fetch},
      {"tld4", decode_fetch},
      {"txq", decode_texture_query},
      {"suq", decode_texture_query},
      {"suld", decode_surface_access},
      {"sust", decode_surface_access},
      {"sured", decode_surface_access},
      {"createpolicy", decode_policy},
      {"applypriority", decode_hint},
      {"discard", decode_hint},
      {"griddepcontrol", decode_hint},
      {"setmaxnreg", decode_hint},
      {"pmevent", decode_hint},
  };
  const auto found = kFamilies.find(name);
  return found != kFamilies.end() ? found->second : decode_compute;
}

std::string describe_instruction(const std::string& spelling) {
  if (spelling.starts_with("tcgen05")) return text("Blackwell's tensor cores (`", spelling, "`)");
  return text("the PTX instruction `", spelling, '`');
}

}  // namespace

FunctionDecoder::FunctionDecoder(KernelBuilder& builder, const FunctionEntry& function)
    : builder_(builder),
      module_(*function.module),
      function_(*function.syntax),
      frame_(lay_out_frame(function_)) {}

Routine FunctionDecoder::decode() {
  Routine& routine = code_.routine;
  routine.symbol = function_.name;
  routine.syntax = &function_;
  blank_.line = builder_.line_index(module_.place_of(function_.spot).user_line);
  if (frame_.bytes > kMaxStackBytes / 2) {
    refuse("more than 512 KiB of local memory for each thread");
  } else {
    routine.frame_bytes = frame_.bytes;
    if (frame_.depot != nullptr) routine.depot_offset = frame_.variables.at(frame_.depot).offset;
    for (const auto& [variables, extents] : {std::pair(&function_.parameters, &routine.parameters),
                                             std::pair(&function_.returns, &routine.returns)}) {
      for (const ptx::Variable& variable : *variables) {
        const auto placed = frame_.variables.find(&variable);
        if (placed != frame_.variables.end()) extents->push_back(placed->second);
      }
    }
  }

  std::vector<std::uint32_t> first_instruction;
  for (const ptx::Statement& statement : function_.statements) {
    first_instruction.push_back(code_.instructions.size());
    statement_ = &statement;
    decode_statement();
  }
  first_instruction.push_back(code_.instructions.size());
  blank_.guarded = false;
  emit({.action = in_kernel() ? Action::Exit : Action::Return, .counted = false});
  for (Instruction& instruction : code_.instructions) {
    for_each_target(instruction, code_, [&](auto& target) { target = first_instruction[target]; });
  }

  Executable& executable = builder_.executable();
  order_blocks(code_);
  analyse_value_flow(code_);
  find_written_arguments(code_, executable);
  find_steering_loads(code_, executable);
  find_counted_loops(code_);
  if (!module_.syntax.is_for_debugger) bypass_copies(code_);
  assign_slots(code_);

  routine.entry = executable.code.size();
  for (Instruction& instruction : code_.instructions) {
    for_each_target(instruction, code_, [&](auto& target) { target += routine.entry; });
    if (instruction.action == Action::IndexedBranch) {
      executable.branch_tables.push_back(code_.branch_tables[instruction.target]);
      instruction.target = executable.branch_tables.size() - 1;
    }
    if (instruction.counted_loop >= 0) {
      executable.counted_loops.push_back(code_.counted_loops[instruction.counted_loop]);
      instruction.counted_loop = static_cast<int>(executable.counted_loops.size()) - 1;
    }
    executable.code.push_back(instruction);
  }
  routine.end = executable.code.size();
  return routine;
}

void FunctionDecoder::decode_statement() {
  const SourcePlace place = module_.place_of(statement_->spot);
  blank_ = {.line = builder_.line_index(place.user_line),
            .in_library = place.in_library,
            .spot = statement_->spot,
            .ptx_line = builder_.is_in_module_of_kernel(module_) ? statement_->line : 0,
            .statement = statement_};
  const std::size_t start = code_.instructions.size();
  try {
    if (!statement_->readable) throw CannotDecode();
    if (statement_->guard) {
      blank_.guard = read({.name = statement_->guard->name}, Type::Pred);
      blank_.guarded = true;
      blank_.guard_negated = statement_->guard->negated;
    }
    Opcode opcode(statement_->opcode);
    family_of(opcode.name())(*this, opcode);
    if (!opcode.all_taken()) throw CannotDecode();
    for (const Widening& widening : widenings_) {
      emit_compute(widening.is_signed ? "cvt.s64.s32" : "cvt.u64.u32", widening.to,
                   {widening.from});
    }
  } catch (const CannotDecode& error) {
    code_.instructions.resize(start);
    refuse(*error.what() != '\0' ? error.what() : describe_instruction(statement_->opcode));
  }
  widenings_.clear();
}

void FunctionDecoder::refuse(const std::string& what) {
  std::vector<std::string>& refusals = builder_.executable().refusals;
  emit({.action = Action::Unsupported, .target = static_cast<std::uint32_t>(refusals.size())});
  refusals.push_back(what);
}

const std::vector<ptx::Operand>& FunctionDecoder::operands(std::size_t least,
                                                           std::size_t most) const {
  const std::size_t count = statement_->operands.size();
  if (count < least || count > most) throw CannotDecode();
  return statement_->operands;
}

void FunctionDecoder::emit(Instruction instruction) {
  if (!instruction.guarded) {
    instruction.guarded = blank_.guarded;
    instruction.guard_negated = blank_.guard_negated;
    instruction.guard = blank_.guard;
  }
  instruction.line = blank_.line;
  instruction.in_library = blank_.in_library;
  instruction.spot = blank_.spot;
  instruction.statement = blank_.statement;
  instruction.ptx_line = instruction.counted || instruction.memory.is_part ? blank_.ptx_line : 0;
  if (instruction.action == Action::Branch) {
    instruction.otherwise = statement_ - function_.statements.data() + 1;
  }
  code_.instructions.push_back(std::move(instruction));
}

void FunctionDecoder::emit_where(Register predicate, Instruction instruction) {
  if (blank_.guarded) {
    const Register both = temporary(false);
    blank_.guarded = false;
    emit_compute(blank_.guard_negated ? "not.pred" : "mov.pred", both, {blank_.guard});
    emit_compute("and.pred", both, {both, predicate});
    blank_.guarded = true;
    predicate = both;
  }
  instruction.guarded = true;
  instruction.guard = predicate;
  emit(std::move(instruction));
}

void FunctionDecoder::emit_part(Action action, MemoryDetails memory, Register address) {
  Instruction part = make_instruction(action, {}, {address});
  part.memory = memory;
  part.memory.is_part = true;
  part.counted = false;
  part.guarded = true;
  part.guard = builder_.constant(0, false);
  emit(std::move(part));
}

Register FunctionDecoder::computed(std::string_view opcode, const std::vector<Register>& sources) {
  const Operation operation =
      required(find_operation(Opcode(opcode), {1, static_cast<int>(sources.size())}));
  const Register result = temporary(size_of(operation.results[0]) == 8);
  emit_compute(opcode, result, sources);
  return result;
}

void FunctionDecoder::emit_compute(std::string_view opcode, Register result,
                                   const std::vector<Register>& sources) {
  const Operation operation =
      required(find_operation(Opcode(opcode), {1, static_cast<int>(sources.size())}));
  Instruction instruction = make_compute(operation, {result}, sources);
  instruction.counted = false;
  emit(instruction);
}

std::uint32_t FunctionDecoder::label(std::string_view name) const {
  for (int scope = statement_->scope; scope >= 0; scope = function_.scopes[scope].parent) {
    const auto& labels = function_.scopes[scope].labels;
    if (const auto found = labels.find(name); found != labels.end()) return found->second;
  }
  throw CannotDecode();
}

std::uint32_t FunctionDecoder::branch_table(std::string_view name) {
  for (int scope = statement_->scope; scope >= 0; scope = function_.scopes[scope].parent) {
    const auto& tables = function_.scopes[scope].branch_tables;
    const auto found = tables.find(name);
    if (found == tables.end()) continue;
    std::vector<std::uint32_t> targets;
    for (const std::string& target : found->second) targets.push_back(label(target));
    code_.branch_tables.push_back(std::move(targets));
    return code_.branch_tables.size() - 1;
  }
  throw CannotDecode();
}

Instruction make_instruction(Action action, const std::vector<Register>& results,
                             const std::vector<Register>& sources) {
  Instruction instruction{.action = action};
  if (results.size() > UINT8_MAX || sources.size() > UINT8_MAX) throw CannotDecode();
  instruction.result_count = results.size();
  instruction.source_count = sources.size();
  if (results.size() > instruction.results.size()) instruction.many_results = results;
  if (sources.size() > instruction.sources.size()) instruction.many_sources = sources;
  std::ranges::copy(results, instruction.result_list().begin());
  std::ranges::copy(sources, instruction.source_list().begin());
  return instruction;
}

}  // namespace warplab::sim
