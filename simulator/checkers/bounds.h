// Findings about addresses. An access that strays a little is dropped and the kernel goes on, as it
// would on a GPU; the rest end the kernel.
#pragma once

#include "simulator/exec/addressing.h"

namespace warplab::sim {

// `offset` is in bytes from the start of the region.
void report_overrun(const Step& step, int lane, const Region& region, std::int64_t offset);
void report_use_after_free(const Step& step, int lane, const Allocation& array, Address address);
void report_dead_local(const Step& step, int lane);

[[noreturn]] void stop_at_wild_address(const Step& step, int lane, Address address);
[[noreturn]] void stop_at_misaligned(const Step& step, int lane, const Region& region,
                                     Address address);
[[noreturn]] void stop_at_constant_write(const Step& step, int lane, const Allocation& array);

}  // namespace warplab::sim
