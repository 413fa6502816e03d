#include "simulator/memory/array_wording.h"

#include "simulator/report/text.h"

namespace warplab::sim {

std::string name_of(const Allocation& array) {
  const std::string name = array.provenance().name;
  if (!name.empty()) return text('`', name, '`');
  if (array.kind == MemoryKind::Heap) return "the block from malloc";
  if (array.kind == MemoryKind::Parameter) return "the kernel's arguments";
  if (array.kind == MemoryKind::Managed) return "the managed array";
  return array.kind == MemoryKind::Pinned ? "the pinned array" : "the device array";
}

void point_to(Finding& finding, const Allocation& array) {
  const Provenance origin = array.provenance();
  finding.array = origin.name;
  if (origin.allocated.line != 0 && origin.allocated != finding.where) {
    finding.related.push_back(
        {origin.allocated, text(counted(array.size, "byte"), " allocated here")});
  }
  if (origin.freed.line != 0) finding.related.push_back({origin.freed, "freed here"});
}

}  // namespace warplab::sim
