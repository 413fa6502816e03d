#include "simulator/runtime/host/result_use.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

namespace warplab::sim::runtime {

namespace {

constexpr std::size_t kMostInstructions = 64;

struct MachineInstruction {
  std::string name;
  std::vector<std::string> operands;  // as written, split at every comma
  std::uint64_t next = 0;             // 0 for the last of a listing

  bool is(std::initializer_list<std::string_view> starts) const {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return name.starts_with(start); });
  }
  bool is_exactly(std::initializer_list<std::string_view> names) const {
    return std::ranges::find(names, name) != names.end();
  }
  // Of a direct jump, or else 0.
  std::uint64_t target() const {
    return operands.empty() ? 0 : std::strtoull(operands.back().c_str(), nullptr, 16);
  }
};

// A row is as in "  4f2:\tmov    %eax,-0x4(%rbp)".
void read_listing(const std::string& listing, std::map<std::uint64_t, MachineInstruction>& code) {
  std::istringstream rows(listing);
  MachineInstruction* previous = nullptr;
  for (std::string row; std::getline(rows, row);) {
    if (row.find(":\t") == row.npos) continue;
    std::istringstream fields(
        row.substr(0, std::min({row.find('<'), row.find("# "), row.find("//")})));
    std::uint64_t address = 0;
    char colon = 0;
    MachineInstruction instruction;
    fields >> std::hex >> address >> colon >> instruction.name;
    for (std::string operand; std::getline(fields >> std::ws, operand, ',');) {
      instruction.operands.push_back(operand.substr(0, operand.find_last_not_of(" \t") + 1));
    }
    if (previous != nullptr) previous->next = address;
    previous = &(code[address] = instruction);
  }
}

bool is_result(std::string_view operand) {
  constexpr std::string_view kNames[] = {"%rax", "%eax", "%ax", "%al", "x0", "w0"};
  return std::ranges::find(kNames, operand) != std::end(kNames);
}

// Also as a part of an address, as in "0x8(%rax)" and "[x0".
bool mentions_result(std::string_view operand) {
  return is_result(operand) || operand.find("%rax") != operand.npos || operand.starts_with("[x0");
}

enum class Effect { None, Reads, Overwrites, Returns, Jumps, MayJump };

// x86 names the destination last, and AArch64 first.
bool only_writes_result(const MachineInstruction& instruction) {
  const std::vector<std::string>& operands = instruction.operands;
  const auto mentions = std::ranges::count_if(operands, mentions_result);
  if (instruction.is({"xor"})) return operands.size() == 2 && mentions == 2;
  if (mentions != 1) return false;
  if (operands.back().starts_with('%') && is_result(operands.back())) {
    return instruction.is({"mov", "lea", "pop", "cvt", "set"});
  }
  return !operands.front().starts_with('%') && is_result(operands.front()) &&
         !instruction.is({"st", "cb", "tb", "cmp", "cmn", "ccm", "tst"});
}

Effect effect_of(const MachineInstruction& instruction) {
  const bool is_padding =
      instruction.is({"nop"}) || instruction.is_exactly({"cs", "data16", "xchg"});
  if (is_padding) return Effect::None;
  if (instruction.is({"ret"})) return Effect::Returns;
  if (instruction.is({"call"}) || instruction.is_exactly({"bl", "blr"})) return Effect::Overwrites;
  if (instruction.is({"cltq", "cltd"})) return Effect::Reads;
  if (std::ranges::any_of(instruction.operands, mentions_result)) {
    return only_writes_result(instruction) ? Effect::Overwrites : Effect::Reads;
  }
  if (instruction.is({"jmp"}) || instruction.is_exactly({"b", "br"})) return Effect::Jumps;
  return instruction.is({"j", "b.", "cbz", "cbnz", "tbz", "tbnz"}) ? Effect::MayJump : Effect::None;
}

}  // namespace

ResultUse result_use_at(std::uint64_t return_address, const Disassembler& disassemble) {
  std::map<std::uint64_t, MachineInstruction> code;
  std::set<std::uint64_t> seen;
  std::vector<std::uint64_t> pending{return_address};
  bool is_returned = false;
  while (!pending.empty()) {
    const std::uint64_t address = pending.back();
    pending.pop_back();
    if (!seen.insert(address).second) continue;
    if (address == 0 || seen.size() > kMostInstructions) return ResultUse::Unknown;
    if (code[address].next == 0) read_listing(disassemble(address), code);
    const MachineInstruction& instruction = code[address];
    const Effect effect = effect_of(instruction);
    if (effect == Effect::Reads) return ResultUse::Used;
    is_returned |= effect == Effect::Returns;
    if (effect == Effect::Jumps || effect == Effect::MayJump)
      pending.push_back(instruction.target());
    if (effect == Effect::None || effect == Effect::MayJump) pending.push_back(instruction.next);
  }
  return is_returned ? ResultUse::Returned : ResultUse::Dropped;
}

}  // namespace warplab::sim::runtime
