// An instruction's name and modifiers, such as `fma.rn.ftz.f32`.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "simulator/ptx/types.h"

namespace warplab::sim {

// A decoder takes the modifiers it understands, in any order. Whatever is left makes the
// instruction unsupported, so none is ever run with a modifier ignored.
class Opcode {
 public:
  explicit Opcode(std::string_view spelling);

  const std::string& name() const { return name_; }

  bool take(std::string_view modifier);
  // The position in `choices` of the first remaining modifier that is among them.
  std::optional<int> take_one_of(std::initializer_list<std::string_view> choices);
  // Likewise, and gives the value that stands beside the one that was there.
  template <class Value>
  std::optional<Value> take_value(
      std::initializer_list<std::pair<std::string_view, Value>> choices) {
    for (const auto& [modifier, value] : choices) {
      if (take(modifier)) return value;
    }
    return std::nullopt;
  }
  // What `read` makes of the first remaining modifier of which it makes anything.
  template <class Read>
  auto take_read(Read read) -> decltype(read(std::string_view())) {
    for (auto modifier = modifiers_.begin(); modifier != modifiers_.end(); ++modifier) {
      const auto value = read(*modifier);
      if (!value) continue;
      modifiers_.erase(modifier);
      return value;
    }
    return std::nullopt;
  }

  // The first remaining type.
  std::optional<Type> take_type();

  bool all_taken() const { return modifiers_.empty(); }

 private:
  std::string name_;
  std::vector<std::string> modifiers_;
};

}  // namespace warplab::sim
