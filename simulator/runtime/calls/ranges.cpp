// NVTX's ranges and marks.
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kLongestRangeName = 200;

Span named_moment(State& state, Span::Kind kind) {
  return {.kind = kind,
          .name = state.call.payload.substr(0, kLongestRangeName),
          .site = state.call.record.site};
}

Ranges::Stack stack_of_call(State& state) {
  return {state.call.request.thread, state.call.argument(0)};
}

void report_unopened_range(State& state) {
  Finding finding =
      checks::invalid_call(state, kInvalidValue, "ends a range that is not open",
                           "End each range once. Pop it on the thread that pushed it.")
          .finding;
  finding.severity = Severity::Warning;
  state.journal.add(std::move(finding));
}

void add_mark(State& state) { state.ranges.mark(named_moment(state, Span::Kind::Mark)); }

void push_range(State& state) {
  state.call.reply.values[0] =
      state.ranges.push(stack_of_call(state), named_moment(state, Span::Kind::Range));
}

void pop_range(State& state) {
  const std::optional<int> depth = state.ranges.pop(stack_of_call(state));
  state.call.reply.values[0] = depth.value_or(-1);
  if (!depth) report_unopened_range(state);
}

void start_range(State& state) {
  state.call.reply.values[0] =
      state.ranges.start(state.call.request.thread, named_moment(state, Span::Kind::Range));
}

void end_range(State& state) {
  if (!state.ranges.end(state.call.argument(0))) report_unopened_range(state);
}

constexpr Handler kRangeHandlers[] = {
    {protocol::kMark, add_mark, false},      {protocol::kPushRange, push_range, false},
    {protocol::kPopRange, pop_range, false}, {protocol::kStartRange, start_range, false},
    {protocol::kEndRange, end_range, false},
};

}  // namespace

std::span<const Handler> range_handlers() { return kRangeHandlers; }

}  // namespace warplab::sim::runtime
