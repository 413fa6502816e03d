// Finds data races: two accesses to one byte, of which at least one writes and at least one is not
// atomic, and neither of which happens before the other. When they really ran plays no part.
#pragma once

#include <cstddef>
#include <vector>

#include "common/openmp/protocol.h"

namespace warplab::openmp {

enum class Use { Read, Write, AtomicRead, AtomicWrite };

// Accesses count only between these two, while there are several threads.
void start_watching();
void stop_watching();

// By the running thread, at the instruction that `caller` follows.
void check_access(const volatile void* start, std::size_t size, Use use, const void* caller);

// Notes threads that have kept writing to one cache line since `start_watching`. Returns the steps
// that this has cost the thread that it slowed most.
std::uint64_t note_false_sharing();

// For freed memory, whose next owner has nothing to do with the last.
void forget_accesses(const void* start, std::size_t size);

// Those found since the last time.
std::vector<Race> take_races();

}  // namespace warplab::openmp
