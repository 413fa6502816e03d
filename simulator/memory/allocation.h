// One array in the simulated device's address space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "simulator/memory/zeroed_buffer.h"
#include "simulator/report/finding.h"

namespace warplab::sim {

using Address = std::uint64_t;

// The bytes need not be aligned.
template <class T>
T read_as(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

enum class MemoryKind {
  Device,     // cudaMalloc and its relatives
  Managed,    // also mapped in the host program
  Pinned,     // likewise
  Variable,   // __device__
  Constant,   // __constant__
  Parameter,  // a running kernel's arguments
  Heap,       // malloc in a kernel
};

// What is known of one byte. Values between the two named ones mean "copied from unwritten
// memory", and say which load did so: see `TaintSources`.
using ByteState = std::uint8_t;
constexpr ByteState kNeverWritten = 0;
constexpr ByteState kWritten = 255;

// Fills new managed and pinned memory. As a float, or as half of a double, it is NaN.
constexpr std::uint32_t kUnsetWord = 0x7ff9c3d5;

void fill_with_unset_words(std::span<std::byte> bytes);

// Whether these bytes, from `offset` on in memory filled that way, are still as they were.
bool is_unset(std::span<const std::byte> bytes, std::uint64_t offset);

// Where an array came from, as a finding tells it.
struct Provenance {
  std::string name;  // "d_in"; empty when unknown
  SourceLocation allocated;
  SourceLocation freed;
};

struct Allocation {
  Address base = 0;
  std::uint64_t size = 0;
  MemoryKind kind = MemoryKind::Device;
  bool freed = false;  // a freed array keeps its addresses, to name stale pointers, but no bytes

  // The host may write its bytes unseen. Those that it has not yet written hold `kUnsetWord`.
  bool hides_host_writes = false;

  // The kernel that wrote it, if only a sample of that ran. Its values are then not the true ones.
  std::string sampled_writer;

  // Called only when a finding needs it, since resolving host lines is slow.
  std::function<Provenance()> provenance = [] { return Provenance{}; };

  std::span<std::byte> bytes;
  std::span<ByteState> states;  // one for each byte

  bool contains(Address address, std::uint64_t length) const {
    return address - base <= size && length <= size - (address - base);
  }

  // The host's side of a copy or fill. Ranges must lie inside the array.
  void write(std::uint64_t offset, std::span<const std::byte> source);
  void fill(std::uint64_t offset, std::uint64_t length, std::byte value);
  // Unwritten bytes stay unwritten at the destination.
  void copy_from(std::uint64_t offset, const Allocation& source, std::uint64_t source_offset,
                 std::uint64_t length);

  void mark_all_written();
  // Before a large copy into an array that is sparse.
  void expect_dense(std::uint64_t offset, std::uint64_t length) const;

  // A kernel's offsets have 32 bits, so it sees a larger array as pieces that share its bytes.
  // This gives the array itself where that is small enough.
  Allocation& piece_at(Address address);
  const Allocation& whole() const { return piece_of != nullptr ? *piece_of : *this; }
  std::uint64_t offset_in_whole() const { return base - whole().base; }

  // Brings the states of a range up to date with what the host has written.
  void notice_host_writes(std::uint64_t offset, std::uint64_t length);

  ZeroedBuffer storage;  // backs `states`, and `bytes` unless those are borrowed

  // An observer's records of the array. They outlive a launch, so that a small launch need not
  // clear those of a large array, and they go when the array is freed.
  std::shared_ptr<void> shadow;

  std::vector<Allocation> pieces;
  const Allocation* piece_of = nullptr;
};

}  // namespace warplab::sim
