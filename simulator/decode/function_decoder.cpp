#include "simulator/decode/function_decoder.h"

#include <algorithm>
#include <unordered_map>

#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

using FamilyDecoder = void (*)(FunctionDecoder&, Opcode&);

// Cache hints change no result.
void decode_hint(FunctionDecoder& /*decoder*/, Opcode& opcode) { opcode = Opcode(opcode.name()); }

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
  };
  const auto found = kFamilies.find(name);
  return found != kFamilies.end() ? found->second : decode_compute;
}

std::string describe_instruction(const std::string& spelling) {
  const std::string name = Opcode(spelling).name();
  const auto among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (among({"tex", "tld4", "txq"})) return text("textures (`", spelling, "`)");
  if (among({"suld", "sust", "sured", "suq"})) return text("surfaces (`", spelling, "`)");
  if (among({"wmma", "mma", "ldmatrix", "movmatrix"})) {
    return text("tensor cores (`", spelling, "`)");
  }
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
  instruction.guarded = blank_.guarded;
  instruction.guard_negated = blank_.guard_negated;
  instruction.guard = blank_.guard;
  instruction.line = blank_.line;
  instruction.in_library = blank_.in_library;
  instruction.spot = blank_.spot;
  instruction.statement = blank_.statement;
  instruction.ptx_line = instruction.counted ? blank_.ptx_line : 0;
  if (instruction.action == Action::Branch) {
    instruction.otherwise = statement_ - function_.statements.data() + 1;
  }
  code_.instructions.push_back(instruction);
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
  if (results.size() > instruction.results.size() || sources.size() > instruction.sources.size()) {
    throw CannotDecode();
  }
  instruction.result_count = results.size();
  instruction.source_count = sources.size();
  std::ranges::copy(results, instruction.results.begin());
  std::ranges::copy(sources, instruction.sources.begin());
  return instruction;
}

}  // namespace warplab::sim
