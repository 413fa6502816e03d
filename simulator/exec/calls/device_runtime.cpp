#include "simulator/exec/calls/device_runtime.h"

#include <algorithm>
#include <map>

#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

constexpr std::uint64_t kSucceeds = 0, kOutOfMemory = 2;
constexpr std::uint64_t kFirstHandle = 0x100;
constexpr std::size_t kMostNestedWork = 1 << 20;

NestedWork work_of(BuiltinCall& call, NestedWork::Kind kind) {
  return {.kind = kind,
          .thread = call.step.view().thread(call.lane),
          .where = call.step.view().where()};
}

std::uint64_t queue_work(BuiltinCall& call, NestedWork work, std::size_t stream_argument) {
  std::vector<NestedWork>& nested = call.step.launch.nested;
  if (nested.size() == kMostNestedWork)
    call.step.refuse("more than a million launches from one kernel");
  work.stream = call.argument(stream_argument);
  nested.push_back(std::move(work));
  return kSucceeds;
}

Dim3 shape_argument(BuiltinCall& call, std::size_t number) {
  const auto side = [&](std::uint32_t axis) {
    return static_cast<std::uint32_t>(call.argument(number, 4 * axis));
  };
  return {side(0), side(1), side(2)};
}

std::uint64_t make_argument_buffer(BuiltinCall& call) {
  Launch& launch = call.step.launch;
  NestedWork work = work_of(call, NestedWork::Kind::Launch);
  work.kernel = call.argument(0);
  work.grid = shape_argument(call, 1);
  work.block = shape_argument(call, 2);
  work.shared_bytes = call.argument(3);
  const auto bytes = launch.executable.argument_bytes_of_children.find(work.kernel);
  if (bytes == launch.executable.argument_bytes_of_children.end())
    call.step.refuse("launching a kernel through a pointer, from a kernel");
  const Address buffer = launch.memory.allocate(bytes->second, MemoryKind::Parameter).base;
  launch.unlaunched[buffer] = std::move(work);
  return buffer;
}

std::uint64_t launch_child(BuiltinCall& call) {
  Launch& launch = call.step.launch;
  auto prepared = launch.unlaunched.extract(call.argument(0));
  if (!prepared) call.step.refuse("this way of launching a kernel from a kernel");
  Allocation& buffer = *launch.memory.nearest(prepared.key());
  prepared.mapped().arguments.assign(reinterpret_cast<const char*>(buffer.bytes.data()),
                                     buffer.size);
  launch.sites.forget_regions();
  launch.memory.release(buffer);
  return queue_work(call, std::move(prepared.mapped()), 1);
}

template <NestedWork::Kind kKind>
std::uint64_t queue_transfer(BuiltinCall& call) {
  NestedWork work = work_of(call, kKind);
  work.to = call.argument(0);
  (kKind == NestedWork::Kind::Copy ? work.from : work.value) = call.argument(1);
  work.bytes = call.argument(2);
  return queue_work(call, std::move(work), kKind == NestedWork::Kind::Copy ? 4 : 3);
}

template <NestedWork::Kind kKind>
std::uint64_t queue_event(BuiltinCall& call) {
  constexpr bool kRecords = kKind == NestedWork::Kind::RecordEvent;
  NestedWork work = work_of(call, kKind);
  work.value = call.argument(kRecords ? 0 : 1);
  return queue_work(call, std::move(work), kRecords ? 1 : 0);
}

std::uint64_t make_handle(BuiltinCall& call) {
  call.write(call.argument(0), sizeof(Address), kFirstHandle + call.step.launch.handles_made++);
  return kSucceeds;
}

std::uint64_t allocate_array(BuiltinCall& call) {
  const Address array = call.allocate(call.argument(1));
  call.write(call.argument(0), sizeof array, array);
  return array != 0 ? kSucceeds : kOutOfMemory;
}

std::uint64_t free_array(BuiltinCall& call) {
  call.release(call.argument(0));
  return kSucceeds;
}

template <int kValue>
std::uint64_t answer(BuiltinCall& call) {
  call.write(call.argument(0), sizeof(int), kValue);
  return kSucceeds;
}

// A launch that a card would refuse is a finding, once the runtime comes to it.
std::uint64_t succeed(BuiltinCall&) { return kSucceeds; }

std::uint64_t describe_error(BuiltinCall& call) {
  const std::string words = call.argument(0) == kSucceeds ? "no error" : "out of memory";
  Allocation& copy = call.step.launch.memory.allocate(words.size() + 1, MemoryKind::Parameter);
  copy.write(0, std::as_bytes(std::span(words.c_str(), words.size() + 1)));
  return copy.base;
}

}  // namespace

void call_device_runtime(BuiltinCall& call, std::string_view symbol) {
  using Kind = NestedWork::Kind;
  static const std::map<std::string_view, std::uint64_t (*)(BuiltinCall&)> kCalls = {
      {"GetParameterBufferV2", make_argument_buffer},
      {"LaunchDeviceV2", launch_child},
      {"MemcpyAsync", queue_transfer<Kind::Copy>},
      {"MemsetAsync", queue_transfer<Kind::Fill>},
      {"EventRecord", queue_event<Kind::RecordEvent>},
      {"EventRecordWithFlags", queue_event<Kind::RecordEvent>},
      {"StreamWaitEvent", queue_event<Kind::WaitForEvent>},
      {"StreamCreateWithFlags", make_handle},
      {"EventCreateWithFlags", make_handle},
      {"StreamDestroy", succeed},
      {"EventDestroy", succeed},
      {"Malloc", allocate_array},
      {"Free", free_array},
      {"GetLastError", succeed},
      {"PeekAtLastError", succeed},
      {"GetErrorString", describe_error},
      {"GetDevice", answer<0>},
      {"GetDeviceCount", answer<1>},
  };
  symbol.remove_prefix(std::string_view("__cudaCDP2").size());
  const std::string_view name = symbol.substr(0, symbol.find('_'));
  const auto found = kCalls.find(name);
  if (found == kCalls.end()) call.step.refuse(text("`cuda", name, "` in device code"));
  call.give(found->second(call));
}

}  // namespace warplab::sim
