// What the program's file says about its addresses, asked of binutils when first needed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/report/finding.h"
#include "simulator/runtime/host/result_use.h"
#include "simulator/runtime/host/stack_variables.h"
#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime {

class HostBinary {
 public:
  struct Object {
    std::string name;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
  };

  explicit HostBinary(std::string path);
  ~HostBinary();

  void loaded_at(const protocol::Image& image) { image_ = image; }
  bool contains(std::uint64_t address) const {
    return address >= image_.begin && address < image_.end;
  }

  // The line of the code at `address`, then those that it was inlined into.
  std::vector<SourceLocation> lines_at(std::uint64_t address);

  // What the code does with the result of the call that holds `address`.
  ResultUse result_use_at(std::uint64_t address);

  // The global or static variable that holds `address`.
  std::optional<Object> object_at(std::uint64_t address);

  // The variable on the stack that holds a copy's first byte.
  std::optional<Object> stack_object_at(const protocol::CopySide& side);

 private:
  class Tool;

  void read_objects();

  std::string path_;
  protocol::Image image_{};
  std::unique_ptr<Tool> addr2line_;
  std::map<std::uint64_t, ResultUse> result_uses_;
  std::optional<StackVariables> stack_variables_;
  std::optional<std::map<std::uint64_t, Object>> objects_;  // by address in the file
};

}  // namespace warplab::sim::runtime
