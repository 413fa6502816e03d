// Calls that add, change and describe a graph's nodes. See `protocol::kDraftStream`.
#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/calls/graphs.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

Node& node_argument(State& state) { return node_at(state, state.call.argument(0)); }

// Each such step could deepen a graph without end.
void require_shallow(State& state, const Graph& graph, const Node& node) {
  if (graph.is_child && node.child)
    throw Stop{checks::unsupported(state, "putting a graph into one that is already a child")};
}

void add_drafted_node(State& state) {
  Node node = take_draft(state);
  Graph& graph = graph_at(state, state.call.argument(0));
  require_shallow(state, graph, node);
  node.dependencies = listed_nodes(state, graph);
  state.call.reply.values[0] = add_node(state, graph, std::move(node));
}

void set_drafted_node(State& state) {
  Node draft = take_draft(state);
  Node& node = node_argument(state);
  require_type(state, node, draft.type);
  require_shallow(state, graph_with_node(state, state.call.argument(0)), draft);
  if (node.child) destroy_graph(state, *node.child);
  set_parameters(state, node, std::move(draft));
}

void destroy_one_node(State& state) {
  Graph& graph = graph_with_node(state, state.call.argument(0));
  if (graph.has_memory_nodes()) {
    throw checks::invalid_call(state, kNotSupported,
                               "cannot change a graph that allocates or frees",
                               "Make a new graph without the node.");
  }
  remove_node(state, graph, state.call.argument(0));
}

void get_node_type(State& state) {
  state.call.reply.values[0] = static_cast<std::uint64_t>(node_argument(state).type);
}

KernelWork& launch_of(State& state, Node& node) {
  require_type(state, node, NodeType::Kernel);
  if (auto* launch = std::get_if<KernelWork>(&node.work.what)) return *launch;
  throw Stop{checks::unsupported(state, "looking into the node of a library's call")};
}

template <class T>
void reply_with_value(State& state, const T& value, const std::string& more = {}) {
  const std::string bytes = std::string(reinterpret_cast<const char*>(&value), sizeof value) + more;
  reply_with_bytes(state, std::as_bytes(std::span(bytes)));
}

void get_node_parameters(State& state) {
  Node& node = node_argument(state);
  require_type(state, node, static_cast<NodeType>(state.call.argument(1)));
  auto& values = state.call.reply.values;
  if (node.type == NodeType::Kernel) {
    const KernelWork& launch = launch_of(state, node);
    reply_with_value(state, launch.shape, launch.arguments);
  } else if (const auto* copy = std::get_if<CopyWork>(&node.work.what)) {
    const auto kind = 2U * copy->from.on_device() + copy->to.on_device();
    reply_with_value(state, protocol::Copy{copy->to, copy->from, copy->to.extent, kind});
  } else if (const auto* fill = std::get_if<FillWork>(&node.work.what)) {
    reply_with_value(state,
                     protocol::Fill{fill->to, fill->to.extent, fill->value, fill->element_bytes});
  } else if (node.child) {
    values = {node.child->handle};
  } else if (node.event != 0) {
    values = {kEventHandles + node.event};
  } else if (node.array != 0) {
    values = {node.array, node.call.bytes, static_cast<std::uint64_t>(node.call.device)};
  } else {
    values = {node.function, node.data};
  }
}

constexpr std::uint64_t kCooperativeAttribute = 2, kClusterAttribute = 4;

void set_node_attribute(State& state) {
  Node& node = node_argument(state);
  KernelWork& launch = launch_of(state, node);
  const std::uint64_t attribute = attribute_argument(state, 1);
  const std::string value = state.call.payload.substr(0, kAttributeBytes);
  protocol::KernelLaunch shape = launch.shape;
  if (attribute == kCooperativeAttribute) shape.cooperative = state.call.payload_as<int>() != 0;
  if (attribute == kClusterAttribute) shape.cluster = state.call.payload_as<Dim3>();
  state.call.payload = launch.arguments;
  checks::check_launch(state, *launch.kernel, shape);
  launch.shape = shape;
  node.attributes[attribute] = value;
}

void get_node_attribute(State& state) {
  Node& node = node_argument(state);
  const protocol::KernelLaunch& shape = launch_of(state, node).shape;
  const std::uint64_t attribute = attribute_argument(state, 1);
  if (attribute == kCooperativeAttribute) return reply_with_value(state, shape.cooperative);
  if (attribute == kClusterAttribute) return reply_with_value(state, shape.cluster);
  reply_with_bytes(state, std::as_bytes(std::span(node.attributes[attribute])));
}

void copy_node_attributes(State& state) {
  Node& from = node_at(state, state.call.argument(1));
  Node& to = node_argument(state);
  require_type(state, from, NodeType::Kernel);
  require_type(state, to, NodeType::Kernel);
  to.attributes = from.attributes;
}

constexpr Handler kNodeHandlers[] = {
    {"cudaGraphAddNode", add_drafted_node},
    {"cudaGraphNodeSetParams", set_drafted_node},
    {"cudaGraphDestroyNode", destroy_one_node},
    {"cudaGraphNodeGetType", get_node_type},
    {protocol::kNodeParameters, get_node_parameters},
    {"cudaGraphKernelNodeSetAttribute", set_node_attribute},
    {"cudaGraphKernelNodeGetAttribute", get_node_attribute},
    {"cudaGraphKernelNodeCopyAttributes", copy_node_attributes},
};

}  // namespace

// A copy of no bytes leaves no draft, and its node is empty.
Node take_draft(State& state) {
  auto draft = graphs_of(state).drafts.extract(state.call.request.thread);
  return draft ? std::move(draft.mapped()) : Node{.call = state.call.record};
}

void set_parameters(State& state, Node& node, Node draft) {
  const auto* old = std::get_if<KernelWork>(&node.work.what);
  auto* fresh = std::get_if<KernelWork>(&draft.work.what);
  if (node.type == NodeType::Kernel && old != nullptr && fresh != nullptr) {
    fresh->shape.cluster = old->shape.cluster;
    fresh->shape.cooperative = old->shape.cooperative;
    state.call.payload = fresh->arguments;
    checks::check_launch(state, *fresh->kernel, fresh->shape);
  }
  node.replace_work(std::move(draft));
}

void require_type(State& state, const Node& node, NodeType type) {
  if (node.type == type) return;
  throw checks::invalid_call(
      state, kInvalidValue, "is given a node of another type",
      "Find the node that you want with cudaGraphNodeGetType.",
      text("The node's type is ", name_of(node.type), ", not ", name_of(type), '.'));
}

std::string_view name_of(NodeType type) {
  constexpr std::string_view kNames[] = {
      "kernel",       "memcpy", "memset", "host",       "child graph", "empty",  "event wait",
      "event record", "",       "",       "allocation", "free",        "unknown"};
  return kNames[std::min<std::uint64_t>(static_cast<std::uint64_t>(type), std::size(kNames) - 1)];
}

std::span<const Handler> graph_node_handlers() { return kNodeHandlers; }

}  // namespace warplab::sim::runtime
