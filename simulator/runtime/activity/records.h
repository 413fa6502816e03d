// What a program did through the CUDA runtime: its launches, copies and calls.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/device/occupancy.h"
#include "simulator/report/counters.h"
#include "simulator/report/estimate.h"

namespace warplab::sim::runtime {

// Stands for the host's call stack at a runtime call. `Session::line_of` gives the user's line.
using Site = std::uint32_t;
constexpr Site kUnknownSite = 0;

// Streams and events are numbered from 1 in the order of their creation.
using StreamId = std::uint64_t;
using EventId = std::uint64_t;
constexpr StreamId kDefaultStream = 0;  // the first device's

constexpr int kMostDevices = 16;

// Streams that the program did not make have more in their id than a number: the default stream of
// each device, and the branches in which a graph's nodes run beside the stream it was launched in.
constexpr StreamId default_stream_of(int device) { return static_cast<StreamId>(device) << 40; }
constexpr std::uint64_t number_of(StreamId id) { return id % default_stream_of(1); }
constexpr int branch_of(StreamId id) { return static_cast<int>(id >> 48); }
constexpr bool is_default(StreamId id) { return number_of(id) == 0 && branch_of(id) == 0; }
constexpr StreamId branch_id(StreamId trunk, int branch, int device) {
  return number_of(trunk) | default_stream_of(device) | static_cast<StreamId>(branch) << 48;
}

struct LaunchRecord {
  std::string kernel;
  SourceLocation where;  // of the launch
  bool from_library = false;
  Dim3 grid;
  Dim3 block;
  std::uint32_t shared_bytes = 0;  // static and dynamic
  int registers = 0;
  int spill_bytes = 0;  // that each thread stores, for want of registers
  Occupancy occupancy;
  Counters counters;
  std::vector<LineCounters> lines;
  std::optional<Estimate> estimate;

  // Past the first thousand launches, a kernel's further ones from the same line share a record:
  // its counters and its time are their sum, and the rest is that of the first.
  std::uint64_t count = 1;
  int number = 1;  // among the program's launches
  int device = 0;
  int parent = 0;  // the number of the launch whose thread made this one, if any
};

struct CopyCounters {
  std::uint64_t bytes_to_device = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_on_device = 0;
};

enum class Direction : std::uint8_t { None, HostToHost, ToDevice, ToHost, OnDevice, ToPeer };
enum class HostMemory : std::uint8_t { None, Pageable, Pinned, Managed };

struct CallRecord {
  std::string_view name;    // "cudaMemcpyAsync"; a <<<>>> launch is "cudaLaunchKernel"
  std::string_view kernel;  // of a launch
  int launch = 0;           // its number, if it ran
  Site site = kUnknownSite;
  std::uint64_t bytes = 0;  // allocated, copied or set
  Direction direction = Direction::None;
  HostMemory host_memory = HostMemory::None;  // a copy's host side, or what was allocated
  int device = 0;                             // the calling thread's
  StreamId stream = kDefaultStream;
  EventId event = 0;      // for cudaEventElapsedTime, the start
  EventId end_event = 0;  // cudaEventElapsedTime alone
  double seconds = 0;     // cudaEventRecord alone: the modelled time that the event holds
  int result = 0;         // a cudaError_t

  // A later cudaGetLastError or cudaPeekAtLastError covered this call, or the program asked for
  // the name or text of the error that it returned.
  bool collected = false;
};

struct ListedCall {
  CallRecord call;
  SourceLocation where;
  std::string kernel;  // the call's own lasts only as long as the session
};

// When something happens on the timeline, in estimated seconds from the program's start.
struct Span {
  enum class Kind : std::uint8_t { Kernel, Copy, Fill, HostWait, Range, Mark };

  Kind kind = Kind::Kernel;
  std::string name;                  // of the kernel or of the call, or the program's own words
  StreamId stream = kDefaultStream;  // its number
  int device = 0;
  int branch = 0;  // of a graph that was launched in that stream
  double start = 0;
  double end = 0;
  std::uint64_t bytes = 0;
  Direction direction = Direction::None;
  Site site = kUnknownSite;
  SourceLocation where;  // filled in when the activity is taken
};

// A call that fails normally counts as an error unless the program collects the failure.
enum class Failures {
  ErrorUnlessCollected,
  Warn,  // the code under test hands its errors to a caller that expects them
};

// Everything since the last time it was taken.
struct Activity {
  std::vector<Finding> findings;  // root cause first
  std::vector<LaunchRecord> launches;
  CopyCounters copies;
  std::vector<CallRecord> calls;         // in order; the first 100,000
  std::vector<ListedCall> listed_calls;  // the first few hundred, if they were asked for

  // These are kept only where times are estimated.
  std::vector<Span> timeline;  // the first 2,000
  double device_seconds = 0;   // from the start of the first piece of work to the end of the last
  std::map<std::string, std::vector<CompiledLine>> code;  // by kernel, if it was asked for

  // The program was given an elapsed time, which is an estimate and no measurement.
  bool modelled_time = false;

  // A kernel might have given other values under another schedule.
  bool depends_on_schedule = false;
};

}  // namespace warplab::sim::runtime
