#include "simulator/runtime/work/capture.h"

#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

constexpr const char* kMoveOutOfCapture =
    "Move it before cudaStreamBeginCapture, or after the graph's launch.";

// These act at once, so a graph would leave them out.
constexpr std::string_view kUnsafeCalls[] = {
    "cudaMalloc",     "cudaMallocPitch",       "cudaMalloc3D",     "cudaMallocManaged",
    "cudaMallocHost", "cudaHostAlloc",         "cudaHostRegister", "cudaHostUnregister",
    "cudaFree",       "cudaFreeHost",          "cudaMallocArray",  "cudaMalloc3DArray",
    "cudaFreeArray",  "cudaStreamSynchronize", "cudaStreamQuery",  "cudaEventSynchronize",
    "cudaEventQuery"};

void require_valid(const Capture& capture) {
  if (capture.is_invalid) throw CallFailed{kCaptureInvalidated, {}};
}

bool forbids_unsafe_calls(State& state, const Capture& capture) {
  const std::uint64_t thread = state.call.request.thread;
  const auto settings = state.threads.find(thread);
  const std::uint64_t mode = settings != state.threads.end() ? settings->second.capture_mode : 0;
  if (mode == kRelaxedCapture || capture.mode == kRelaxedCapture) return false;
  return capture.thread == thread || (mode == kGlobalCapture && capture.mode == kGlobalCapture);
}

void check_default_stream(State& state) {
  Capture* capture = capture_in_way_of_default_stream(state);
  if (capture == nullptr) return;
  const CallRecord& call = state.call.record;
  CallFailed failure = break_capture(
      state, *capture, kCaptureImplicit, "uses the default stream during a capture",
      "The default stream would have to wait for the captured work, which is not running.",
      call.kernel.empty()
          ? "Use the call that ends in Async, and pass it the capturing stream."
          : "Name the capturing stream in the launch: <<<blocks, threads, 0, stream>>>.");
  if (!call.kernel.empty()) {
    failure.finding.message =
        text('`', call.kernel, "` is launched in the default stream during a capture");
  }
  throw CallFailed(std::move(failure));
}

}  // namespace

// The default stream waits for every blocking stream, and cannot wait for work that never runs.
Capture* capture_in_way_of_default_stream(State& state) {
  const CallRecord& call = state.call.record;
  if (!state.graphs || !is_default(call.stream)) return nullptr;
  for (auto& [number, capture] : state.graphs->captures) {
    for (const auto& [id, ends] : capture.ends) {
      const Streams::Stream& stream = *state.streams.find_stream(id);
      if (stream.blocking && stream.device == call.device) return &capture;
    }
  }
  return nullptr;
}

Capture* capture_of(State& state, StreamId stream) {
  if (!state.graphs) return nullptr;
  for (auto& [number, capture] : state.graphs->captures) {
    if (capture.ends.contains(stream)) return &capture;
  }
  return nullptr;
}

bool is_for_graph(State& state) {
  if (state.call.is_draft) return true;
  if (!state.graphs) return false;
  check_default_stream(state);
  const Capture* capture = capture_of(state, state.call.record.stream);
  if (capture != nullptr) require_valid(*capture);
  return capture != nullptr;
}

void hold(State& state, Node node) {
  state.call.is_held = true;
  node.call = state.call.record;
  if (state.call.is_draft) {
    constexpr std::size_t kMostDrafts = 1024;  // a program takes each one at once
    auto& drafts = graphs_of(state).drafts;
    if (drafts.size() == kMostDrafts) drafts.clear();
    drafts[state.call.request.thread] = std::move(node);
    return;
  }
  const StreamId stream = node.call.stream;
  Capture& capture = *capture_of(state, stream);
  if (node.call.name.starts_with("cudaMem") && !state.call.is_async()) {
    throw break_capture(state, capture, kCaptureUnsupported, "cannot be captured",
                        "A graph holds only work that the host does not wait for.",
                        "Use the call that ends in Async.");
  }
  if (node.type != NodeType::Allocate) node.call.device = state.streams.device_of(stream);
  for (const GraphHandle before : capture.ends[stream]) {
    if (capture.graph->nodes.contains(before)) node.dependencies.push_back(before);
  }
  capture.ends[stream] = {add_node(state, *capture.graph, std::move(node))};
}

void capture_event(State& state) {
  const CallRecord& call = state.call.record;
  Capture& capture = *capture_of(state, call.stream);
  state.graphs->events[call.event] = {capture.number, capture.ends[call.stream], call.site};
}

bool wait_in_capture(State& state, const Streams::Event& event) {
  if (!state.graphs) return false;
  const CallRecord& call = state.call.record;
  Capture* own = is_for_graph(state) ? capture_of(state, call.stream) : nullptr;
  const auto captured = state.graphs->events.find(call.event);
  const auto source = captured != state.graphs->events.end()
                          ? state.graphs->captures.find(captured->second.capture)
                          : state.graphs->captures.end();
  if (source == state.graphs->captures.end()) {
    if (own == nullptr) require_not_captured(state, call.event);
    if (own == nullptr || !event.recorded) return own != nullptr;
    throw break_capture(state, *own, kCaptureIsolation,
                        "waits for an event from outside the capture",
                        "A graph's nodes can depend only on each other.",
                        "Wait for it before the capture begins, or pass cudaEventWaitExternal.");
  }
  Capture& capture = source->second;
  require_valid(capture);
  if (is_default(call.stream)) {
    throw break_capture(state, capture, kCaptureImplicit, "would capture the default stream",
                        "A stream that waits for a captured event joins the capture.",
                        "Use a stream from cudaStreamCreate.");
  }
  if (own != nullptr && own != &capture) {
    own->is_invalid = true;
    throw break_capture(state, capture, kCaptureMerge, "would join two captures into one",
                        "The stream and the event belong to different graphs.",
                        "Begin the capture in one stream only. Others join it by waiting for its "
                        "events.");
  }
  std::vector<GraphHandle>& ends = capture.ends[call.stream];
  for (const GraphHandle node : captured->second.after) {
    if (std::ranges::count(ends, node) == 0) ends.push_back(node);
  }
  return true;
}

void require_not_captured(State& state, EventId event) {
  if (!state.graphs) return;
  const auto captured = state.graphs->events.find(event);
  if (captured == state.graphs->events.end()) return;
  const auto capture = state.graphs->captures.find(captured->second.capture);
  const bool is_capturing = capture != state.graphs->captures.end();
  if (is_capturing && state.call.record.name != "cudaEventElapsedTime")
    capture->second.is_invalid = true;
  CallFailed failure = checks::invalid_call(
      state, is_capturing ? kCapturedEvent : kInvalidValue,
      "is given an event that was recorded in a capture",
      "Record the events around cudaGraphLaunch, or capture them with cudaEventRecordWithFlags and "
      "cudaEventRecordExternal.",
      "Such an event only describes an edge of the graph. No launch of the graph records it.");
  failure.finding.related = {{state.sites.line_of(captured->second.site), "recorded here"}};
  failure.finding.explains_errors = true;
  throw CallFailed(std::move(failure));
}

void check_call_against_captures(State& state) {
  if (!state.graphs || state.graphs->captures.empty() || state.call.is_draft) return;
  const CallRecord& call = state.call.record;
  const bool waits = call.name == "cudaStreamSynchronize" || call.name == "cudaStreamQuery" ||
                     call.name == "cudaStreamAddCallback";
  if (waits) check_default_stream(state);
  const bool is_unsafe = std::ranges::count(kUnsafeCalls, call.name) != 0;
  if (call.name.starts_with("cudaEvent") && is_unsafe)
    require_not_captured(state, state.call.argument(0) - kEventHandles);
  for (auto& [number, capture] : state.graphs->captures) {
    const bool waits_for_it = waits ? capture.ends.contains(call.stream)
                                    : call.name == "cudaDeviceSynchronize" &&
                                          state.streams.device_of(capture.origin) == call.device;
    if (waits_for_it) {
      throw break_capture(
          state, capture, kCaptureUnsupported, "waits for a stream that is capturing",
          "Captured work does not run until its graph is launched.", kMoveOutOfCapture);
    }
    if (is_unsafe && forbids_unsafe_calls(state, capture)) {
      throw break_capture(
          state, capture, kCaptureUnsupported, "is called during a capture",
          "It acts at once, so it cannot become part of the graph.",
          text(kMoveOutOfCapture, call.name == "cudaMalloc" || call.name == "cudaFree"
                                      ? " A graph can hold cudaMallocAsync and cudaFreeAsync."
                                      : ""));
    }
  }
}

CallFailed break_capture(State& state, Capture& capture, ErrorCode error, std::string_view problem,
                         std::string rule, std::string advice) {
  capture.is_invalid = true;
  CallFailed failure =
      checks::invalid_call(state, error, problem, std::move(advice),
                           std::move(rule) + " The capture fails, and gives no graph.");
  failure.finding.related = {{state.sites.line_of(capture.site), "the capture begins"}};
  failure.finding.explains_errors = true;
  return failure;
}

void end_capture(State& state, const Capture& capture, bool keeps_graph) {
  if (!keeps_graph && capture.owns_graph) destroy_graph(state, *capture.graph);
  state.graphs->captures.erase(std::uint64_t{capture.number});
  release_unused_arrays(state);
}

void forget_stream(State& state) {
  const StreamId stream = state.call.record.stream;
  Capture* capture = capture_of(state, stream);
  if (capture == nullptr) return;
  if (capture->origin == stream) return end_capture(state, *capture, false);
  capture->ends.erase(stream);
}

void abandon_captures(State& state, int device) {
  auto& captures = state.graphs->captures;
  for (auto next = captures.begin(); next != captures.end();) {
    const Capture& capture = next++->second;
    const bool is_there = std::ranges::any_of(capture.ends, [&](const auto& end) {
      return state.streams.device_of(end.first) == device;
    });
    if (is_there) end_capture(state, capture, false);
  }
}

}  // namespace warplab::sim::runtime
