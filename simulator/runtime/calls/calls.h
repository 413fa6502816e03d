// The handlers of requests. To simulate another function of the runtime, add it to the client and
// give it a row in one of the tables here.
#pragma once

#include <span>
#include <string_view>

#include "simulator/runtime/state/state.h"
#include "simulator/runtime/work/waiting.h"
#include "simulator/runtime/work/work.h"

namespace warplab::sim::runtime {

struct Handler {
  std::string_view name;

  // Reads `state.call`, and fills in its reply. Throws CallFailed or Stop.
  void (*serve)(State&);

  // Whether the call goes to the device, and so fails once a kernel has faulted.
  bool needs_context = true;
};

const std::vector<Handler>& all_handlers();
const Handler* find_handler(std::string_view name);

std::span<const Handler> program_handlers();
std::span<const Handler> device_handlers();
std::span<const Handler> memory_handlers();
std::span<const Handler> copy_handlers();
std::span<const Handler> kernel_handlers();
std::span<const Handler> stream_handlers();
std::span<const Handler> pool_handlers();
std::span<const Handler> capture_handlers();
std::span<const Handler> graph_handlers();
std::span<const Handler> graph_node_handlers();
std::span<const Handler> graph_exec_handlers();
std::span<const Handler> range_handlers();
std::span<const Handler> tensor_map_handlers();
std::span<const Handler> texture_handlers();
std::span<const Handler> library_handlers();

inline void succeed(State&) {}

template <std::uint64_t Value>
void answer_with(State& state) {
  state.call.reply.values[0] = Value;
}

void reply_with_bytes(State& state, std::span<const std::byte> bytes);

// The stream that the current call names.
StreamId stream_of_call(State& state);

// A cudaLaunchAttributeID, which streams and kernel nodes share.
constexpr std::size_t kAttributeBytes = 64;
std::uint64_t attribute_argument(State& state, int index);

// Queues work on the current call's stream, or on the graph that is capturing that.
void queue(State& state, decltype(Work::what) what);

// Checks a copy, queues it, and waits for it if the call does. `kind` is a cudaMemcpyKind.
void queue_copy(State& state, Region to, Region from, std::uint64_t kind);

// Findings give the current call this name, which the program has sent.
void name_call(State& state, std::string_view name);

// The settings of the thread that is calling, to be changed.
HostThread& thread_of_call(State& state);

// Stops the program if `size` more bytes would pass the simulator's limit.
void require_room(State& state, std::uint64_t size);

// Of the current call, which gets its address. Null for a size of 0.
Allocation* allocate(State& state, std::uint64_t size, MemoryKind kind, ProgramArray facts = {});
void free_array(State& state, Allocation& array);

}  // namespace warplab::sim::runtime
