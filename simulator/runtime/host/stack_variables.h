// Where each function keeps its variables on the host's stack, from the debugging information.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplab::sim::runtime {

class StackVariables {
 public:
  struct Variable {
    std::string name;
    std::int64_t offset = 0;  // from the end of its frame, so below 0
    std::uint64_t size = 0;
  };

  // Takes what `readelf --debug-dump=info` prints.
  explicit StackVariables(const std::string& listing);

  // The variable at that offset in the frame of the function that has the instruction at `pc`.
  // Where several share the place, the one that reaches furthest.
  std::optional<Variable> at(std::uint64_t pc, std::int64_t offset) const;

 private:
  struct Function {
    std::uint64_t begin = 0;
    std::uint64_t size = 0;
    std::vector<Variable> variables;
  };

  std::vector<Function> functions_;
};

}  // namespace warplab::sim::runtime
