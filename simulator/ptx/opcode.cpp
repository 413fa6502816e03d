#include "simulator/ptx/opcode.h"

#include <algorithm>

namespace warplab::sim {

Opcode::Opcode(std::string_view spelling) {
  std::size_t dot = spelling.find('.');
  name_ = spelling.substr(0, dot);
  while (dot != std::string_view::npos) {
    spelling.remove_prefix(dot + 1);
    dot = spelling.find('.');
    modifiers_.emplace_back(spelling.substr(0, dot));
  }
}

bool Opcode::take(std::string_view modifier) { return take_one_of({modifier}).has_value(); }

std::optional<int> Opcode::take_one_of(std::initializer_list<std::string_view> choices) {
  for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
    const auto* choice = std::ranges::find(choices, *modifier);
    if (choice == choices.end()) continue;
    modifiers_.erase(modifier);
    return static_cast<int>(choice - choices.begin());
  }
  return std::nullopt;
}

std::optional<Type> Opcode::take_type() { return take_read(type_named); }

}  // namespace warplab::sim
