// Calls on streams and events.
#include <algorithm>
#include <bit>

#include "simulator/report/text.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kMaxHandles = 1 << 18;
constexpr int kGreatestPriority = -5;

CallFailed invalid_handle(State& state, std::string_view thing, std::string_view creator) {
  return checks::invalid_call(
      state, kInvalidResourceHandle,
      text("is given ", thing, " that was never created, or is destroyed"),
      text("Call ", creator, " before this line, and destroy it after its last use."));
}

void require_flags_and_room(State& state, std::uint64_t known_flags) {
  checks::require_flags(state, state.call.argument(0), known_flags);
  if (state.streams.handle_count() < kMaxHandles) return;
  throw checks::invalid_call(state, kMemoryAllocation, "finds too many streams and events in use",
                             "Destroy each one after its last use.");
}

void create_stream(State& state) {
  constexpr std::uint64_t kNonBlocking = 1;
  require_flags_and_room(state, kNonBlocking);
  const int priority = std::clamp(static_cast<int>(state.call.argument(1)), kGreatestPriority, 0);
  state.call.record.stream = state.streams.create_stream(
      {state.call.argument(0) == 0, priority, state.call.record.device});
  state.call.reply.values[0] = kStreamHandles + state.call.record.stream;
}

void destroy_stream(State& state) {
  if (is_default(state.call.record.stream)) {
    throw invalid_handle(state, "a stream", "cudaStreamCreate");
  }
  forget_stream(state);
  state.streams.destroy_stream(state.call.record.stream);
}

void get_stream_flags(State& state) {
  state.call.reply.values[0] = !state.streams.find_stream(state.call.record.stream)->blocking;
}

void get_stream_priority(State& state) {
  state.call.reply.values[0] = state.streams.find_stream(state.call.record.stream)->priority;
}

void get_stream_device(State& state) {
  state.call.reply.values[0] = state.streams.device_of(state.call.record.stream);
}

void set_stream_attribute(State& state) {
  state.streams.find_stream(state.call.record.stream)->attributes[attribute_argument(state, 0)] =
      state.call.payload.substr(0, kAttributeBytes);
}

void get_stream_attribute(State& state) {
  constexpr std::uint64_t kPriority = 8;
  Streams::Stream& stream = *state.streams.find_stream(state.call.record.stream);
  const std::uint64_t attribute = attribute_argument(state, 0);
  if (attribute == kPriority && stream.attributes[attribute].empty())
    return reply_with_bytes(state, std::as_bytes(std::span(&stream.priority, 1)));
  reply_with_bytes(state, std::as_bytes(std::span(stream.attributes[attribute])));
}

void get_stream_id(State& state) { state.call.reply.values[0] = state.call.record.stream + 1; }
void get_priority_range(State& state) { state.call.reply.values[1] = kGreatestPriority; }

Streams::Event& event_argument(State& state, int index) {
  const EventId id = state.call.argument(index) - kEventHandles;
  Streams::Event* event = state.streams.find_event(id);
  if (event == nullptr) throw invalid_handle(state, "an event", "cudaEventCreate");
  (index == 0 ? state.call.record.event : state.call.record.end_event) = id;
  return *event;
}

void create_event(State& state) {
  constexpr std::uint64_t kBlockingSync = 1, kDisableTiming = 2, kInterprocess = 4;
  require_flags_and_room(state, kBlockingSync | kDisableTiming | kInterprocess);
  state.call.record.event = state.streams.create_event(
      (state.call.argument(0) & kDisableTiming) == 0, state.call.record.device);
  state.call.reply.values[0] = kEventHandles + state.call.record.event;
}

void destroy_event(State& state) {
  event_argument(state, 0);
  state.streams.destroy_event(state.call.record.event);
}

// With this flag, a capture makes a node of the call, and not a dependency.
bool is_external(State& state) { return state.call.is_draft || (state.call.argument(1) & 1) != 0; }

void record_event(State& state) {
  Streams::Event& event = event_argument(state, 0);
  const CallRecord& call = state.call.record;
  if (!state.call.is_draft) {
    checks::require_same_device(state, "an event", event.device, "a stream",
                                state.streams.device_of(call.stream));
  }
  if (is_for_graph(state)) {
    if (!is_external(state)) return capture_event(state);
    return hold(state, {.type = NodeType::RecordEvent, .event = call.event});
  }
  record_in_stream(state, call.event, call.stream);
  state.call.record.seconds = event.seconds;
}

void stream_waits(State& state) {
  const Streams::Event& event = event_argument(state, 0);
  if (is_external(state) && is_for_graph(state))
    return hold(state, {.type = NodeType::WaitForEvent, .event = state.call.record.event});
  if (!wait_in_capture(state, event)) state.streams.wait(state.call.record.stream, event);
}

Streams::Event& real_event_argument(State& state, int index) {
  Streams::Event& event = event_argument(state, index);
  require_not_captured(state, state.call.argument(index) - kEventHandles);
  return event;
}

void host_waits(State& state) {
  state.streams.synchronize(real_event_argument(state, 0));
  deliver_output(state);
}

// Unless that is captured, the program calls the function as soon as this returns.
void queue_host_function(State& state) {
  const Address function = state.call.argument(0);
  if (function == 0) {
    throw checks::invalid_call(state, kInvalidValue, "is given a null function",
                               "Pass the function that the host is to run.");
  }
  if (is_for_graph(state))
    return hold(state,
                {.type = NodeType::Host, .function = function, .data = state.call.argument(1)});
  wait_for_stream(state);
  state.call.reply.values[0] = 1;
}

// A program must cope with either answer. So unfinished work is first reported as that, and done
// when the program asks again, which tells it as much as waiting does.
bool answers_not_ready(State& state, std::uint64_t handle, bool is_finished) {
  if (is_finished) {
    state.found_unfinished.erase(handle);
    return false;
  }
  if (state.sites.result_use_of(state.call.record.site) == ResultUse::Dropped) {
    checks::report_ignored_query(state);
  } else if (!state.found_unfinished.insert(handle).second) {
    state.found_unfinished.erase(handle);
    return false;
  }
  state.call.reply.error = kNotReady;
  return true;
}

void query_stream(State& state) {
  const bool is_idle = state.streams.finished(state.call.record.stream);
  if (!answers_not_ready(state, state.call.request.stream, is_idle)) wait_for_stream(state);
}

void query_event(State& state) {
  const bool is_reached = state.streams.finished(real_event_argument(state, 0));
  if (!answers_not_ready(state, state.call.argument(0), is_reached)) host_waits(state);
}

void get_elapsed_time(State& state) {
  const Streams::Event& start = real_event_argument(state, 0);
  const Streams::Event& end = real_event_argument(state, 1);
  checks::require_same_device(state, "an event", start.device, "one", end.device);
  if (!start.recorded || !end.recorded) {
    throw checks::invalid_call(
        state, kInvalidResourceHandle, "is given an event that was never recorded",
        "Call cudaEventRecord on both events, before and after the work to time.");
  }
  if (!start.timed || !end.timed) {
    throw checks::invalid_call(state, kInvalidResourceHandle,
                               "is given an event that keeps no time",
                               "Create both events without cudaEventDisableTiming.");
  }
  checks::require_reached(state, end);
  checks::require_reached(state, start);
  state.journal.note_modelled_time();
  state.call.reply.values[0] = std::bit_cast<std::uint64_t>((end.seconds - start.seconds) * 1e3);
}

constexpr Handler kStreamHandlers[] = {
    {protocol::kThreadStream, create_stream},
    {"cudaStreamCreate", create_stream},
    {"cudaStreamCreateWithFlags", create_stream},
    {"cudaStreamCreateWithPriority", create_stream},
    {"cudaStreamDestroy", destroy_stream},
    {"cudaStreamSynchronize", wait_for_stream},
    {"cudaStreamQuery", query_stream},
    {"cudaLaunchHostFunc", queue_host_function},
    {"cudaStreamAddCallback", wait_for_stream},
    {"cudaStreamSetAttribute", set_stream_attribute},
    {"cudaStreamGetAttribute", get_stream_attribute},
    {"cudaStreamGetFlags", get_stream_flags},
    {"cudaStreamGetPriority", get_stream_priority},
    {"cudaStreamGetId", get_stream_id},
    {"cudaStreamGetDevice", get_stream_device},
    {"cudaStreamWaitEvent", stream_waits},
    {"cudaDeviceGetStreamPriorityRange", get_priority_range},
    {"cudaEventCreate", create_event},
    {"cudaEventCreateWithFlags", create_event},
    {"cudaEventDestroy", destroy_event},
    {"cudaEventRecord", record_event},
    {"cudaEventSynchronize", host_waits},
    {"cudaEventQuery", query_event},
    {"cudaEventElapsedTime", get_elapsed_time},
};

}  // namespace

StreamId stream_of_call(State& state) {
  const std::uint64_t handle = state.call.request.stream;
  if (handle == 0 || state.call.is_draft)
    return state.streams.default_stream(state.call.record.device);
  const StreamId id = handle - kStreamHandles;
  if (id == number_of(id) && state.streams.find_stream(id) != nullptr) return id;
  CallFailed failure = invalid_handle(state, "a stream", "cudaStreamCreate");
  if (state.call.record.name.find("Kernel") != std::string_view::npos) {
    failure.finding.kind = Kind::InvalidLaunch;
  }
  throw CallFailed(std::move(failure));
}

std::uint64_t attribute_argument(State& state, int index) {
  constexpr std::uint64_t kLastAttribute = 32;
  if (state.call.argument(index) <= kLastAttribute) return state.call.argument(index);
  throw checks::invalid_call(state, kInvalidValue, "names an attribute that does not exist",
                             "Pass one of the cudaLaunchAttribute constants.");
}

std::span<const Handler> stream_handlers() { return kStreamHandlers; }

}  // namespace warplab::sim::runtime
