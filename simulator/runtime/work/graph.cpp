#include "simulator/runtime/work/graph.h"

#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kMostNodes = 1 << 18;

void require_room_for_nodes(State& state) {
  const Graphs& all = graphs_of(state);
  if (all.node_count.use_count() + all.graphs.size() + all.execs.size() < kMostNodes) return;
  throw Stop{checks::unsupported(state, text("keeping over ", kMostNodes, " graphs and nodes"))};
}

}  // namespace

void Node::replace_work(Node other) {
  other.dependencies = std::move(dependencies);
  other.original = original;
  other.is_enabled = is_enabled;
  other.attributes = std::move(attributes);
  other.counted = std::move(counted);
  *this = std::move(other);
}

std::vector<GraphHandle> Graph::in_order() const {
  std::map<GraphHandle, std::size_t> waits_for;
  std::map<GraphHandle, std::vector<GraphHandle>> dependents;
  std::set<GraphHandle> ready;
  for (const auto& [id, node] : nodes) {
    waits_for[id] = node.dependencies.size();
    if (node.dependencies.empty()) ready.insert(id);
    for (const GraphHandle before : node.dependencies) dependents[before].push_back(id);
  }
  std::vector<GraphHandle> order;
  while (!ready.empty()) {
    order.push_back(*ready.begin());
    ready.erase(ready.begin());
    for (const GraphHandle after : dependents[order.back()]) {
      if (--waits_for[after] == 0) ready.insert(after);
    }
  }
  return order;
}

Node* Graph::find(GraphHandle node) {
  if (const auto own = nodes.find(node); own != nodes.end()) return &own->second;
  for (auto& [id, each] : nodes) {
    if (Node* inner = each.child ? each.child->find(node) : nullptr) return inner;
  }
  return nullptr;
}

bool Graph::has_memory_nodes() const {
  for (const auto& [id, node] : nodes) {
    if (node.array != 0 || (node.child && node.child->has_memory_nodes())) return true;
  }
  return false;
}

int Graph::depth() const {
  int deepest = 0;
  for (const auto& [id, node] : nodes) {
    if (node.child) deepest = std::max(deepest, node.child->depth());
  }
  return deepest + 1;
}

Graphs& graphs_of(State& state) {
  if (!state.graphs) state.graphs = std::make_shared<Graphs>();
  return *state.graphs;
}

NodeType node_type_of(const decltype(Work::what)& what) {
  if (std::holds_alternative<CopyWork>(what)) return NodeType::Copy;
  return std::holds_alternative<FillWork>(what) ? NodeType::Fill : NodeType::Kernel;
}

std::shared_ptr<Graph> create_graph(State& state) {
  require_room_for_nodes(state);
  Graphs& all = graphs_of(state);
  const GraphHandle handle = ++all.last_handle;
  return all.graphs[handle] = std::make_shared<Graph>(Graph{handle});
}

GraphHandle add_node(State& state, Graph& graph, Node node) {
  require_room_for_nodes(state);
  Graphs& all = graphs_of(state);
  node.counted = all.node_count;
  const GraphHandle handle = ++all.last_handle;
  graph.nodes[handle] = std::move(node);
  all.graph_of_node[handle] = graph.handle;
  return handle;
}

void remove_node(State& state, Graph& graph, GraphHandle node) {
  if (const auto& child = graph.nodes.at(node).child) destroy_graph(state, *child);
  graph.nodes.erase(node);
  graphs_of(state).graph_of_node.erase(node);
  for (auto& [id, other] : graph.nodes) std::erase(other.dependencies, node);
}

void destroy_graph(State& state, const Graph& graph) {
  Graphs& all = graphs_of(state);
  for (const auto& [id, node] : graph.nodes) {
    all.graph_of_node.erase(id);
    if (node.child) destroy_graph(state, *node.child);
  }
  all.graphs.erase(GraphHandle{graph.handle});
}

std::shared_ptr<Graph> clone_graph(State& state, const Graph& graph) {
  constexpr int kDeepestGraph = 32;
  if (graph.depth() >= kDeepestGraph)
    throw Stop{checks::unsupported(state, "graphs that are nested so deep")};
  std::shared_ptr<Graph> clone = create_graph(state);
  std::map<GraphHandle, GraphHandle> twins;
  for (const auto& [id, node] : graph.nodes) {
    Node twin = node;
    twin.original = id;
    if (node.child) (twin.child = clone_graph(state, *node.child))->is_child = true;
    twins[id] = add_node(state, *clone, std::move(twin));
  }
  for (auto& [id, node] : clone->nodes) {
    for (GraphHandle& before : node.dependencies) before = twins.at(before);
  }
  return clone;
}

std::shared_ptr<Graph> copy_graph(State& state, const Graph& graph) {
  require_room_for_nodes(state);
  auto copy = std::make_shared<Graph>(graph);
  for (auto& [id, node] : copy->nodes) {
    if (node.child) node.child = copy_graph(state, *node.child);
  }
  return copy;
}

void give_back_to_graph(State& state, Allocation& array) {
  state.arrays.live().at(array.base).is_absent = true;
  release_unused_arrays(state);
}

void release_unused_arrays(State& state) {
  std::erase_if(graphs_of(state).arrays, [&](Address base) {
    Allocation* array = state.memory().find(base);
    if (array == nullptr) return true;
    const ProgramArray& facts = *state.arrays.facts_of(*array);
    if (!facts.is_absent || !facts.graphs.expired()) return false;
    state.pending.forget(*array);
    state.arrays.free(*array, state.call.record.site);
    return true;
  });
}

}  // namespace warplab::sim::runtime
