// What the compiler makes the submission call under -fsanitize=thread,bounds and
// -fsanitize-coverage=trace-pc, and the C library's functions that touch memory on its behalf.
#include <malloc.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "common/openmp/checked/heap.h"
#include "common/openmp/checked/races.h"
#include "common/openmp/checked/scheduler.h"

namespace warplab::openmp {
namespace {

// The compiler instruments its own call of __tsan_init, which runs before any constructor of ours.
bool has_started = false;

[[gnu::constructor]] void note_start() { has_started = true; }

void forget_block(void* block) {
  forget_accesses(block, malloc_usable_size(block));
  forget_gap(block, malloc_usable_size(block));
}

}  // namespace

extern "C" {

void __sanitizer_cov_trace_pc() {
  if (!has_started) return;
  self().site.return_address = WARPLAB_CALLER;
  count_step();
}

// An arena for each thread would use up the limit on the address space.
void __tsan_init() { mallopt(M_ARENA_MAX, 1); }

void __tsan_func_entry(const void* return_address) {
  if (has_started) self().site.frame = enter_frame(self().site.frame, return_address);
}

void __tsan_func_exit() {
  if (has_started) self().site.frame = leave_frame(self().site.frame);
}

#define WARPLAB_ACCESS_HOOKS(size)                                                        \
  void __tsan_read##size(void* at) { check_access(at, size, Use::Read, WARPLAB_CALLER); } \
  void __tsan_write##size(void* at) { check_access(at, size, Use::Write, WARPLAB_CALLER); }

WARPLAB_ACCESS_HOOKS(1)
WARPLAB_ACCESS_HOOKS(2)
WARPLAB_ACCESS_HOOKS(4)
WARPLAB_ACCESS_HOOKS(8)
WARPLAB_ACCESS_HOOKS(16)

void __tsan_read_range(void* at, std::size_t size) {
  check_access(at, size, Use::Read, WARPLAB_CALLER);
}

void __tsan_write_range(void* at, std::size_t size) {
  check_access(at, size, Use::Write, WARPLAB_CALLER);
}

void __tsan_vptr_update(void** at, void* table) {
  if (*at != table) check_access(at, sizeof *at, Use::Write, WARPLAB_CALLER);
}

void __ubsan_handle_out_of_bounds(const void* /*array*/, std::intptr_t index) {
  self().site.return_address = WARPLAB_CALLER;
  end_call(Ending::Overrun, "element " + std::to_string(index) + ", which the array does not have");
}

// The grader renames the submission's calls of `NAME` to `warplab_NAME`.

void* warplab_memmove(void* to, const void* from, std::size_t size) {
  check_access(from, size, Use::Read, WARPLAB_CALLER);
  check_access(to, size, Use::Write, WARPLAB_CALLER);
  return std::memmove(to, from, size);
}

[[gnu::alias("warplab_memmove")]] void* warplab_memcpy(void*, const void*, std::size_t);

void* warplab_memset(void* to, int value, std::size_t size) {
  check_access(to, size, Use::Write, WARPLAB_CALLER);
  return std::memset(to, value, size);
}

// These two replace the C library's for the whole process, since libstdc++ frees memory too.

void __libc_free(void* block);
void* __libc_realloc(void* block, std::size_t size);

void free(void* block) noexcept {
  forget_block(block);
  __libc_free(block);
}

void* realloc(void* block, std::size_t size) noexcept {
  forget_block(block);
  return __libc_realloc(block, size);
}

}  // extern "C"
}  // namespace warplab::openmp
