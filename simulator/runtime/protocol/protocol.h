// The messages between a program's stand-in runtime and the server.
//
// Each message is one fixed-size packet, so there is no half of one to wait for. Anything longer
// goes through the staging area at the start of a file that both sides map. A call is one request,
// then replies until one has no host request; the program answers each host request with
// `kContinue`.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "simulator/device/lanes.h"
#include "simulator/runtime/protocol/error_codes.h"

namespace warplab::sim::runtime::protocol {

constexpr int kProgramSocket = 17;
constexpr std::uint64_t kStagingBytes = 1 << 20;

// Pinned and managed memory lies at this address plus its offset in the shared file.
constexpr std::uint64_t kSharedBase = 0x3f00'0000'0000;
constexpr std::uint64_t kSharedBytes = std::uint64_t{1} << 40;

// Requests that are no part of CUDA. All others carry the name of the runtime function.
constexpr const char* kHello = "hello";        // Image; the reply brings the shared file
constexpr const char* kContinue = "continue";  // whether the host request succeeded
constexpr const char* kModuleText = "module-text";
constexpr const char* kLoadModule = "load-module";
constexpr const char* kRegisterKernel = "register-kernel";
constexpr const char* kRegisterVariable = "register-variable";
constexpr const char* kRegisterManaged = "register-managed";
constexpr const char* kThreadStream = "thread-stream";
constexpr const char* kRefuse = "refuse";           // the payload names what is unsupported
constexpr const char* kNullResult = "null-result";  // the payload names the function
constexpr const char* kFault = "fault";
constexpr const char* kSystemCall = "system-call";  // address, length, whether it writes
constexpr const char* kClockRead = "clock-read";
constexpr const char* kResumeGraph = "resume-graph";  // after a host node's function
constexpr const char* kDraftChild = "draft-child";    // the graph that a node is to hold
constexpr const char* kDraftEmpty = "draft-empty";
constexpr const char* kNodeParameters = "node-parameters";  // the node, and its expected type

// NVTX's. The first argument is the domain or the range, and the payload is the text.
constexpr const char* kMark = "nvtxMark";
constexpr const char* kPushRange = "nvtxRangePush";
constexpr const char* kPopRange = "nvtxRangePop";
constexpr const char* kStartRange = "nvtxRangeStart";
constexpr const char* kEndRange = "nvtxRangeEnd";

// Work that is queued here is checked, and kept for the thread's next call that adds or changes a
// graph's node. So a node is described by the same request as the work that it stands for.
constexpr std::uint64_t kDraftStream = 0x1f00'0000'0000;

// As cudaGraphNodeType.
enum class NodeType : std::uint64_t {
  Kernel,
  Copy,
  Fill,
  Host,
  Child,
  Empty,
  WaitForEvent,
  RecordEvent,
  Allocate = 10,
  Free
};

// Where the executable lies in the program's address space.
struct Image {
  std::uint64_t bias, begin, end;
};

struct CopySide {
  std::uint64_t address = 0;
  std::uint64_t pitch = 0;        // between rows
  std::uint64_t slice_pitch = 0;  // between slices
  std::uint64_t room = 0;         // to the end of the heap block or stack frame; 0 when unknown
  std::uint64_t frame_owner = 0;  // an instruction of the function whose stack frame that is
};

struct Extent {
  std::uint64_t width = 0;  // in bytes
  std::uint64_t height = 1;
  std::uint64_t depth = 1;
};

enum CopyKind : std::uint64_t {
  kHostToHost,
  kHostToDevice,
  kDeviceToHost,
  kDeviceToDevice,
  kInfer
};

struct Copy {
  CopySide to, from;
  Extent extent;
  std::uint64_t kind = kInfer;
  std::uint64_t symbol_offset = 0;  // in a peer copy, see `peer_devices`
};

// A peer copy names its two devices where another names a symbol's offset.
constexpr std::uint64_t peer_devices(std::uint32_t to, std::uint32_t from) {
  return std::uint64_t{to} << 32 | from;
}

struct Fill {
  CopySide to;
  Extent extent;
  std::uint64_t value = 0;
  std::uint64_t element_bytes = 1;  // a graph's node may also repeat 2 or 4
};

// The payload is the kernel's arguments.
struct KernelLaunch {
  std::uint64_t function = 0;  // the address of its host stub
  Dim3 grid, block;
  std::uint64_t shared_bytes = 0;
  std::uint64_t cooperative = 0;
  Dim3 cluster{0, 0, 0};  // zeros if the launch names none
};

// The payload of cuTensorMapEncodeTiled: its arguments, with the arrays that they point to.
struct TiledTensor {
  std::uint64_t map = 0, element = 0, axes = 0, address = 0;
  std::array<std::uint64_t, 5> extents{}, strides{}, box{}, steps{};  // strides start at axis 1
  std::uint64_t interleave = 0, swizzle = 0, promotion = 0, fill = 0;
};

struct Fault {
  std::uint64_t signal, address, writes, stack_pointer;
  std::uint64_t can_step;  // the program can run one instruction, then protect the page again
};

enum Verdict : std::uint64_t { kDie, kRetry, kStep };

struct CallStack {
  std::uint64_t depth = 0;
  std::array<std::uint64_t, 96> addresses{};  // innermost first, each within its instruction
};

struct Request {
  std::array<char, 64> name{};
  std::array<char, 64> caller{};  // the function that the program called, if it is another
  std::uint64_t thread = 0;
  std::uint64_t stream = 0;
  std::uint64_t payload_bytes = 0;
  std::array<std::uint64_t, 16> arguments{};  // the function's own in order, or a struct above
  std::uint64_t has_result = 1;               // a <<<>>> launch gives the program none
  CallStack stack;

  template <class Arguments>
  Arguments as() const {
    static_assert(sizeof(Arguments) <= sizeof arguments);
    Arguments unpacked;
    std::memcpy(static_cast<void*>(&unpacked), arguments.data(), sizeof unpacked);
    return unpacked;
  }

  template <class Arguments>
  void pack(const Arguments& packed) {
    static_assert(sizeof(Arguments) <= sizeof arguments);
    std::memcpy(arguments.data(), &packed, sizeof packed);
  }
};

enum class PageMode : std::uint64_t { Map, Unmap, NoAccess, ReadOnly, ReadWrite };

struct PageChange {
  std::uint64_t address, length;
  PageMode mode;

  bool operator==(const PageChange&) const = default;
};

enum class Task : std::uint64_t {
  None,   // the call is over
  Again,  // more page changes follow
  Fetch,  // copy rows of host memory to the staging area, end to end
  Store,  // the reverse
  Print,  // `width` staged bytes, to standard output
  PrintError,
  Exit,
};

struct HostRequest {
  Task task = Task::None;
  std::uint64_t address = 0, width = 0, rows = 1, pitch = 0;
};

struct Reply {
  HostRequest host_request;
  std::uint64_t error = kSuccess;
  std::uint64_t payload_bytes = 0;
  std::array<std::uint64_t, 8> values{};
  std::uint64_t watches_clock = 0;  // the program is to tell when it next reads one
  std::uint64_t change_count = 0;
  std::array<PageChange, 16> changes{};  // made before the host request
};

}  // namespace warplab::sim::runtime::protocol
