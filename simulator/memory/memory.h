// The device's global address space. Arrays lie far apart and addresses are never reused, so a
// stray pointer can always be traced to the array it strayed from.
#pragma once

#include <map>
#include <span>

#include "simulator/memory/allocation.h"

namespace warplab::sim {

// Linux leaves this range unmapped, so a host program that reads a device pointer faults.
constexpr Address kDeviceRangeStart = 0x2000'0000'0000;
constexpr Address kDeviceRangeEnd = 0x4000'0000'0000;

constexpr bool in_device_range(Address address) {
  return address >= kDeviceRangeStart && address < kDeviceRangeEnd;
}

class Memory {
 public:
  // Of its arrays of kind `Device`.
  explicit Memory(Density density = Density::Dense) : density_(density) {}

  // A page-aligned array of zeros, all of it unwritten.
  Allocation& allocate(std::uint64_t size, MemoryKind kind);

  // An array over bytes that the caller owns, all of which count as written. With a `base` it
  // appears at that host address, outside the device range.
  Allocation& borrow(std::span<std::byte> bytes, MemoryKind kind, Address base = 0);

  void release(Allocation& allocation);

  // The live array that holds `address`.
  Allocation* find(Address address);

  // The array, live or freed, that `address` is in or has strayed from.
  Allocation* nearest(Address address);

  bool is_sparse(MemoryKind kind) const {
    return density_ == Density::Sparse && kind == MemoryKind::Device;
  }

  // By base address, freed ones included.
  std::map<Address, Allocation>& allocations() { return allocations_; }

  std::uint64_t bytes_in_use() const { return bytes_in_use_; }
  std::uint64_t sparse_bytes_in_use() const { return sparse_bytes_in_use_; }  // among those
  std::uint64_t heap_bytes_in_use() const { return heap_bytes_in_use_; }

 private:
  Allocation& insert(Address base, std::uint64_t size, MemoryKind kind);
  Address next_base(std::uint64_t size, MemoryKind kind);

  Density density_;
  std::map<Address, Allocation> allocations_;
  Address frontier_ = kDeviceRangeStart;
  std::uint64_t last_gap_ = 0;
  std::size_t spaced_arrays_ = 0;
  std::uint64_t bytes_in_use_ = 0;
  std::uint64_t sparse_bytes_in_use_ = 0;
  std::uint64_t heap_bytes_in_use_ = 0;
};

}  // namespace warplab::sim
