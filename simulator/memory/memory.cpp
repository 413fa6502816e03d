#include "simulator/memory/memory.h"

#include <algorithm>
#include <new>
#include <utility>

namespace warplab::sim {
namespace {

constexpr std::uint64_t kPage = 64 << 10;

// The first arrays get room for any 32-bit index to miss its neighbours. Later ones get less, so
// that a program can allocate millions.
std::uint64_t gap_after(std::size_t arrays) {
  if (arrays < 128) return std::uint64_t{64} << 30;
  return arrays < 16384 ? 256 << 20 : 1 << 20;
}

std::uint64_t distance(const Allocation& array, Address address) {
  if (address < array.base) return array.base - address;
  return address - array.base < array.size ? 0 : address - array.base - array.size + 1;
}

}  // namespace

Allocation& Memory::allocate(std::uint64_t size, MemoryKind kind) {
  if (size > kDeviceRangeEnd - kDeviceRangeStart) throw std::bad_alloc();
  ZeroedBuffer storage(2 * size, is_sparse(kind) ? Density::Sparse : Density::Dense);
  Allocation& array = insert(next_base(size, kind), size, kind);
  array.storage = std::move(storage);
  array.bytes = {array.storage.data(), size};
  array.states = {array.storage.data<ByteState>() + size, size};
  return array;
}

Allocation& Memory::borrow(std::span<std::byte> bytes, MemoryKind kind, Address base) {
  ZeroedBuffer storage(bytes.size());
  Allocation& array = insert(base != 0 ? base : next_base(bytes.size(), kind), bytes.size(), kind);
  array.storage = std::move(storage);
  array.bytes = bytes;
  array.states = {array.storage.data<ByteState>(), bytes.size()};
  std::ranges::fill(array.states, kWritten);
  return array;
}

void Memory::release(Allocation& allocation) {
  (allocation.kind == MemoryKind::Heap ? heap_bytes_in_use_ : bytes_in_use_) -= allocation.size;
  if (is_sparse(allocation.kind)) sparse_bytes_in_use_ -= allocation.size;
  if (!in_device_range(allocation.base)) {
    allocations_.erase(allocation.base);  // the host may reuse its own addresses
    return;
  }
  allocation.freed = true;
  allocation.bytes = {};
  allocation.states = {};
  allocation.storage = {};
  allocation.shadow.reset();
  allocation.pieces.clear();
}

Allocation* Memory::find(Address address) {
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin()) return nullptr;
  Allocation& array = std::prev(after)->second;
  return !array.freed && array.contains(address, 1) ? &array : nullptr;
}

Allocation* Memory::nearest(Address address) {
  if (!in_device_range(address)) return find(address);
  Allocation* best = nullptr;
  const auto consider = [&](Allocation& array) {
    if (!in_device_range(array.base)) return;
    if (best == nullptr || distance(array, address) < distance(*best, address)) best = &array;
  };
  const auto after = allocations_.upper_bound(address);
  if (after != allocations_.begin()) consider(std::prev(after)->second);
  if (after != allocations_.end()) consider(after->second);
  return best;
}

Allocation& Memory::insert(Address base, std::uint64_t size, MemoryKind kind) {
  Allocation& array = allocations_[base];
  array.base = base;
  array.size = size;
  array.kind = kind;
  (kind == MemoryKind::Heap ? heap_bytes_in_use_ : bytes_in_use_) += size;
  if (is_sparse(kind)) sparse_bytes_in_use_ += size;
  return array;
}

Address Memory::next_base(std::uint64_t size, MemoryKind kind) {
  // Libraries define hundreds of variables, and kernels may call malloc millions of times.
  std::uint64_t gap = kind == MemoryKind::Heap ? kPage : 256 << 20;
  if (kind == MemoryKind::Device || kind == MemoryKind::Managed || kind == MemoryKind::Pinned) {
    gap = gap_after(spaced_arrays_++);
  }
  if (kind == MemoryKind::Parameter) gap = 1 << 20;
  const Address base = frontier_ + std::max(gap, std::exchange(last_gap_, gap));
  if (base + size > kDeviceRangeEnd) throw std::bad_alloc();
  frontier_ = (base + size + kPage - 1) / kPage * kPage;
  return base;
}

}  // namespace warplab::sim
