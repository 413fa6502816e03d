#include "common/openmp/checked/heap.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <new>
#include <string>
#include <utility>

#include "common/openmp/checked/scheduler.h"

namespace warplab::openmp {
namespace {

constexpr std::size_t kGapBytes = 128;
constexpr unsigned char kGapByte = 0xdb;

// By where each starts. `free` consults it, so it must outlive every destructor.
auto* const gaps = new std::map<std::uintptr_t, std::size_t>;  // to the block's size
bool is_changing_gaps = false;

void* with_gap(std::size_t size) {
  void* const block = size < SIZE_MAX - kGapBytes ? std::malloc(size + kGapBytes) : nullptr;
  if (block == nullptr) return nullptr;
  // A value that was never set is then a NaN, and not a lucky zero.
  std::memset(block, 0xff, size);
  std::memset(static_cast<char*>(block) + size, kGapByte, kGapBytes);
  gaps->emplace(reinterpret_cast<std::uintptr_t>(block) + size, size);
  return block;
}

}  // namespace

void check_heap_bounds(const volatile void* start, std::size_t size) {
  if (gaps == nullptr || gaps->empty() || size == 0) return;
  // Nearly no byte looks like a gap's, which saves looking the address up.
  if (static_cast<const volatile unsigned char*>(start)[size - 1] != kGapByte) return;
  const std::uintptr_t last = reinterpret_cast<std::uintptr_t>(start) + size - 1;
  const auto after = gaps->upper_bound(last);
  if (after == gaps->begin() || last - std::prev(after)->first >= kGapBytes) return;
  end_call(Ending::Overrun, "memory past the end of a block of " +
                                std::to_string(std::prev(after)->second) + " bytes");
}

void forget_gap(const void* block, std::size_t usable_bytes) {
  if (gaps == nullptr || std::exchange(is_changing_gaps, true)) return;
  const auto start = reinterpret_cast<std::uintptr_t>(block);
  gaps->erase(gaps->lower_bound(start), gaps->lower_bound(start + usable_bytes));
  is_changing_gaps = false;
}

// The grader renames the submission's calls of `NAME` to `warplab_NAME`.
extern "C" {

void* warplab_malloc(std::size_t size) { return with_gap(size); }

void* warplab_calloc(std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  void* const block = __builtin_mul_overflow(count, size, &bytes) ? nullptr : with_gap(bytes);
  return block != nullptr ? std::memset(block, 0, bytes) : nullptr;
}

// `new` and `new[]`.
void* warplab__Znwm(std::size_t size) {
  void* const block = with_gap(size);
  return block != nullptr ? block : throw std::bad_alloc();
}

[[gnu::alias("warplab__Znwm")]] void* warplab__Znam(std::size_t);

}  // extern "C"
}  // namespace warplab::openmp
