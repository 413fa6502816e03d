// Moves the bytes of an access between memory and a warp's registers. It is all inline, so that it
// is compiled with its caller for wide vectors.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "simulator/exec/state/step.h"

namespace warplab::sim::lane_moves {

template <class T>
using LaneOf = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

// A signed element keeps its sign.
template <class T>
LaneOf<T> lane_value(const void* bytes) {
  return static_cast<LaneOf<T>>(read_as<T>(bytes));
}

// Compilers leave loops of a few vectors scalar, so these are spelt out.
using Chunk [[gnu::vector_size(32)]] = std::uint64_t;

template <std::size_t kBytes>
bool are_all_written(const ByteState* states) {
  if constexpr (kBytes < sizeof(Chunk)) {
    return (read_as<std::uint64_t>(states) & read_as<std::uint64_t>(states + 8)) == UINT64_MAX;
  } else {
    Chunk written = ~Chunk{}, next;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < kBytes; at += sizeof next) {
      std::memcpy(&next, states + at, sizeof next);
      written &= next;
    }
    return (written[0] & written[1] & written[2] & written[3]) == UINT64_MAX;
  }
}

template <std::size_t kBytes>
void copy_chunks(void* to, const void* from) {
  Chunk chunk;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < kBytes; at += sizeof chunk) {
    std::memcpy(&chunk, static_cast<const std::byte*>(from) + at, sizeof chunk);
    std::memcpy(static_cast<std::byte*>(to) + at, &chunk, sizeof chunk);
  }
}

// For lanes that all read the element at `first`, or that each read the next one.
template <class T, std::size_t kLanes, bool kIsOnePlace>
bool load_row(Cells cells, LaneOf<T>* __restrict values, std::size_t first) {
  using Bits = std::make_unsigned_t<T>;
  if constexpr (kIsOnePlace) {
    std::fill_n(values, kLanes, lane_value<T>(cells.bytes + first));
    return read_as<Bits>(cells.states + first) == std::numeric_limits<Bits>::max();
  } else if constexpr (sizeof(T) == sizeof(LaneOf<T>)) {
    copy_chunks<kLanes * sizeof(T)>(values, cells.bytes + first);
    return are_all_written<kLanes * sizeof(T)>(cells.states + first);
  } else {
#pragma GCC unroll 1  // or GCC unrolls the loop instead of vectorising it
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      values[lane] = lane_value<T>(cells.bytes + first + lane * sizeof(T));
    return are_all_written<kLanes * sizeof(T)>(cells.states + first);
  }
}

// Loads one element for every lane, and says whether all of its bytes had been written.
template <class T>
bool gather(const WarpAccess& access, Cells cells, LaneOf<T>* __restrict values) {
  using Shape = LanePattern::Shape;
  constexpr std::size_t kHalf = kWarpSize / 2;
  const PerLane<std::uint32_t>& offsets = access.offsets;
  const Shape shape = access.pattern != nullptr ? access.pattern->shape : Shape::Scattered;
  const bool is_scalar = access.size == sizeof(T);
  if (access.lowest == access.highest)
    return load_row<T, kWarpSize, true>(cells, values, access.lowest);
  if (access.contiguous && is_scalar)
    return load_row<T, kWarpSize, false>(cells, values, access.lowest);
  if (shape == Shape::TwoPlaces) {
    const bool written = load_row<T, kHalf, true>(cells, values, offsets[0]);
    return load_row<T, kHalf, true>(cells, values + kHalf, offsets[kHalf]) && written;
  }
  if (shape == Shape::TwoRows && is_scalar) {
    const bool written = load_row<T, kHalf, false>(cells, values, offsets[0]);
    return load_row<T, kHalf, false>(cells, values + kHalf, offsets[kHalf]) && written;
  }

  using Bits = std::make_unsigned_t<T>;
  Bits written = std::numeric_limits<Bits>::max();
  for (int lane = 0; lane < kWarpSize; ++lane) {
    written &= read_as<Bits>(cells.states + offsets[lane]);
    values[lane] = lane_value<T>(cells.bytes + offsets[lane]);
  }
  return written == std::numeric_limits<Bits>::max();
}

// Each lane's 16 bytes go to four registers.
inline bool load_quads(const Step& step, const WarpAccess& access, Cells cells) {
  alignas(32) std::array<std::uint32_t, 4 * kWarpSize> words;
  std::uint64_t written = UINT64_MAX;
  for (std::size_t lane = 0; lane < kWarpSize; ++lane) {
    const std::uint32_t offset = access.offsets[lane];
    std::memcpy(&words[4 * lane], cells.bytes + offset, 16);
    written &= read_as<std::uint64_t>(cells.states + offset) &
               read_as<std::uint64_t>(cells.states + offset + 8);
  }
  std::array<Slot, 4> elements;
  for (std::size_t lane = 0; lane < kWarpSize; ++lane) {
    for (std::size_t element = 0; element < 4; ++element)
      elements[element].lanes[lane] = words[4 * lane + element];
  }
  for (std::size_t element = 0; element < 4; ++element) {
    PerLane<std::uint32_t>& target = step.frame[step.instruction.results[element]]->lanes;
    for (int lane = 0; lane < kWarpSize; ++lane) target[lane] = elements[element].lanes[lane];
  }
  return written == UINT64_MAX;
}

template <class T>
bool load_as(const Step& step, const WarpAccess& access, Cells cells) {
  bool all_written = true;
  for (const Register& result : step.instruction.result_list()) {
    auto* target = lanes_as<LaneOf<T>>(step.frame[result]);
    if (access.lanes == kAllLanes) {
      all_written &= gather<T>(access, cells, target);
    } else {
      using Bits = std::make_unsigned_t<T>;
      for (const int lane : lanes_of(access.lanes)) {
        all_written &=
            read_as<Bits>(cells.states + access.offsets[lane]) == std::numeric_limits<Bits>::max();
        target[lane] = lane_value<T>(cells.bytes + access.offsets[lane]);
      }
    }
    cells = {cells.bytes + sizeof(T), cells.states + sizeof(T)};
  }
  return all_written;
}

inline bool load(const Step& step, const WarpAccess& access, Cells cells) {
  const MemoryDetails& memory = step.instruction.memory;
  const int size = size_of(memory.type);
  if (size == 4 && step.instruction.result_count == 4 && access.lanes == kAllLanes)
    return load_quads(step, access, cells);
  if (size == 4) return load_as<std::uint32_t>(step, access, cells);
  if (size == 8) return load_as<std::uint64_t>(step, access, cells);
  if (is_signed(memory.type)) {
    return size == 1 ? load_as<std::int8_t>(step, access, cells)
                     : load_as<std::int16_t>(step, access, cells);
  }
  return size == 1 ? load_as<std::uint8_t>(step, access, cells)
                   : load_as<std::uint16_t>(step, access, cells);
}

// GCC would turn one memcpy of the row into `rep movs`, which is slow to start.
template <class T>
void store_row(std::byte* bytes, ByteState* states, const LaneOf<T>* values) {
  constexpr std::size_t kPiece = 32;
  [[maybe_unused]] std::array<T, kPiece / sizeof(T)> piece;
  for (std::size_t start = 0; start < kWarpSize * sizeof(T); start += kPiece) {
    if constexpr (sizeof(T) == sizeof(LaneOf<T>)) {
      copy_chunks<kPiece>(bytes + start, values + start / sizeof(T));
    } else {
      for (T& value : piece) value = static_cast<T>(*values++);
      copy_chunks<kPiece>(bytes + start, piece.data());
    }
    const Chunk written = ~Chunk{};
    copy_chunks<kPiece>(states + start, &written);
  }
}

template <class T>
void store_as(const Step& step, const WarpAccess& access, Cells cells) {
  for (const Register& source : step.instruction.source_list().subspan(1)) {
    const auto* values = lanes_as<LaneOf<T>>(step.frame[source]);
    if (access.contiguous && access.size == sizeof(T)) {
      store_row<T>(cells.bytes + access.lowest, cells.states + access.lowest, values);
      return;
    }
    for (const int lane : lanes_of(access.lanes)) {
      const auto value = static_cast<T>(values[lane]);
      const std::uint32_t offset = access.offsets[lane];
      std::memcpy(cells.bytes + offset, &value, sizeof value);
      std::memset(cells.states + offset, kWritten, sizeof value);
    }
    cells = {cells.bytes + sizeof(T), cells.states + sizeof(T)};
  }
}

inline void store(const Step& step, const WarpAccess& access, Cells cells) {
  const int size = size_of(step.instruction.memory.type);
  if (size == 4) return store_as<std::uint32_t>(step, access, cells);
  if (size == 8) return store_as<std::uint64_t>(step, access, cells);
  size == 1 ? store_as<std::uint8_t>(step, access, cells)
            : store_as<std::uint16_t>(step, access, cells);
}

}  // namespace warplab::sim::lane_moves
