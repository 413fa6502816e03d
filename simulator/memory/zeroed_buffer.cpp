#include "simulator/memory/zeroed_buffer.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <vector>

namespace warplab::sim {
namespace {

constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kLeastSparseBytes = 4 * kHugePage;
constexpr std::size_t kLeastHugeBytes = 10 * kHugePage;
constexpr int kPrivate = MAP_PRIVATE | MAP_NORESERVE;
constexpr int kWritable = PROT_READ | PROT_WRITE;

// Linux allows a process only some tens of thousands of mappings.
constexpr std::size_t kMostMappingsForAFill = 1024;

// Clearing memory that we have is many times quicker than getting new pages, so malloc keeps some.
[[maybe_unused]] const bool kKeepsFreedMemory =
    mallopt(M_MMAP_THRESHOLD, 32 << 20) != 0 && mallopt(M_TRIM_THRESHOLD, 64 << 20) != 0;

std::span<std::byte> huge_pages_in(std::span<std::byte> part) {
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(part.data()) % kHugePage;
  if (part.size() < lead) return {};
  return part.subspan(lead, (part.size() - lead) / kHugePage * kHugePage);
}

void advise(std::span<std::byte> part, int advice) {
  const std::span<std::byte> pages = huge_pages_in(part);
  if (!pages.empty()) madvise(pages.data(), pages.size(), advice);
}

// Maps one small file of the value over and over. A page is copied when it is first written.
bool map_copies_of(std::byte value, std::span<std::byte> pages) {
  const std::size_t size = (pages.size() / kHugePage / kMostMappingsForAFill + 1) * kHugePage;
  const std::vector<std::byte> pattern(size, value);
  const int file = memfd_create("warplab-fill", MFD_CLOEXEC);
  if (file < 0) return false;
  bool is_mapped = write(file, pattern.data(), size) == static_cast<ssize_t>(size);
  for (std::size_t at = 0; is_mapped && at < pages.size(); at += size) {
    is_mapped = mmap(&pages[at], std::min(size, pages.size() - at), kWritable, kPrivate | MAP_FIXED,
                     file, 0) != MAP_FAILED;
  }
  close(file);
  return is_mapped;
}

}  // namespace

ZeroedBuffer::ZeroedBuffer(std::size_t size, Density density)
    : is_sparse_(density == Density::Sparse && size >= kLeastSparseBytes) {
  void* const start = is_sparse_ ? mmap(nullptr, size, kWritable, kPrivate | MAP_ANONYMOUS, -1, 0)
                                 : std::calloc(std::max<std::size_t>(size, 1), 1);
  if (start == nullptr || start == MAP_FAILED) throw std::bad_alloc();
  start_ = {start, Release{is_sparse_ ? size : 0}};
  // Without huge pages, page faults take longer than simulating a streaming kernel. But a virtual
  // machine may take milliseconds to find one, which a small array does not repay.
  if (is_sparse_ || size >= kLeastHugeBytes)
    advise({data(), size}, is_sparse_ ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
}

void ZeroedBuffer::fill(std::span<std::byte> part, std::byte value) const {
  const std::span<std::byte> pages = huge_pages_in(part);
  if (!is_sparse_ || pages.empty() || !map_copies_of(value, pages)) {
    std::ranges::fill(part, value);
    return;
  }
  std::fill(part.data(), pages.data(), value);
  std::fill(pages.data() + pages.size(), part.data() + part.size(), value);
}

void ZeroedBuffer::expect_dense(std::span<std::byte> part) const {
  if (is_sparse_) advise(part, MADV_HUGEPAGE);
}

void ZeroedBuffer::Release::operator()(void* start) const {
  if (mapped_bytes == 0) return std::free(start);
  munmap(start, mapped_bytes);
}

}  // namespace warplab::sim
