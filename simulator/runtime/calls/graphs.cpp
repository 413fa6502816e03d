// Calls on whole graphs and their edges.
#include "simulator/runtime/calls/graphs.h"

#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {
namespace {

CallFailed no_such(State& state, std::string_view thing, std::string advice) {
  return checks::invalid_call(state, kInvalidValue,
                              text("is given ", thing, " that was never created, or is destroyed"),
                              std::move(advice));
}

Graph& graph_argument(State& state) { return graph_at(state, state.call.argument(0)); }

void create_empty_graph(State& state) {
  checks::require_flags(state, state.call.argument(0), 0);
  state.call.reply.values[0] = create_graph(state)->handle;
}

void destroy_whole_graph(State& state) {
  const Graph& graph = graph_argument(state);
  const bool is_captured = std::ranges::any_of(state.graphs->captures, [&](const auto& capture) {
    return capture.second.graph.get() == &graph;
  });
  if (graph.is_child || is_captured) {
    throw checks::invalid_call(
        state, kInvalidValue, "is given a graph that a node or a capture owns",
        "Destroy only graphs that you have created, cloned or finished capturing.");
  }
  destroy_graph(state, graph);
  release_unused_arrays(state);
}

const Graph& graph_to_copy(State& state) {
  const Graph& graph = graph_argument(state);
  if (!graph.has_memory_nodes()) return graph;
  throw checks::invalid_call(state, kNotSupported, "cannot copy a graph that allocates or frees",
                             "Allocate the memory outside the graph.");
}

void clone_whole_graph(State& state) {
  state.call.reply.values[0] = clone_graph(state, graph_to_copy(state))->handle;
}

void draft_child(State& state) {
  Node node{.type = NodeType::Child, .child = clone_graph(state, graph_to_copy(state))};
  node.child->is_child = true;
  state.call.is_draft = true;
  hold(state, std::move(node));
}

void draft_empty(State& state) {
  state.call.is_draft = true;
  hold(state, {});
}

void find_in_clone(State& state) {
  for (const auto& [id, node] : graph_argument(state).nodes) {
    if (node.original != state.call.argument(1) || node.original == 0) continue;
    state.call.reply.values[0] = id;
    return;
  }
  throw checks::invalid_call(state, kInvalidValue, "finds no copy of the node in that graph",
                             "Pass a node of the original, and the graph from cudaGraphClone.");
}

template <bool OnlyRoots>
void list_nodes(State& state) {
  std::vector<GraphHandle> found;
  for (const auto& [id, node] : graph_argument(state).nodes) {
    if (!OnlyRoots || node.dependencies.empty()) found.push_back(id);
  }
  reply_with_handles(state, found);
}

void list_edges(State& state) {
  std::vector<GraphHandle> pairs;
  for (const auto& [id, node] : graph_argument(state).nodes) {
    for (const GraphHandle before : node.dependencies) pairs.insert(pairs.end(), {before, id});
  }
  reply_with_handles(state, pairs);
}

void list_dependencies(State& state) {
  reply_with_handles(state, node_at(state, state.call.argument(0)).dependencies);
}

void list_dependents(State& state) {
  const GraphHandle given = state.call.argument(0);
  std::vector<GraphHandle> found;
  for (const auto& [id, node] : graph_with_node(state, given).nodes) {
    if (std::ranges::count(node.dependencies, given) != 0) found.push_back(id);
  }
  reply_with_handles(state, found);
}

void require_in_graph(State& state, const Graph& graph, GraphHandle node) {
  if (graph.nodes.contains(node)) return;
  throw checks::invalid_call(state, kInvalidValue, "is given a node that is not in the graph",
                             "Add each node before those that depend on it, and check the count of "
                             "dependencies.");
}

std::vector<GraphHandle> handles_in_payload(State& state, const Graph& graph) {
  std::vector<GraphHandle> nodes(state.call.payload.size() / sizeof(GraphHandle));
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    nodes[at] = read_as<GraphHandle>(&state.call.payload[at * sizeof(GraphHandle)]);
    require_in_graph(state, graph, nodes[at]);
  }
  return nodes;
}

// The payload has the two ends of each edge.
template <bool Adds>
void change_edges(State& state) {
  Graph& graph = graph_argument(state);
  const std::vector<GraphHandle> ends = handles_in_payload(state, graph);
  for (std::size_t at = 0; at + 1 < ends.size(); at += 2) {
    std::vector<GraphHandle>& dependencies = graph.nodes.at(ends[at + 1]).dependencies;
    const bool exists = std::ranges::count(dependencies, ends[at]) != 0;
    if (exists == Adds || ends[at] == ends[at + 1]) {
      throw checks::invalid_call(
          state, kInvalidValue,
          !Adds    ? "is given an edge that does not exist"
          : exists ? "is given an edge that already exists"
                   : "makes a node depend on itself",
          "Each edge goes from the node that runs first to the node that waits for it.");
    }
    if (Adds) dependencies.push_back(ends[at]);
    if (!Adds) std::erase(dependencies, ends[at]);
  }
}

std::string dot_label(const Node& node) {
  std::string label(name_of(node.type));
  if (const auto* kernel = std::get_if<KernelWork>(&node.work.what); kernel && kernel->kernel) {
    label = text(node.call.kernel, "\\ngrid ", kernel->shape.grid, ", block ", kernel->shape.block);
  } else if (node.type == NodeType::Kernel) {
    label = node.call.name;
  } else if (node.call.bytes != 0) {
    label += text("\\n", counted(node.call.bytes, "byte"));
  }
  std::erase(label, '"');
  return label;
}

void write_dot(const Graph& graph, std::string& dot) {
  for (const auto& [id, node] : graph.nodes) {
    const std::uint64_t number = id - kGraphHandles;
    dot += text("  n", number, " [label=\"", dot_label(node), "\"];\n");
    for (const GraphHandle before : node.dependencies)
      dot += text("  n", before - kGraphHandles, " -> n", number, ";\n");
    if (!node.child) continue;
    dot += text("  subgraph cluster_", number, " {\n  label=\"child graph\";\n");
    write_dot(*node.child, dot);
    dot += "  }\n";
  }
}

void print_dot(State& state) {
  std::string dot = "digraph dot {\n  node [shape=box];\n";
  write_dot(graph_argument(state), dot);
  dot += "}\n";
  if (dot.size() > protocol::kStagingBytes)
    throw Stop{checks::unsupported(state, "printing so large a graph")};
  reply_with_bytes(state, std::as_bytes(std::span(dot)));
}

// There is no cache to trim: a graph's arrays take memory for as long as it can be launched.
void get_graph_memory(State& state) {
  const int device = checks::device_argument(state, state.call.argument(0));
  for (const Address base : graphs_of(state).arrays) {
    const Allocation* array = state.memory().find(base);
    if (array != nullptr && state.arrays.home_of(*array) == device)
      state.call.reply.values[0] += array->size;
  }
}

constexpr Handler kGraphCallHandlers[] = {
    {"cudaGraphCreate", create_empty_graph},
    {"cudaGraphDestroy", destroy_whole_graph},
    {"cudaGraphClone", clone_whole_graph},
    {protocol::kDraftChild, draft_child},
    {protocol::kDraftEmpty, draft_empty},
    {"cudaGraphNodeFindInClone", find_in_clone},
    {"cudaGraphGetNodes", list_nodes<false>},
    {"cudaGraphGetRootNodes", list_nodes<true>},
    {"cudaGraphGetEdges", list_edges},
    {"cudaGraphNodeGetDependencies", list_dependencies},
    {"cudaGraphNodeGetDependentNodes", list_dependents},
    {"cudaGraphAddDependencies", change_edges<true>},
    {"cudaGraphRemoveDependencies", change_edges<false>},
    {"cudaGraphDebugDotPrint", print_dot},
    {"cudaDeviceGetGraphMemAttribute", get_graph_memory},
    {"cudaDeviceSetGraphMemAttribute", get_graph_memory},
    {"cudaDeviceGraphMemTrim", get_graph_memory},
};

}  // namespace

Graph& graph_at(State& state, GraphHandle handle) {
  const auto& graphs = graphs_of(state).graphs;
  if (const auto found = graphs.find(handle); found != graphs.end()) return *found->second;
  throw no_such(
      state, "a graph",
      "Get one from cudaGraphCreate or cudaStreamEndCapture, and check that this succeeded.");
}

Graph& graph_with_node(State& state, GraphHandle node) {
  const auto& owners = graphs_of(state).graph_of_node;
  if (const auto found = owners.find(node); found != owners.end())
    return graph_at(state, found->second);
  throw no_such(state, "a node", "A node lasts only as long as its graph, so keep the graph too.");
}

Node& node_at(State& state, GraphHandle handle) {
  return graph_with_node(state, handle).nodes.at(handle);
}

GraphExec& exec_at(State& state, GraphHandle handle) {
  auto& execs = graphs_of(state).execs;
  if (const auto found = execs.find(handle); found != execs.end()) return found->second;
  throw no_such(state, "an executable graph",
                "Get one from cudaGraphInstantiate, and destroy it after its last launch.");
}

std::vector<GraphHandle> listed_nodes(State& state, const Graph& graph) {
  std::vector<GraphHandle> nodes = handles_in_payload(state, graph);
  if (std::set(nodes.begin(), nodes.end()).size() == nodes.size()) return nodes;
  throw checks::invalid_call(state, kInvalidValue, "is given the same dependency twice",
                             "List each node once.");
}

void reply_with_handles(State& state, const std::vector<GraphHandle>& handles) {
  if (handles.size() * sizeof(GraphHandle) > protocol::kStagingBytes)
    throw Stop{checks::unsupported(state, "listing so large a graph")};
  reply_with_bytes(state, std::as_bytes(std::span(handles)));
}

std::span<const Handler> graph_handlers() { return kGraphCallHandlers; }

}  // namespace warplab::sim::runtime
