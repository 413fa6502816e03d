#include "simulator/debug/meanings.h"

#include <map>
#include <set>
#include <span>

#include "simulator/ptx/syntax.h"

namespace warplab::sim::debug {
namespace {

using Owners = std::map<std::string_view, int>;  // the variable of each register, by its name

Owners owners_in(const Routine& routine, const Symbols& symbols) {
  Owners owners;
  for (std::size_t number = 0; number < symbols.variables.size(); ++number) {
    const Variable& variable = symbols.variables[number];
    if (variable.function != routine.symbol) continue;
    for (const std::string& name : variable.registers) owners.try_emplace(name, number);
  }
  return owners;
}

// Where paths join, each moves its value into one register, and a last move hands that on. In
// `r = c ? 4 : v` the compiler says that this register is `v`, though the 4 goes there too.
void disown_junctions(Owners& owners, const Routine& routine, std::span<const Instruction> code) {
  std::map<std::string_view, int> moves_in;
  std::set<std::string_view> stay_with_owner;
  for (const Instruction& move : code) {
    if (!move.counted || move.statement == nullptr || !move.statement->opcode.starts_with("mov."))
      continue;
    const std::string_view to = routine.register_names[move.results[0].name];
    ++moves_in[to];
    if (!move.sources[0].in_frame()) continue;
    const auto giver = owners.find(routine.register_names[move.sources[0].name]);
    const auto taker = owners.find(to);
    if (giver != owners.end() && taker != owners.end() && giver->second == taker->second)
      stay_with_owner.insert(giver->first);
  }
  for (const auto& [name, count] : moves_in) {
    if (count > 1 && !stay_with_owner.contains(name)) owners.erase(name);
  }
}

// The call that each statement of inlined library code stands for.
std::map<const ptx::Statement*, const SourceLocation*> calls_in(const Routine& routine,
                                                                const Symbols& symbols) {
  std::map<const ptx::Statement*, const SourceLocation*> calls;
  for (const InlinedCall& call : symbols.inlined_calls) {
    if (call.function != routine.symbol || routine.syntax == nullptr) continue;
    const auto& labels = routine.syntax->scopes.at(0).labels;
    const auto first = labels.find(call.first_label);
    const auto end = labels.find(call.end_label);
    if (first == labels.end() || end == labels.end()) continue;
    for (std::size_t at = first->second; at < end->second; ++at)
      calls[&routine.syntax->statements.at(at)] = &call.where;
  }
  return calls;
}

bool reads_special(const Routine& routine, const Instruction& instruction) {
  const Register source = instruction.sources[0];
  for (const auto& [special, holder] : routine.specials) {
    if (source.in_frame() && source.index == holder.index && special != Special::FrameAddress)
      return true;
  }
  return false;
}

}  // namespace

std::vector<Meaning> find_meanings(const Executable& executable, const Symbols& symbols) {
  std::vector<Meaning> meanings(executable.code.size());
  for (const Routine& routine : executable.routines) {
    Owners owners = owners_in(routine, symbols);
    disown_junctions(
        owners, routine,
        std::span(executable.code).subspan(routine.entry, routine.end - routine.entry));
    const auto calls = calls_in(routine, symbols);
    for (std::uint32_t pc = routine.entry; pc < routine.end; ++pc) {
      const Instruction& instruction = executable.code[pc];
      Meaning& meaning = meanings[pc];
      meaning.routine = &routine;
      meaning.reads_special =
          instruction.action == Action::Compute && reads_special(routine, instruction);
      meaning.where = &executable.lines[instruction.line];
      if (const auto call = calls.find(instruction.statement);
          call != calls.end() && meaning.where->line == 0)
        meaning.where = call->second;
      meaning.variables.assign(instruction.result_count, -1);
      for (int at = 0; at < instruction.result_count; ++at) {
        const auto owner = owners.find(routine.register_names[instruction.result_list()[at].name]);
        if (owner == owners.end()) continue;
        meaning.variables[at] = owner->second;
        meaning.assigns = true;
      }
    }
  }
  return meanings;
}

}  // namespace warplab::sim::debug
