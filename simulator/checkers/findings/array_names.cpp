#include "simulator/checkers/findings/array_names.h"

#include "simulator/exec/state/launch.h"
#include "simulator/memory/array_wording.h"
#include "simulator/report/text.h"

namespace warplab::sim {

std::string ArrayDescription::element(std::int64_t index, int unit_bytes) const {
  if (name.empty()) return text("element ", index, " of ", phrase);
  if (shape.empty()) return text('`', name, '[', index, "]`");
  std::string subscripts;
  std::int64_t rest = index * unit_bytes;
  std::int64_t stride = bytes;
  for (const std::uint32_t extent : shape) {
    stride = std::max<std::int64_t>(stride / std::max(extent, 1U), 1);
    const std::int64_t subscript = rest / stride - (rest % stride < 0 ? 1 : 0);
    subscripts += text('[', subscript, ']');
    rest -= subscript * stride;
  }
  return text('`', name, subscripts, '`');
}

void ArrayDescription::add_to(Finding& finding) const {
  finding.array = name;
  if (allocation != nullptr) point_to(finding, *allocation);
}

ArrayDescription describe(const Allocation& array) {
  return {array.provenance().name, name_of(array.whole()),
          -static_cast<std::int64_t>(array.offset_in_whole()), &array.whole()};
}

ArrayDescription describe(const Launch& launch, Space space, std::uint32_t array_number) {
  if (space == Space::Local) return {.phrase = launch.executable.local_arrays[array_number].name};
  if (space != Space::Shared) return describe(launch.sites.allocation(array_number));
  const Extent array = launch.shared_array(array_number);
  ArrayDescription shared{array.name, text('`', array.name, '`'), array.offset, nullptr,
                          array.size};
  const auto& shapes = launch.options.shared_shapes;
  if (const auto shape = shapes.find(array.symbol); shape != shapes.end()) {
    shared.shape = shape->second;
  }
  return shared;
}

std::string_view name_of(Space space) {
  if (space == Space::Shared) return "shared memory";
  if (space == Space::Constant) return "constant memory";
  return space == Space::Local ? "local memory" : "global memory";
}

std::string_view noun_for(const Instruction& instruction) {
  if (instruction.action == Action::Load) return "read";
  return instruction.action == Action::Store ? "write" : "atomic update";
}

std::string_view verb_for(const Instruction& instruction) {
  if (instruction.action == Action::Load) return "reads";
  return instruction.action == Action::Store ? "writes" : "updates";
}

}  // namespace warplab::sim
