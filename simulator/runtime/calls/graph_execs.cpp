// Calls that make, change and launch executable graphs.
#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/calls/graphs.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {
namespace {

GraphExec& exec_argument(State& state) { return exec_at(state, state.call.argument(0)); }

void require_no_cycle(State& state, const Graph& graph) {
  for (const auto& [id, node] : graph.nodes) {
    if (node.child) require_no_cycle(state, *node.child);
  }
  if (graph.in_order().size() == graph.nodes.size()) return;
  CallFailed failure = checks::invalid_call(
      state, kInvalidValue, "is given a graph whose dependencies form a cycle",
      "Each edge goes from the node that runs first to the node that waits for it. To repeat work, "
      "launch the graph again.",
      "No node of the cycle could ever start.");
  failure.finding.explains_errors = true;
  throw CallFailed(std::move(failure));
}

void instantiate(State& state) {
  constexpr std::uint64_t kKnownFlags = 15, kForKernelsToLaunch = 4;
  const Graph& graph = graph_at(state, state.call.argument(0));
  const std::uint64_t flags = state.call.argument(1);
  checks::require_flags(state, flags, kKnownFlags);
  if ((flags & kForKernelsToLaunch) != 0)
    throw Stop{checks::unsupported(state, "graphs that kernels launch")};
  require_no_cycle(state, graph);
  Graphs& all = *state.graphs;
  if (graph.has_memory_nodes() && std::ranges::any_of(all.execs, [&](const auto& exec) {
        return exec.second.graph->handle == graph.handle;
      })) {
    throw checks::invalid_call(
        state, kNotSupported, "is given a graph that already has an executable",
        "Destroy the other first.", "A graph that allocates or frees can have only one at a time.");
  }
  GraphExec exec{copy_graph(state, graph), flags};
  all.execs[state.call.reply.values[0] = ++all.last_handle] = std::move(exec);
}

void destroy_exec(State& state) {
  exec_argument(state);
  state.graphs->execs.erase(state.call.argument(0));
  release_unused_arrays(state);
}

void get_exec_flags(State& state) { state.call.reply.values[0] = exec_argument(state).flags; }

void launch_exec(State& state) {
  exec_argument(state);
  if (!is_for_graph(state)) return launch_graph(state, state.call.argument(0));
  Capture* capture = capture_of(state, state.call.record.stream);
  if (capture == nullptr) return;
  throw break_capture(state, *capture, kCaptureUnsupported, "cannot be captured",
                      "An executable graph cannot become part of another graph.",
                      "Add its graph with cudaGraphAddChildGraphNode, or capture its work again.");
}

// As cudaGraphExecUpdateResult.
enum UpdateResult : std::uint64_t {
  kUpdated,
  kTopologyChanged = 2,
  kTypeChanged,
  kParametersChanged = 5
};

struct GraphDifference {
  UpdateResult result = kUpdated;
  GraphHandle node = 0;  // of the new graph
};

bool has_other_memory(const Node& old, const Node& fresh) {
  return old.type == NodeType::Copy && old.call.direction != fresh.call.direction;
}

// Nodes are paired in the order of their making.
GraphDifference compare_graphs(const Graph& old, const Graph& fresh) {
  if (old.nodes.size() != fresh.nodes.size()) return {kTopologyChanged};
  std::map<GraphHandle, GraphHandle> twins;
  auto next = old.nodes.begin();
  for (const auto& [id, node] : fresh.nodes) twins[id] = next++->first;
  for (const auto& [id, node] : fresh.nodes) {
    const Node& twin = old.nodes.at(twins[id]);
    if (!std::ranges::equal(node.dependencies, twin.dependencies, {},
                            [&](GraphHandle before) { return twins[before]; })) {
      return {kTopologyChanged, id};
    }
    if (node.type != twin.type) return {kTypeChanged, id};
    if (has_other_memory(twin, node)) return {kParametersChanged, id};
    const GraphDifference inner =
        node.child ? compare_graphs(*twin.child, *node.child) : GraphDifference{};
    if (inner.result != kUpdated) return inner;
  }
  return {};
}

void take_work_from(Graph& old, const Graph& fresh) {
  auto next = old.nodes.begin();
  for (const auto& [id, node] : fresh.nodes) {
    Node& twin = next++->second;
    if (node.child) {
      take_work_from(*twin.child, *node.child);
    } else {
      twin.replace_work(node);
    }
  }
}

CallFailed unlike_graphs(State& state, ErrorCode error) {
  return checks::invalid_call(
      state, error, "is given a graph of another shape",
      "Check the result, and instantiate the new graph when the update fails.",
      "An update can change only the nodes' parameters. The executable keeps its old work.");
}

void update_exec(State& state) {
  GraphExec& exec = exec_argument(state);
  const Graph& fresh = graph_at(state, state.call.argument(1));
  const GraphDifference difference = compare_graphs(*exec.graph, fresh);
  state.call.reply.values = {difference.result, difference.node, 1};
  if (difference.result == kUpdated) {
    take_work_from(*exec.graph, fresh);
    return release_unused_arrays(state);
  }
  // To try an update, and instantiate anew if it fails, is how the call is meant to be used. A
  // program may learn of the failure from the result's structure alone.
  CallFailed failure = unlike_graphs(state, kGraphExecUpdateFailure);
  failure.finding.severity = Severity::Warning;
  if (state.sites.result_use_of(state.call.record.site) != ResultUse::Dropped) failure.finding = {};
  throw CallFailed(std::move(failure));
}

Node& node_in_exec(State& state) {
  GraphExec& exec = exec_argument(state);
  node_at(state, state.call.argument(1));
  if (Node* node = exec.graph->find(state.call.argument(1))) return *node;
  throw checks::invalid_call(state, kInvalidValue,
                             "is given a node that the executable does not have",
                             "Pass a node that its graph had when it was instantiated.");
}

void set_exec_node(State& state) {
  Node draft = take_draft(state);
  if (draft.child) destroy_graph(state, *draft.child);
  Node& node = node_in_exec(state);
  require_type(state, node, draft.type);
  if (draft.child) {
    if (compare_graphs(*node.child, *draft.child).result != kUpdated)
      throw unlike_graphs(state, kInvalidValue);
    return take_work_from(*node.child, *draft.child);
  }
  if (has_other_memory(node, draft)) {
    throw checks::invalid_call(state, kInvalidValue, "cannot change the direction of a copy",
                               "Change the graph, and instantiate it again.");
  }
  set_parameters(state, node, std::move(draft));
}

Node& switchable_node(State& state) {
  Node& node = node_in_exec(state);
  if (node.type <= NodeType::Fill) return node;
  throw checks::invalid_call(state, kInvalidValue, "is given a node that cannot be disabled",
                             "Pass a kernel, memcpy or memset node.");
}

void enable_node(State& state) { switchable_node(state).is_enabled = state.call.argument(2) != 0; }
void get_enabled(State& state) { state.call.reply.values[0] = switchable_node(state).is_enabled; }

constexpr Handler kExecHandlers[] = {
    {"cudaGraphInstantiate", instantiate},     {"cudaGraphExecDestroy", destroy_exec},
    {"cudaGraphExecGetFlags", get_exec_flags}, {"cudaGraphUpload", get_exec_flags},
    {"cudaGraphLaunch", launch_exec},          {protocol::kResumeGraph, resume_graph},
    {"cudaGraphExecUpdate", update_exec},      {"cudaGraphExecNodeSetParams", set_exec_node},
    {"cudaGraphNodeSetEnabled", enable_node},  {"cudaGraphNodeGetEnabled", get_enabled},
};

}  // namespace

std::span<const Handler> graph_exec_handlers() { return kExecHandlers; }

}  // namespace warplab::sim::runtime
