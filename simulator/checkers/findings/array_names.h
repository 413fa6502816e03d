// How a kernel's findings name an array, whichever memory it is in.
#pragma once

#include <string>
#include <string_view>

#include "simulator/exec/events/observer.h"

namespace warplab::sim {

struct ArrayDescription {
  std::string name;         // "tile"; empty when unknown
  std::string phrase;       // "`tile`", or "a local array"
  std::int64_t offset = 0;  // of its start, in the terms of `WarpAccess::offsets`
  const Allocation* allocation = nullptr;
  std::uint32_t bytes = 0;
  std::vector<std::uint32_t> shape;  // as the source declares it; empty when unknown

  // "`tile[15][0]`", or "element 5 of a local array". `index` counts units of `unit_bytes`.
  std::string element(std::int64_t index, int unit_bytes) const;
  void add_to(Finding& finding) const;
};

ArrayDescription describe(const Allocation& array);
ArrayDescription describe(const Launch& launch, Space space, std::uint32_t array_number);

std::string_view name_of(Space space);                      // "shared memory"
std::string_view noun_for(const Instruction& instruction);  // "read"
std::string_view verb_for(const Instruction& instruction);  // "reads"

}  // namespace warplab::sim
