// Work that a kernel's thread queues. It may start at any time, and here does once the kernel ends.
#pragma once

#include <cstdint>
#include <string>

#include "simulator/memory/allocation.h"

namespace warplab::sim {

struct NestedWork {
  enum class Kind : std::uint8_t { Launch, Copy, Fill, RecordEvent, WaitForEvent };

  // Any other stream is one that a thread of this launch made.
  static constexpr std::uint64_t kBlockStream = 0, kThreadStream = 2;
  static constexpr std::uint64_t kTailStream = 3, kFireAndForget = 4;

  Kind kind = Kind::Launch;
  std::uint64_t stream = kBlockStream;
  ThreadPosition thread;
  SourceLocation where;

  Address kernel = 0;  // see `Device::kernel_at`
  Dim3 grid, block;
  std::uint32_t shared_bytes = 0;
  std::string arguments;

  Address to = 0, from = 0;
  std::uint64_t bytes = 0;
  std::uint64_t value = 0;  // of a fill, or the event
};

}  // namespace warplab::sim
