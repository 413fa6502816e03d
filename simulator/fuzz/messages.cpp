// Plays a program that sends the runtime whatever requests its input spells out.
#include <fuzzer/FuzzedDataProvider.h>
#include <sys/socket.h>

#include <algorithm>

#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/session.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::string_view kModule = R"(
.version 9.0
.target sm_75
.address_size 64
.global .align 4 .b8 table[64];
.const .align 4 .b8 weights[16];
.visible .entry bump(.param .u64 data) {
  .reg .b32 %r<3>;
  .reg .b64 %rd<4>;
  ld.param.u64 %rd1, [data];
  mov.u32 %r1, %tid.x;
  mul.wide.u32 %rd2, %r1, 4;
  add.s64 %rd3, %rd1, %rd2;
  ld.global.u32 %r2, [%rd3];
  add.s32 %r2, %r2, 1;
  st.global.u32 [%rd3], %r2;
  ret;
})";
constexpr std::uint64_t kKernelStub = 0x1000, kTableStandIn = 0x2000, kHostArray = 0x7f00'0000'0000;
constexpr int kMaxHostRequests = 8;  // for one call, after which the program makes its next

std::vector<std::string_view> request_names() {
  std::vector<std::string_view> names{protocol::kContinue};
  for (const Handler& handler : all_handlers()) names.push_back(handler.name);
  return names;
}

class HostileProgram {
 public:
  explicit HostileProgram(FuzzedDataProvider& input) : input_(input) {}

  void run() {
    load_module();
    while (open_ && input_.remaining_bytes() > 0) make_request();
    session_.program_ended({.code = input_.ConsumeIntegral<std::uint8_t>()});
    session_.take_activity();
  }

 private:
  void load_module() {
    call(protocol::kHello, {});
    call(protocol::kModuleText, {}, kModule);
    call(protocol::kLoadModule, {.arguments = {13000}});
    call(protocol::kRegisterKernel, {.arguments = {0, kKernelStub}}, "bump");
    call(protocol::kRegisterVariable, {.arguments = {0, kTableStandIn}}, "table");
    call(protocol::kRegisterManaged, {}, "table");
    call("cudaMalloc", {.arguments = {256}});
    call("cudaMallocHost", {.arguments = {256}});
    make_graph();
    if (session_.stopped() || known_.size() < 13) std::abort();  // the fuzzer would reach nothing
  }

  // A chain of two launches, by hand and executable, and a stream and an event to capture more
  // with.
  void make_graph() {
    const std::uint64_t array = known_.back();
    call("cudaStreamCreate", {});
    call("cudaEventCreate", {});
    call("cudaDeviceGetDefaultMemPool", {});
    call("cudaGraphCreate", {});
    const std::uint64_t graph = known_.back();
    protocol::Request launch{.stream = protocol::kDraftStream};
    launch.pack(protocol::KernelLaunch{kKernelStub, {1}, {32}});
    for (const bool is_first : {true, false}) {
      call("cudaLaunchKernel", launch, bytes_of({array}));
      call("cudaGraphAddNode", {.arguments = {graph}}, is_first ? "" : bytes_of({known_.back()}));
    }
    call("cudaGraphInstantiate", {.arguments = {graph}});
  }

  static std::string bytes_of(const std::vector<std::uint64_t>& words) {
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]};
  }

  // A kernel's arguments, a list of nodes, or a structure such as a tensor's description.
  std::string any_payload() {
    if (input_.ConsumeBool()) return input_.ConsumeRandomLengthString();
    std::vector<std::uint64_t> words(input_.PickValueInArray({0, 1, 1, 2, 4, 28, 96}));
    for (std::uint64_t& each : words) each = word();
    return bytes_of(words);
  }

  void make_request() {
    static const std::vector<std::string_view> kNames = request_names();
    const auto choice = input_.ConsumeIntegralInRange<std::size_t>(0, kNames.size());
    if (choice == kNames.size()) return send_bytes(input_.ConsumeRandomLengthString());
    protocol::Request request{.thread = input_.ConsumeIntegralInRange<std::uint64_t>(0, 2),
                              .stream = input_.ConsumeBool() ? word() : 0};
    if (input_.ConsumeBool())
      request.stream = input_.ConsumeBool() ? protocol::kDraftStream : kStreamHandles + 1;
    if (input_.ConsumeIntegral<std::uint8_t>() == 1)
      kNames[word() % kNames.size()].copy(request.caller.data(), request.caller.size());
    for (std::uint64_t& argument : request.arguments) argument = word();
    request.stack = {.depth = input_.ConsumeIntegral<std::uint8_t>() % 98U, .addresses = {word()}};
    call(kNames[choice], request, any_payload());
  }

  // Random words are almost never a pointer, a handle or a launch's shape, so most are not random.
  std::uint64_t word() {
    const std::uint64_t small = input_.ConsumeIntegral<std::uint8_t>();
    switch (input_.ConsumeIntegralInRange(0, 6)) {
      case 0:
        return small;
      case 1:
        return 1;
      case 2:
        return known_[small % known_.size()];
      case 3:
        return known_[small % known_.size()] + input_.ConsumeIntegral<std::int8_t>();
      case 4:
        return small | std::uint64_t{1} << 32;
      case 5:
        return (std::uint64_t{1} << small % 64) - small / 64;
      default:
        return input_.ConsumeIntegral<std::uint64_t>();
    }
  }

  void call(std::string_view name, protocol::Request request, std::string_view payload = {}) {
    if (!payload.empty() && pwrite(shared_file_.get(), payload.data(), payload.size(), 0) < 0) {
      std::abort();
    }
    request.payload_bytes = payload.size();
    protocol::Reply reply = exchange(name, request);
    for (int done = 0; reply.host_request.task != protocol::Task::None && done < kMaxHostRequests;
         ++done) {
      reply = exchange(protocol::kContinue, {.arguments = {!input_.ConsumeBool()}});
    }
    if (reply.values[0] != 0) known_.push_back(reply.values[0]);
  }

  protocol::Reply exchange(std::string_view name, protocol::Request request) {
    std::ranges::copy(name, request.name.begin());
    send_bytes({reinterpret_cast<const char*>(&request), sizeof request});
    return receive();
  }

  void send_bytes(std::string_view packet) {
    send(socket(), packet.data(), packet.size(), MSG_DONTWAIT);
    open_ = session_.serve_one() != Served::Closed;
  }

  protocol::Reply receive() {
    protocol::Reply reply;
    iovec body{&reply, sizeof reply};
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    msghdr message{.msg_iov = &body,
                   .msg_iovlen = 1,
                   .msg_control = control,
                   .msg_controllen = sizeof control};
    if (recvmsg(socket(), &message, MSG_DONTWAIT) < 0) return {};
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
      int file = -1;
      std::memcpy(&file, CMSG_DATA(header), sizeof file);
      shared_file_ = Descriptor(file);
    }
    return reply;
  }

  int socket() const { return session_.program_socket().ours; }

  FuzzedDataProvider& input_;
  Session session_{{.device = {.max_steps = 2000}, .devices = 3, .max_memory_bytes = 4 << 20}};
  Descriptor shared_file_;
  std::vector<std::uint64_t> known_{kKernelStub, kTableStandIn, kHostArray};
  bool open_ = true;
};

}  // namespace
}  // namespace warplab::sim::runtime

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  warplab::sim::runtime::HostileProgram(input).run();
  return 0;
}
