// What the handlers of graphs, their nodes and captures share.
#pragma once

#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/work/graph.h"

namespace warplab::sim::runtime {

// Each fails the call if there is no such thing.
Graph& graph_at(State& state, GraphHandle handle);
Graph& graph_with_node(State& state, GraphHandle node);
Node& node_at(State& state, GraphHandle handle);
GraphExec& exec_at(State& state, GraphHandle handle);

// The nodes that the current call's payload lists, which must be the graph's.
std::vector<GraphHandle> listed_nodes(State& state, const Graph& graph);

// What the thread's last request has described.
Node take_draft(State& state);

// Gives a node the draft's parameters. A kernel keeps the attributes of its launch.
void set_parameters(State& state, Node& node, Node draft);
void require_type(State& state, const Node& node, NodeType type);

std::string_view name_of(NodeType type);
void reply_with_handles(State& state, const std::vector<GraphHandle>& handles);

}  // namespace warplab::sim::runtime
