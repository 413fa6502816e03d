#include "simulator/runtime/host/stack_variables.h"

#include <cstdlib>
#include <map>
#include <sstream>

namespace warplab::sim::runtime {
namespace {

// The attributes that matter here, of one entry in DWARF's tree.
struct DebugEntry {
  int depth = 0;
  std::string tag;
  std::string name;
  std::uint64_t type = 0;  // or the entry that this one is an instance of
  std::uint64_t byte_size = 0;
  std::uint64_t elements = 1;  // of an array
  std::uint64_t low_pc = 0;
  std::uint64_t code_bytes = 0;
  std::optional<std::int64_t> frame_offset;
  bool has_plain_frame = false;
};

using DebugEntries = std::map<std::uint64_t, DebugEntry>;

// From a row such as `    <2c10>   DW_AT_type        : <0x5a5>`.
void read_attribute(std::string_view row, DebugEntry& entry, DebugEntry& last_array) {
  const auto is = [&](std::string_view name) { return row.find(name) != row.npos; };
  const std::string last_word(row.substr(row.find_last_of(" <") + 1));
  const auto number = [&] { return std::strtoull(last_word.c_str(), nullptr, 0); };
  if (is("DW_AT_name")) entry.name = last_word;
  if (is("DW_AT_type") || is("DW_AT_abstract_origin")) entry.type = number();
  if (is("DW_AT_byte_size")) entry.byte_size = number();
  if (is("DW_AT_low_pc")) entry.low_pc = number();
  if (is("DW_AT_high_pc")) entry.code_bytes = number();
  if (is("DW_AT_upper_bound")) last_array.elements *= is("DW_OP_") ? 0 : number() + 1;
  if (is("DW_AT_frame_base")) entry.has_plain_frame = is("(DW_OP_call_frame_cfa)");
  if (is("DW_AT_location") && is("(DW_OP_fbreg: ") && !is(";")) {
    entry.frame_offset = std::strtoll(last_word.c_str(), nullptr, 10);
  }
}

DebugEntries read_entries(const std::string& listing) {
  DebugEntries entries;
  DebugEntry none;
  DebugEntry* entry = &none;
  DebugEntry* last_array = &none;
  std::istringstream rows(listing);
  for (std::string row; std::getline(rows, row);) {
    if (!row.starts_with(" <")) {
      read_attribute(row, *entry, *last_array);
      continue;
    }
    // ` <2><2c08>: Abbrev Number: 8 (DW_TAG_variable)`
    char* rest = nullptr;
    const auto depth = static_cast<int>(std::strtol(&row[2], &rest, 10));
    entry = &entries[std::strtoull(rest + std::string_view(rest).find('<') + 1, nullptr, 16)];
    entry->depth = depth;
    if (const std::size_t tag = row.find("DW_TAG_"); tag != row.npos) entry->tag = row.substr(tag);
    if (entry->tag.starts_with("DW_TAG_array_type")) last_array = entry;
  }
  return entries;
}

// Follows a variable through its typedefs and array types. The size is 0 if it is unknown.
StackVariables::Variable describe_variable(const DebugEntries& entries,
                                           const DebugEntry& variable) {
  constexpr int kLongestChain = 32;
  std::string name = variable.name;
  std::uint64_t elements = 1;
  const DebugEntry* entry = &variable;
  for (int link = 0; link < kLongestChain && entry->byte_size == 0; ++link) {
    const auto next = entries.find(entry->type);
    if (next == entries.end()) break;
    elements *= entry->elements;
    entry = &next->second;
    if (name.empty() && entry->tag == variable.tag) name = entry->name;
  }
  return {name, variable.frame_offset.value_or(0), elements * entry->byte_size};
}

}  // namespace

StackVariables::StackVariables(const std::string& listing) {
  const DebugEntries entries = read_entries(listing);
  std::vector<std::pair<int, std::size_t>> open;  // each enclosing function's depth and number
  for (const auto& [position, entry] : entries) {
    while (!open.empty() && open.back().first >= entry.depth) open.pop_back();
    if (entry.tag.starts_with("DW_TAG_subprogram")) {
      open.emplace_back(entry.depth, functions_.size());
      functions_.push_back({entry.low_pc, entry.has_plain_frame ? entry.code_bytes : 0});
    } else if (entry.frame_offset && !open.empty()) {
      functions_[open.back().second].variables.push_back(describe_variable(entries, entry));
    }
  }
}

std::optional<StackVariables::Variable> StackVariables::at(std::uint64_t pc,
                                                           std::int64_t offset) const {
  const auto end_of = [](const Variable& each) {
    return each.offset + static_cast<std::int64_t>(each.size);
  };
  std::optional<Variable> best;
  for (const Function& function : functions_) {
    if (pc - function.begin >= function.size) continue;
    for (const Variable& variable : function.variables) {
      const bool holds_it = variable.offset <= offset && offset < end_of(variable);
      if (holds_it && (!best || end_of(variable) > end_of(*best))) best = variable;
    }
  }
  return best;
}

}  // namespace warplab::sim::runtime
