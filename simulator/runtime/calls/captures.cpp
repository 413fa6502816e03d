// Calls that begin, end and inspect the capture of a stream.
#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/calls/graphs.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {
namespace {

std::uint64_t mode_argument(State& state) {
  if (state.call.argument(0) <= kRelaxedCapture) return state.call.argument(0);
  throw checks::invalid_call(state, kInvalidValue, "names a mode that does not exist",
                             "Pass cudaStreamCaptureModeGlobal.");
}

Capture& start_capture(State& state, std::shared_ptr<Graph> given) {
  constexpr std::size_t kMostCaptures = 1024;
  const CallRecord& call = state.call.record;
  const std::uint64_t mode = mode_argument(state);
  if (is_default(call.stream)) {
    CallFailed failure =
        checks::invalid_call(state, kCaptureUnsupported, "is given the default stream",
                             "Capture a stream from cudaStreamCreate, and queue the work there.",
                             "That stream cannot be captured, so later work runs at once.");
    failure.finding.explains_errors = true;
    throw CallFailed(std::move(failure));
  }
  if (capture_of(state, call.stream) != nullptr) {
    throw checks::invalid_call(state, kIllegalState, "is given a stream that is already capturing",
                               "Call cudaStreamEndCapture first.");
  }
  Graphs& all = graphs_of(state);
  if (all.captures.size() == kMostCaptures)
    throw Stop{checks::unsupported(state, "this many captures at once")};
  const bool owns_graph = given == nullptr;
  const std::uint64_t number = ++all.last_capture;
  return all.captures[number] = {number,
                                 owns_graph ? create_graph(state) : std::move(given),
                                 owns_graph,
                                 call.stream,
                                 state.call.request.thread,
                                 mode,
                                 call.site,
                                 false,
                                 {{call.stream, {}}}};
}

void begin_capture(State& state) { start_capture(state, nullptr); }

void begin_capture_to_graph(State& state) {
  const Graph& graph = graph_at(state, state.call.argument(1));
  std::vector<GraphHandle> first = listed_nodes(state, graph);
  Capture& capture = start_capture(state, state.graphs->graphs.at(graph.handle));
  capture.ends[capture.origin] = std::move(first);
}

Capture& capture_of_call(State& state) {
  if (Capture* capture = capture_of(state, state.call.record.stream)) return *capture;
  throw checks::invalid_call(state, kIllegalState, "is given a stream that is not capturing",
                             "Call cudaStreamBeginCapture on the same stream first.");
}

// The last node of a stream that the first stream never waits for.
const Node* unjoined_node(const Capture& capture) {
  const auto& nodes = capture.graph->nodes;
  std::set<GraphHandle> joined;
  for (std::vector<GraphHandle> open = capture.ends.at(capture.origin); !open.empty();) {
    const auto node = nodes.find(open.back());
    open.pop_back();
    if (node == nodes.end() || !joined.insert(node->first).second) continue;
    open.insert(open.end(), node->second.dependencies.begin(), node->second.dependencies.end());
  }
  for (const auto& [stream, ends] : capture.ends) {
    for (const GraphHandle end : ends) {
      if (!joined.contains(end) && nodes.contains(end)) return &nodes.at(end);
    }
  }
  return nullptr;
}

std::optional<CallFailed> problem_at_end(State& state, Capture& capture) {
  if (capture.is_invalid) return CallFailed{kCaptureInvalidated, {}};
  if (capture.mode != kRelaxedCapture && capture.thread != state.call.request.thread) {
    return break_capture(state, capture, kCaptureWrongThread, "is called by another thread",
                         "The thread that began a capture must end it.",
                         "End it there, or begin it with cudaStreamCaptureModeRelaxed.");
  }
  const Node* loose = unjoined_node(capture);
  if (loose == nullptr) return std::nullopt;
  CallFailed failure = break_capture(
      state, capture, kCaptureUnjoined, "finds a stream that has not rejoined the capture",
      "Every stream that a capture spreads to must lead back to the one where it began.",
      "Record an event at the end of the other stream, and make this one wait for it.");
  failure.finding.related.push_back(
      {state.sites.line_of(loose->call.site), "nothing waits for this"});
  return failure;
}

void finish_capture(State& state) {
  Capture& capture = capture_of_call(state);
  if (capture.origin != state.call.record.stream) {
    throw break_capture(
        state, capture, kCaptureUnmatched, "is given another stream than the capture began in",
        "Other streams only take part in it.", "End it in the stream where it began.");
  }
  std::optional<CallFailed> failure = problem_at_end(state, capture);
  if (!failure) state.call.reply.values[0] = capture.graph->handle;
  end_capture(state, capture, !failure);
  if (failure) throw CallFailed(std::move(*failure));
}

void describe_capture(State& state) {
  constexpr std::uint64_t kActive = 1, kInvalidated = 2;
  if (capture_in_way_of_default_stream(state) != nullptr) throw CallFailed{kCaptureImplicit, {}};
  const Capture* capture = capture_of(state, state.call.record.stream);
  if (capture == nullptr) return;
  state.call.reply.values = {capture->is_invalid ? kInvalidated : kActive, capture->number,
                             capture->graph->handle};
  reply_with_handles(state, capture->ends.at(state.call.record.stream));
}

void update_capture_ends(State& state) {
  constexpr std::uint64_t kReplace = 1;
  Capture& capture = capture_of_call(state);
  checks::require_flags(state, state.call.argument(0), kReplace);
  const std::vector<GraphHandle> given = listed_nodes(state, *capture.graph);
  std::vector<GraphHandle>& ends = capture.ends[state.call.record.stream];
  if (state.call.argument(0) == kReplace) ends.clear();
  for (const GraphHandle node : given) {
    if (std::ranges::count(ends, node) == 0) ends.push_back(node);
  }
}

void exchange_capture_mode(State& state) {
  const std::uint64_t mode = mode_argument(state);
  state.call.reply.values[0] = std::exchange(thread_of_call(state).capture_mode, mode);
}

constexpr Handler kCaptureHandlers[] = {
    {"cudaStreamBeginCapture", begin_capture},
    {"cudaStreamBeginCaptureToGraph", begin_capture_to_graph},
    {"cudaStreamEndCapture", finish_capture},
    {"cudaStreamIsCapturing", describe_capture},
    {"cudaStreamGetCaptureInfo", describe_capture},
    {"cudaStreamUpdateCaptureDependencies", update_capture_ends},
    {"cudaThreadExchangeStreamCaptureMode", exchange_capture_mode},
};

}  // namespace

std::span<const Handler> capture_handlers() { return kCaptureHandlers; }

}  // namespace warplab::sim::runtime
