// Keeps a gap after each block that the submission allocates, so that an overrun is seen.
#pragma once

#include <cstddef>

namespace warplab::openmp {

// Ends the call if the access reaches into a gap.
void check_heap_bounds(const volatile void* start, std::size_t size);

// For a block that is being freed, whoever allocated it.
void forget_gap(const void* block, std::size_t usable_bytes);

}  // namespace warplab::openmp
