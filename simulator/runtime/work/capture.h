// Turns the work of a capturing stream into a graph's nodes, and fails what may not happen
// meanwhile.
#pragma once

#include "simulator/runtime/work/graph.h"

namespace warplab::sim::runtime {

// As cudaStreamCaptureMode.
enum CaptureMode : std::uint64_t { kGlobalCapture, kThreadCapture, kRelaxedCapture };

// Null if the stream is not capturing.
Capture* capture_of(State& state, StreamId stream);

// Whether the current call's work is to be given to `hold`, and not run.
bool is_for_graph(State& state);
void hold(State& state, Node node);

// For the current call's event and stream. The second is false if no capture is involved.
void capture_event(State& state);
bool wait_in_capture(State& state, const Streams::Event& event);

// For a call that needs the event to have a place in real work.
void require_not_captured(State& state, EventId event);

// Null unless the call names the default stream, and that would have to wait for a capture.
Capture* capture_in_way_of_default_stream(State& state);

// Fails the current call if a capture forbids it.
void check_call_against_captures(State& state);

// Spoils the capture, and describes the current call's failure.
CallFailed break_capture(State& state, Capture& capture, ErrorCode error, std::string_view problem,
                         std::string rule, std::string advice);

// Also destroys its graph, unless that is kept.
void end_capture(State& state, const Capture& capture, bool keeps_graph);
void forget_stream(State& state);  // the current call's
void abandon_captures(State& state, int device);

}  // namespace warplab::sim::runtime
