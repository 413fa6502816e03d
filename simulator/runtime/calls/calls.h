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

// Queues work on the current call's stream.
inline void queue(State& state, decltype(Work::what) what) {
  run(state, {state.call.record.stream, state.call.record.site, std::move(what)});
}

// Stops the program if `size` more bytes would pass the simulator's limit.
void require_room(State& state, std::uint64_t size);

void free_array(State& state, Allocation& array);

}  // namespace warplab::sim::runtime
