// A call of the submission's code, and what a target learns from making it.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/runner/protocol.h"
#include "simulator/runtime/activity/records.h"

namespace warplab::judge {

class Buffer;

struct PackedArgument {
  runner::Slot slot;
  Buffer* writable = nullptr;

  template <class T>
  void pack(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>, "arguments cross between processes as bytes");
    static_assert(sizeof(T) <= sizeof slot);
    static_assert(alignof(T) <= alignof(runner::Slot));
    std::memcpy(slot.bytes.data(), &value, sizeof value);
  }
};

template <class T>
struct Argument : PackedArgument {
  Argument(const T& value) { pack(value); }
};

struct Call {
  const char* function = nullptr;
  std::vector<PackedArgument> arguments;
  std::optional<runner::LaunchShape> launch;
  bool returns_value = false;

  bool may_write() const {
    return std::ranges::any_of(arguments,
                               [](const auto& each) { return each.writable != nullptr; });
  }
};

using sim::runtime::CallRecord;
using sim::runtime::LaunchRecord;

// What the latest call did. It is valid until the next one.
struct Trace {
  std::vector<CallRecord> calls;  // in order
  std::vector<LaunchRecord> launches;
  bool left_work_pending = false;  // it returned without waiting for the device

  // Slow the first time, so ask only in order to fail.
  std::function<sim::SourceLocation(sim::runtime::Site)> line_of;

  // Those of one function, such as "cudaMemcpy". A <<<>>> launch is "cudaLaunchKernel".
  std::vector<CallRecord> calls_to(std::string_view name) const;

  // Ends the case, pointing at the line of one call. Defined with the other ways to fail, in
  // expect/.
  [[noreturn]] void fail_at(const CallRecord& call, std::string message, std::string expected,
                            std::string actual) const;
};

struct ProgramRun {
  int exit_code = 0;
  std::string output;  // standard output and error, as they were interleaved
};

// The seconds that one call took, by two clocks.
struct Sample {
  double reported = 0;  // by the runner: precise, but the submission could have rigged it
  double observed = 0;  // by the judge: beyond its reach, but it includes two messages
  double queueing = 0;  // how long the judge had to wait for the GPU, just before the call
};

}  // namespace warplab::judge
