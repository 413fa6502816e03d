#include "simulator/runtime/state/arrays.h"

#include <algorithm>

#include "simulator/runtime/host/array_name.h"

namespace warplab::sim::runtime {

Allocation& Arrays::allocate(std::uint64_t size, MemoryKind kind, const ProgramArray& facts) {
  return adopt(kind == MemoryKind::Device ? memory_.allocate(size, kind) : share(size, kind),
               facts);
}

Allocation& Arrays::register_host(Address base, std::uint64_t size, const ProgramArray& facts) {
  ZeroedBuffer mirror(size);
  Allocation& array = memory_.borrow({mirror.data(), size}, MemoryKind::Pinned, base);
  ++host_visible_;
  registered_[base].mirror = std::move(mirror);
  return adopt(array, facts);
}

void Arrays::free(Allocation& array, Site site) {
  const Address base = array.base;
  set_provenance(array, live_.at(base).allocated, site);
  if (is_host_visible(array)) --host_visible_;
  if (is_host_visible(array) && !is_registered(array)) {
    link_.unshare(base, array.size);
    overhead_bytes_ -= page_end(array.size) - array.size;
  }
  memory_.release(array);
  live_.erase(base);
  registered_.erase(base);
}

Allocation& Arrays::allocate_variable(std::uint64_t size) {
  return share(size, MemoryKind::Managed);
}

const ProgramArray* Arrays::facts_of(const Allocation& array) const {
  const auto found = live_.find(array.base);
  return found == live_.end() ? nullptr : &found->second;
}

Allocation& Arrays::share(std::uint64_t size, MemoryKind kind) {
  const ProgramLink::SharedBlock block = link_.share(size);
  ++host_visible_;
  overhead_bytes_ += page_end(size) - size;
  fill_with_unset_words({block.bytes.data(), page_end(size)});
  Allocation& array = memory_.borrow(block.bytes, kind, block.address);
  std::ranges::fill(array.states, kNeverWritten);
  array.hides_host_writes = true;
  return array;
}

Allocation& Arrays::adopt(Allocation& array, const ProgramArray& facts) {
  live_[array.base] = facts;
  set_provenance(array, facts.allocated, kUnknownSite);
  return array;
}

void Arrays::set_provenance(Allocation& array, Site allocated, Site freed) {
  array.provenance = [this, allocated, freed] {
    return Provenance{allocated_name(sites_.source_of(allocated)), sites_.line_of(allocated),
                      sites_.line_of(freed)};
  };
}

}  // namespace warplab::sim::runtime
