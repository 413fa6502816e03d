// Work whose order nothing ensures: the host against the device, and one stream against another.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

std::string who(const Use& use) {
  return use.kernel.empty() ? std::string(use.function) : text("kernel `", use.kernel, '`');
}

std::string_view verb(const Use& use) {
  if (use.function.find("Free") != std::string_view::npos) return "frees";
  return use.kind == AccessKind::Load ? "reads" : "writes";
}

std::string stream_name(StreamId stream) {
  if (number_of(stream) != 0) return text("stream ", number_of(stream));
  if (stream == kDefaultStream || !is_default(stream)) return "the default stream";
  return text("the default stream of device ", stream / default_stream_of(1));
}

// With no word of streams.
Finding unordered_pair(State& state, const Allocation& array, const Use& later,
                       const Conflict& conflict, std::string_view pair, std::string_view rule) {
  const Use& earlier = conflict.earlier;
  return {.kind = Kind::MissingSync,
          .where = state.sites.line_of(later.site),
          .message = text("two ", pair, " use ", name_of(array), " with nothing to order them"),
          .label = text(who(later), ' ', verb(later), " it"),
          .related = {{state.sites.line_of(earlier.site),
                       text(who(earlier), ' ', verb(earlier), " it")}},
          .explanation = text("Both touch byte ", conflict.offset, ". ", rule,
                              " may run in either order, or at once, even if this run's output was "
                              "right."),
          .kernel = std::string(later.kernel),
          .array = array.provenance().name};
}

void report_missing_edge(State& state, const Allocation& array, const Use& later,
                         const Conflict& conflict) {
  Finding finding = unordered_pair(state, array, later, conflict, "nodes of a graph",
                                   "Nodes that no path of dependencies joins");
  finding.advice =
      later.function.starts_with("cudaGraph")
          ? "List the first among the dependencies of the second, or call cudaGraphAddDependencies."
          : "During the capture, record an event after the first and make the second's stream wait "
            "for it.";
  state.journal.add(std::move(finding));
}

void report_absent_array(State& state, const Allocation& array) {
  Finding finding{
      .kind = Kind::UseAfterFree,
      .where = state.here(),
      .message = text(name_of(array), " is used while its graph does not have it allocated"),
      .explanation =
          "Memory that a graph allocates exists only from when that node runs until it "
          "is freed. Its address is known earlier, and stays the same.",
      .advice =
          "Use it after the graph's launch has allocated it, and before the node or call "
          "that frees it."};
  point_to(finding, array);
  state.journal.add(std::move(finding));
}

void report_collision(State& state, const Allocation& array, const Use& later,
                      const Conflict& conflict) {
  const Use& earlier = conflict.earlier;
  if (later.graph_launch != 0 && later.graph_launch == earlier.graph_launch)
    return report_missing_edge(state, array, later, conflict);
  Finding finding =
      unordered_pair(state, array, later, conflict, "streams", "Work in different streams");
  finding.label += text(" in ", stream_name(later.ticket.stream));
  finding.related[0].label += text(" in ", stream_name(earlier.ticket.stream));
  finding.advice =
      "Put both in one stream, or record an event after the first and make the second wait for "
      "it with cudaStreamWaitEvent.";
  if (earlier.kernel.empty() && earlier.graph_launch == 0 && !earlier.function.ends_with("Async")) {
    finding.severity = Severity::Warning;
    finding.explanation +=
        text(' ', earlier.function, " can return before the device has done it.");
  }
  state.journal.add(std::move(finding));
}

}  // namespace

void track_use(State& state, const Allocation& array, Ticket ticket, AccessKind kind,
               ByteSet bytes) {
  const CallRecord& call = state.call.record;
  if (bytes.run_count() == 0) return;
  if (state.options.devices > 1 && !call.kernel.empty())
    check_reach(state, state.streams.device_of(ticket.stream), array, kind);
  if (const ProgramArray* facts = state.arrays.facts_of(array);
      facts != nullptr && facts->is_absent)
    report_absent_array(state, array);
  const Use summary{ticket, kind, {}, call.site, call.name, call.kernel, state.call.graph_launch};
  Use use = summary;
  use.bytes = std::move(bytes);
  if (const auto conflict = state.pending.add(array, std::move(use))) {
    report_collision(state, array, summary, *conflict);
  }
}

void report_unordered_children(State& state, const Allocation& array, const Use& later,
                               const Conflict& conflict) {
  Finding finding = unordered_pair(
      state, array, later, conflict, "launches from a kernel",
      "Children of different blocks, in different streams or in cudaStreamFireAndForget");
  finding.advice =
      "Give each child bytes of its own, and check that only one thread launches it. Work that "
      "needs the others' results belongs in cudaStreamTailLaunch.";
  state.journal.add(std::move(finding));
}

bool check_host_touch(State& state, const Allocation& array, const ByteSet& bytes, bool writes) {
  const std::optional<Conflict> conflict = state.pending.host_conflict(array, bytes, writes);
  if (!conflict) return false;
  const Use& use = conflict->earlier;
  const bool in_default = number_of(use.ticket.stream) == 0;
  state.journal.add(Finding{
      .kind = Kind::MissingSync,
      .where = state.here(),
      .message = text("the host ", writes ? "writes " : "reads ", name_of(array),
                      " without waiting for ", who(use)),
      .label = text(writes ? "written" : "read", " by the host"),
      .related = {{state.sites.line_of(use.site),
                   text(who(use), ' ', verb(use), " it, and may not have finished")}},
      .explanation =
          text("Both touch byte ", conflict->offset, ". ",
               use.kernel.empty() ? "An asynchronous call" : "A launch",
               " only queues its work and returns at once, so the host can get there first, "
               "even if this run's output was right."),
      .advice = text(
          "Call ", in_default ? "cudaDeviceSynchronize()" : "cudaStreamSynchronize on its stream",
          " between the two.",
          state.options.devices > 1 ? " Each device must be waited for while it is current." : ""),
      .kernel = std::string(use.kernel),
      .array = array.provenance().name});
  // One report stands for the whole loop that the host is probably in.
  state.pending.forget(array);
  return true;
}

void check_system_call(State& state) {
  const Address begin = state.call.argument(0);
  const Allocation* array = state.memory().find(begin);
  if (array == nullptr || !is_host_visible(*array)) return;
  const Address end =
      std::min(capped_sum(begin, state.call.argument(1)), array->base + array->size);
  const ByteSet bytes(begin - array->base, end - array->base);
  if (!check_host_touch(state, *array, bytes, state.call.argument(2) != 0)) {
    state.pending.open(*array, begin, end);
  }
}

void require_reached(State& state, const Streams::Event& event) {
  if (state.streams.finished(event)) return;
  throw CallFailed{
      kNotReady,
      {.kind = Kind::MissingSync,
       .where = state.here(),
       .message = "cudaEventElapsedTime is called without waiting for the event",
       .related = {{state.sites.line_of(event.site),
                    "recorded behind work that may not have finished"}},
       .explanation =
           "An event gets its time only when the device reaches it, so the result is not set.",
       .advice = "Call cudaEventSynchronize on the second event first."}};
}

void check_clock_read(State& state) {
  const std::optional<QueuedCall> work = std::exchange(state.last_queued, std::nullopt);
  if (!work || state.streams.finished(work->ticket) || state.here().file.empty()) return;
  state.journal.add(Finding{
      .kind = Kind::MissingSync,
      .severity = Severity::Warning,
      .where = state.here(),
      .message = "the host reads its clock while the GPU may still be at work",
      .related = {{state.sites.line_of(work->site), "this only queues the work"}},
      .explanation = "A time taken here covers the call that queued the work, and not the work.",
      .advice = "Call cudaDeviceSynchronize() before you read the clock, or time with events."});
}

void report_ignored_query(State& state) {
  state.journal.add(Finding{
      .kind = Kind::MissingSync,
      .severity = Severity::Warning,
      .where = state.here(),
      .message = text("the answer of ", state.call.record.name, " is ignored"),
      .explanation = "A query only asks whether the work is done. It does not wait for it.",
      .advice = "Ask until it returns cudaSuccess, or use the call that ends in Synchronize."});
}

void report_lost_output(State& state) {
  if (state.output.standard.empty()) return;
  state.journal.add(Finding{
      .kind = Kind::MissingSync,
      .where = state.sites.line_of(state.output.site),
      .message = "the program ends before the kernel's output is printed",
      .label = "this kernel calls printf",
      .explanation = "What a kernel prints appears only when the host next waits for the device. "
                     "This program never does, so the text is lost.",
      .advice = "Call cudaDeviceSynchronize() after the launch."});
}

}  // namespace warplab::sim::runtime::checks
