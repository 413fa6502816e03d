#include "simulator/memory/allocation.h"

#include <algorithm>
#include <cstring>

namespace warplab::sim {

void fill_with_unset_words(std::span<std::byte> bytes) {
  for (std::size_t at = 0; at + sizeof kUnsetWord <= bytes.size(); at += sizeof kUnsetWord) {
    std::memcpy(&bytes[at], &kUnsetWord, sizeof kUnsetWord);
  }
}

bool is_unset(std::span<const std::byte> bytes, std::uint64_t offset) {
  return std::ranges::all_of(bytes, [&](std::byte held) {
    return held == static_cast<std::byte>(kUnsetWord >> (offset++ % sizeof kUnsetWord * 8));
  });
}

// One byte may equal the filling by chance, so only whole words can stay unwritten.
void Allocation::notice_host_writes(std::uint64_t offset, std::uint64_t length) {
  if (!hides_host_writes) return;
  constexpr std::uint64_t kWord = sizeof kUnsetWord;
  for (std::uint64_t at = offset / kWord * kWord; at < offset + length; at += kWord) {
    const std::uint64_t width = std::min(kWord, size - at);
    if (width < kWord || std::memcmp(&bytes[at], &kUnsetWord, kWord) != 0) {
      std::fill_n(&states[at], width, kWritten);
    }
  }
}

void Allocation::write(std::uint64_t offset, std::span<const std::byte> source) {
  std::ranges::copy(source, bytes.subspan(offset).begin());
  std::ranges::fill(states.subspan(offset, source.size()), kWritten);
}

void Allocation::fill(std::uint64_t offset, std::uint64_t length, std::byte value) {
  storage.fill(bytes.subspan(offset, length), value);
  storage.fill(std::as_writable_bytes(states.subspan(offset, length)), std::byte{kWritten});
}

void Allocation::mark_all_written() {
  storage.fill(std::as_writable_bytes(states), std::byte{kWritten});
}

void Allocation::expect_dense(std::uint64_t offset, std::uint64_t length) const {
  storage.expect_dense(bytes.subspan(offset, length));
  storage.expect_dense(std::as_writable_bytes(states.subspan(offset, length)));
}

Allocation& Allocation::piece_at(Address address) {
  constexpr std::uint64_t kPieceBytes = 1 << 30;
  if (size <= UINT32_MAX) return *this;
  for (std::uint64_t at = pieces.size() * kPieceBytes; at < size; at += kPieceBytes) {
    const std::uint64_t length = std::min(kPieceBytes, size - at);
    pieces.push_back({.base = base + at,
                      .size = length,
                      .kind = kind,
                      .hides_host_writes = hides_host_writes,
                      .provenance = provenance,
                      .bytes = bytes.subspan(at, length),
                      .states = states.subspan(at, length),
                      .piece_of = this});
  }
  return pieces[(address - base) / kPieceBytes];
}

void Allocation::copy_from(std::uint64_t offset, const Allocation& source,
                           std::uint64_t source_offset, std::uint64_t length) {
  if (length == 0) return;
  std::memmove(&bytes[offset], &source.bytes[source_offset], length);
  std::memmove(&states[offset], &source.states[source_offset], length);
}

}  // namespace warplab::sim
