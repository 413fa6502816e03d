#include "simulator/runtime/client/call.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <utility>

#include "simulator/runtime/client/host.h"

namespace warplab::sim::runtime::client {
namespace {

using protocol::kProgramSocket;
using protocol::PageMode;
using protocol::Task;

// These are all constant-initialised, since calls begin before main and go on after it.
std::mutex connection_lock;
int shared_file = -1;
char* staging = nullptr;
thread_local bool calling = false;
thread_local std::array<Handle, 64> own_streams{};  // by device
thread_local const char* program_called = nullptr;
thread_local bool per_thread_default = false;

std::uint64_t thread_number() {
  static std::atomic<std::uint64_t> count = 0;
  thread_local const std::uint64_t own = count++;
  return own;
}

[[noreturn]] void lose_server() {
  std::fputs("This program is linked for the Warplab simulator. Run it with `grader sim`.\n",
             stderr);
  _exit(1);
}

void send_request(const protocol::Request& request) {
  while (::send(kProgramSocket, &request, sizeof request, MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) lose_server();
  }
}

void receive_reply(protocol::Reply& reply) {
  iovec body{&reply, sizeof reply};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  msghdr message{
      .msg_iov = &body, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  while (recvmsg(kProgramSocket, &message, MSG_CMSG_CLOEXEC) != sizeof reply) {
    if (std::exchange(errno, 0) != EINTR) lose_server();
  }
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::memcpy(&shared_file, CMSG_DATA(header), sizeof shared_file);
  }
}

void greet_server() {
  protocol::Request hello;
  std::strcpy(hello.name.data(), protocol::kHello);
  hello.pack(executable_image());
  send_request(hello);
  protocol::Reply reply;
  receive_reply(reply);
  void* area =
      mmap(nullptr, protocol::kStagingBytes, PROT_READ | PROT_WRITE, MAP_SHARED, shared_file, 0);
  if (area == MAP_FAILED) lose_server();
  staging = static_cast<char*>(area);
  fcntl(kProgramSocket, F_SETFD, FD_CLOEXEC);
}

bool change_pages(const protocol::PageChange& change) {
  void* const start = reinterpret_cast<void*>(change.address);
  switch (change.mode) {
    case PageMode::Map:
      return mmap(start, change.length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED_NOREPLACE,
                  shared_file, change.address - protocol::kSharedBase) == start;
    case PageMode::Unmap:
      return munmap(start, change.length) == 0;
    case PageMode::ReadWrite:
      return mprotect(start, change.length, PROT_READ | PROT_WRITE) == 0;
    default:
      watch_system_calls(change.address, change.address + change.length);
      return mprotect(start, change.length,
                      change.mode == PageMode::ReadOnly ? PROT_READ : PROT_NONE) == 0;
  }
}

void move_rows(const protocol::HostRequest& host_request) {
  for (std::uint64_t row = 0; row < host_request.rows; ++row) {
    char* const host = reinterpret_cast<char*>(host_request.address + row * host_request.pitch);
    char* const staged = staging + row * host_request.width;
    if (host_request.task == Task::Fetch) {
      std::memcpy(staged, host, host_request.width);
    } else {
      std::memcpy(host, staged, host_request.width);
    }
  }
}

}  // namespace

Call& Call::on(Handle stream) {
  constexpr Handle kLegacy = 1, kPerThread = 2;
  if (stream == kPerThread || (stream == 0 && per_thread_default)) {
    Handle& own_stream = own_streams.at(current_device());
    if (own_stream == 0) Call(protocol::kThreadStream).send(&own_stream);
    stream = own_stream;
  }
  request_.stream = stream == kLegacy ? 0 : stream;
  return *this;
}

Call& Call::for_chevrons(const protocol::CallStack& stack) {
  request_.stack = stack;
  request_.has_result = 0;
  return *this;
}

Call& Call::carrying(std::string_view payload) {
  sent_ = payload.substr(0, protocol::kStagingBytes);
  return *this;
}

int Call::send() {
  catch_faults();
  request_.thread = thread_number();
  if (program_called != nullptr)
    std::string_view(program_called).copy(request_.caller.data(), request_.caller.size() - 1);
  if (request_.stack.depth == 0) request_.stack = current_stack();
  if (calling) {
    converse();  // to report a crash in the middle of another call
  } else {
    const std::lock_guard lock(connection_lock);
    calling = true;
    converse();
    calling = false;
  }
  // Outside the lock, which a thread that faults while it holds stdout would wait for.
  if (!output_.empty()) std::fwrite(output_.data(), 1, output_.size(), stdout);
  if (!error_output_.empty()) std::fwrite(error_output_.data(), 1, error_output_.size(), stderr);
  if (reply_.host_request.task == Task::Exit) {
    std::fflush(nullptr);
    _exit(1);
  }
  const int error = static_cast<int>(reply_.error);
  if (error != kSuccess && error != kNotReady) last_error() = error;
  return error;
}

void Call::converse() {
  if (staging == nullptr) greet_server();
  request_.payload_bytes = sent_.copy(staging, sent_.size());
  send_request(request_);
  while (true) {
    receive_reply(reply_);
    for (std::uint64_t index = 0; index < reply_.change_count; ++index) {
      pages_changed_ &= change_pages(reply_.changes[index]);
    }
    if (reply_.host_request.task == Task::None || reply_.host_request.task == Task::Exit) break;
    send_request(Call(protocol::kContinue, run_host_request()).request_);
  }
  watch_clocks(reply_.watches_clock != 0);
  received_.assign(staging, reply_.payload_bytes);
}

bool Call::run_host_request() {
  const protocol::HostRequest& host_request = reply_.host_request;
  if (host_request.task == Task::Fetch || host_request.task == Task::Store) {
    return survives([&] { move_rows(host_request); });
  }
  (host_request.task == Task::Print ? output_ : error_output_).append(staging, host_request.width);
  return true;
}

int null_result(const char* name) { return Call(protocol::kNullResult).carrying(name).send(); }

void refuse(std::string_view what) {
  Call(protocol::kRefuse).carrying(what).send();
  _exit(1);
}

int& last_error() {
  thread_local int error = kSuccess;
  return error;
}

int& current_device() {
  thread_local int device = 0;
  return device;
}

void forget_own_stream() { own_streams.at(current_device()) = 0; }

bool in_call() { return calling; }

OnBehalfOf::OnBehalfOf(const char* function) : outer_(program_called) {
  if (outer_ == nullptr) program_called = function;
}
OnBehalfOf::~OnBehalfOf() { program_called = outer_; }

PerThreadDefault::PerThreadDefault() { per_thread_default = true; }
PerThreadDefault::~PerThreadDefault() { per_thread_default = false; }

}  // namespace warplab::sim::runtime::client
