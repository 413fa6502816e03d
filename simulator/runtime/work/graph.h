// Graphs: work that is kept with its dependencies, to be launched any number of times.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "simulator/runtime/work/work.h"

namespace warplab::sim::runtime {

using protocol::NodeType;

// Graphs, nodes and executable graphs share one rising series of handles.
using GraphHandle = std::uint64_t;

struct Graph;

struct Node {
  NodeType type = NodeType::Empty;
  Work work;                       // of a kernel, a copy or a fill; a library's call is a kernel
  Address function = 0, data = 0;  // of a host node
  EventId event = 0;
  Address array = 0;
  std::shared_ptr<void> array_owner;  // an array stays while a node that allocates it does
  std::shared_ptr<Graph> child;
  CallRecord call;  // that described it

  std::vector<GraphHandle> dependencies;
  GraphHandle original = 0;  // in a clone
  bool is_enabled = true;
  std::map<std::uint64_t, std::string> attributes;
  std::shared_ptr<void> counted;  // see `Graphs::node_count`

  // Takes the work of another node, and keeps its own place in the graph.
  void replace_work(Node other);
};

struct Graph {
  GraphHandle handle = 0;
  bool is_child = false;
  std::map<GraphHandle, Node> nodes;  // in the order of their making

  // Each node comes after its dependencies. Those in a cycle, or behind one, are left out.
  std::vector<GraphHandle> in_order() const;

  // Also in child graphs.
  Node* find(GraphHandle node);
  bool has_memory_nodes() const;
  int depth() const;
};

struct GraphExec {
  std::shared_ptr<Graph> graph;  // a copy, whose nodes have the handles of the originals
  std::uint64_t flags = 0;
  Streams::Event last_end;  // its launches never overlap
};

struct Capture {
  std::uint64_t number = 0;
  std::shared_ptr<Graph> graph;
  bool owns_graph = true;
  StreamId origin = kDefaultStream;
  std::uint64_t thread = 0, mode = 0;
  Site site = kUnknownSite;
  bool is_invalid = false;
  std::map<StreamId, std::vector<GraphHandle>> ends;  // what each stream's next node depends on
};

struct CapturedEvent {
  std::uint64_t capture = 0;
  std::vector<GraphHandle> after;
  Site site = kUnknownSite;
};

struct GraphLaunch;

struct Graphs {
  GraphHandle last_handle = kGraphHandles;
  std::map<GraphHandle, std::shared_ptr<Graph>> graphs;
  std::map<GraphHandle, GraphHandle> graph_of_node;
  std::map<GraphHandle, GraphExec> execs;
  std::set<Address> arrays;  // that nodes allocate

  // Every node shares this, so its count is theirs, wherever they have been copied to.
  std::shared_ptr<void> node_count = std::make_shared<char>();

  std::map<std::uint64_t, Capture> captures;
  std::map<EventId, CapturedEvent> events;  // whose last recording was in a capture
  std::uint64_t last_capture = 0, last_launch = 0;

  // By host thread.
  std::map<std::uint64_t, Node> drafts;
  std::map<std::uint64_t, std::shared_ptr<GraphLaunch>> paused;
};

Graphs& graphs_of(State& state);
NodeType node_type_of(const decltype(Work::what)& what);

std::shared_ptr<Graph> create_graph(State& state);
GraphHandle add_node(State& state, Graph& graph, Node node);
void remove_node(State& state, Graph& graph, GraphHandle node);
void destroy_graph(State& state, const Graph& graph);

// With handles of its own, by which the program can reach it.
std::shared_ptr<Graph> clone_graph(State& state, const Graph& graph);

// With the same handles, for an executable graph.
std::shared_ptr<Graph> copy_graph(State& state, const Graph& graph);

// Frees an array that a node allocated. Its address stays for the graph's next launch.
void give_back_to_graph(State& state, Allocation& array);
void release_unused_arrays(State& state);

// ---- run_graph.cpp

// Each replies with a host node's function and its argument if it comes to one. The program calls
// that, and then asks for the launch to resume.
void launch_graph(State& state, GraphHandle exec);
void resume_graph(State& state);

void record_in_stream(State& state, EventId event, StreamId stream);

}  // namespace warplab::sim::runtime
