// The runtime's functions that add, change and describe a graph's nodes. Each kind of node has a
// function that drafts it, through the request for the same work: see `protocol::kDraftStream`.
#include <map>
#include <mutex>
#include <vector>

#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/copies.h"
#include "simulator/runtime/client/kernels.h"

namespace warplab::sim::runtime::client {

extern "C" int cudaLaunchKernel(const void*, Dim3, Dim3, void**, std::size_t, Handle);

namespace {

using protocol::kDraftStream;
using protocol::NodeType;
using std::size_t;

struct KernelNode {
  const void* function;
  Dim3 grid, block;
  unsigned shared_bytes;
  void** arguments;
  void** extra;
};

struct FillNode {
  void* to;
  size_t pitch;
  unsigned value, element_bytes;
  size_t width, height;
};

struct HostNode {
  void* function;
  void* data;
};

struct AllocationNode {
  PoolProperties pool;
  const PoolAccess* accesses;
  size_t access_count, bytes;
  void* pointer;
};

// cudaGraphNodeParams.
struct AnyNode {
  unsigned type, reserved[3];
  union {
    KernelNode kernel;
    struct {
      int flags[4];
      Copy3D parameters;
    } copy;
    FillNode fill;
    HostNode host;
    AllocationNode allocation;
    Handle handle;  // a graph, an event or an array
  };
};

int missing_parameters() { return null_result("cudaGraphAddNode"); }

// The other way to pass arguments: one buffer, named in a list of keys and values.
std::vector<void*> arguments_in_buffer(const KernelNode& given) {
  constexpr std::uint64_t kBuffer = 1;
  std::vector<void*> arguments;
  for (void** key = given.extra; *key != nullptr; key += 2) {
    if (to_word(*key) != kBuffer) continue;
    for (const Parameter& parameter : parameters_of(given.function))
      arguments.push_back(static_cast<char*>(key[1]) + parameter.offset);
  }
  return arguments;
}

int draft_kernel(const KernelNode* given) {
  if (given == nullptr) return missing_parameters();
  std::vector<void*> unpacked;
  if (given->arguments == nullptr && given->extra != nullptr)
    unpacked = arguments_in_buffer(*given);
  return cudaLaunchKernel(given->function, given->grid, given->block,
                          unpacked.empty() ? given->arguments : unpacked.data(),
                          given->shared_bytes, kDraftStream);
}

int draft_copy_3d(const Copy3D* given) {
  return given != nullptr ? cudaMemcpy3DAsync(given, kDraftStream) : missing_parameters();
}

int draft_copy(void* to, const void* from, size_t bytes, int kind) {
  return cudaMemcpyAsync(to, from, bytes, kind, kDraftStream);
}

int draft_copy_to_symbol(void* symbol, const void* from, size_t bytes, size_t offset, int kind) {
  return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, kDraftStream);
}

int draft_copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset, int kind) {
  return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, kDraftStream);
}

int draft_fill(const FillNode* given) {
  if (given == nullptr) return missing_parameters();
  const size_t width = given->width * given->element_bytes;
  const protocol::Fill fill{{to_word(given->to), given->height == 1 ? width : given->pitch},
                            {width, given->height},
                            given->value,
                            given->element_bytes};
  return Call("cudaMemset2DAsync").with(fill).on(kDraftStream).send();
}

int draft_host(const HostNode* given) {
  if (given == nullptr) return missing_parameters();
  return Call("cudaLaunchHostFunc", given->function, given->data).on(kDraftStream).send();
}

int draft_allocation(AllocationNode* given) {
  if (given == nullptr) return missing_parameters();
  for (const PoolAccess& access : std::span(given->accesses, given->access_count)) {
    if (access.location.id != given->pool.location.id) refuse("a graph's allocation for peers");
  }
  Handle pool = 0;
  if (const int error = Call("cudaDeviceGetDefaultMemPool", given->pool.location.id).send(&pool))
    return error;
  return Call("cudaMallocFromPoolAsync", given->bytes, pool).on(kDraftStream).send(&given->pointer);
}

int draft_free(Handle array) { return Call("cudaFreeAsync", array).on(kDraftStream).send(); }
int draft_child_graph(Handle graph) { return Call(protocol::kDraftChild, graph).send(); }
int draft_nothing() { return Call(protocol::kDraftEmpty).send(); }
int draft_record(Handle event) { return Call("cudaEventRecord", event).on(kDraftStream).send(); }
int draft_wait(Handle event) { return Call("cudaStreamWaitEvent", event).on(kDraftStream).send(); }

int draft_any(AnyNode* given) {
  if (given == nullptr) return missing_parameters();
  switch (static_cast<NodeType>(given->type)) {
    case NodeType::Kernel:
      return draft_kernel(&given->kernel);
    case NodeType::Copy:
      return draft_copy_3d(&given->copy.parameters);
    case NodeType::Fill:
      return draft_fill(&given->fill);
    case NodeType::Host:
      return draft_host(&given->host);
    case NodeType::Child:
      return draft_child_graph(given->handle);
    case NodeType::Empty:
      return draft_nothing();
    case NodeType::WaitForEvent:
      return draft_wait(given->handle);
    case NodeType::RecordEvent:
      return draft_record(given->handle);
    case NodeType::Allocate:
      return draft_allocation(&given->allocation);
    case NodeType::Free:
      return draft_free(given->handle);
  }
  refuse("a graph's conditional or semaphore nodes");
}

// The three things that a program can do with a draft, as functions of CUDA's own signatures.
template <const char* Name, auto Draft>
struct NodeCalls;

template <const char* Name, class... Arguments, int (*Draft)(Arguments...)>
struct NodeCalls<Name, Draft> {
  static int add(Handle* node, Handle graph, const Handle* after, size_t count,
                 Arguments... given) {
    const OnBehalfOf scope(Name);
    if (node == nullptr) return null_result(Name);
    if (const int error = Draft(given...)) return error;
    return Call("cudaGraphAddNode", graph).carrying(bytes_of(after, count)).send(node);
  }

  static int set(Handle node, Arguments... given) {
    const OnBehalfOf scope(Name);
    if (const int error = Draft(given...)) return error;
    return Call("cudaGraphNodeSetParams", node).send();
  }

  static int set_in_exec(Handle exec, Handle node, Arguments... given) {
    const OnBehalfOf scope(Name);
    if (const int error = Draft(given...)) return error;
    return Call("cudaGraphExecNodeSetParams", exec, node).send();
  }
};

constexpr char kAddAnyNode[] = "cudaGraphAddNode";

class NodeParameters : public Call {
 public:
  NodeParameters(const char* name, Handle node, NodeType type, const void* result)
      : Call(protocol::kNodeParameters, node, type) {
    const OnBehalfOf scope(name);
    error = result != nullptr ? send() : null_result(name);
  }

  template <class T>
  T as() const {
    T parameters;
    copy_payload(&parameters, sizeof parameters);
    return parameters;
  }

  int error = kSuccess;
};

int get_handle(const char* name, Handle node, NodeType type, Handle* handle) {
  const NodeParameters kept(name, node, type, handle);
  if (kept.error == kSuccess) *handle = kept.value();
  return kept.error;
}

// The program may keep and change them, so they stay where they are for each node.
void** arguments_of_node(Handle node, const void* function, std::string_view packed) {
  struct Kept {
    std::vector<char> bytes;
    std::vector<void*> pointers;
  };
  static std::mutex lock;
  static auto* const all = new std::map<Handle, Kept>;
  const std::lock_guard guard(lock);
  Kept& kept = (*all)[node];
  kept.bytes.assign(packed.begin(), packed.end());
  kept.pointers.clear();
  for (const Parameter& each : parameters_of(function))
    kept.pointers.push_back(&kept.bytes[each.offset]);
  return kept.pointers.data();
}

Copy3D::Side side_from(const protocol::CopySide& side, const protocol::Extent& extent) {
  const size_t height = extent.depth > 1 ? side.slice_pitch / side.pitch : extent.height;
  return {.pointer = {reinterpret_cast<void*>(side.address), side.pitch, extent.width, height}};
}

}  // namespace

// As with WARPLAB_PER_THREAD_TWIN, an ifunc gives the C name to a template's instance.
#define WARPLAB_NODE_CALL(name, use, draft)                                     \
  static constexpr char name##_name[] = #name;                                  \
  using name##_type = decltype(NodeCalls<name##_name, draft>::use);             \
  name##_type* resolve_##name() { return &NodeCalls<name##_name, draft>::use; } \
  [[gnu::ifunc("resolve_" #name)]] name##_type name

#define WARPLAB_NODE_CALLS(adds, sets, draft)        \
  WARPLAB_NODE_CALL(cudaGraphAdd##adds, add, draft); \
  WARPLAB_NODE_CALL(cudaGraph##sets, set, draft);    \
  WARPLAB_NODE_CALL(cudaGraphExec##sets, set_in_exec, draft)

extern "C" {

WARPLAB_NODE_CALLS(KernelNode, KernelNodeSetParams, draft_kernel);
WARPLAB_NODE_CALLS(MemcpyNode, MemcpyNodeSetParams, draft_copy_3d);
WARPLAB_NODE_CALLS(MemcpyNode1D, MemcpyNodeSetParams1D, draft_copy);
WARPLAB_NODE_CALLS(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, draft_copy_to_symbol);
WARPLAB_NODE_CALLS(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, draft_copy_from_symbol);
WARPLAB_NODE_CALLS(MemsetNode, MemsetNodeSetParams, draft_fill);
WARPLAB_NODE_CALLS(HostNode, HostNodeSetParams, draft_host);
WARPLAB_NODE_CALLS(EventRecordNode, EventRecordNodeSetEvent, draft_record);
WARPLAB_NODE_CALLS(EventWaitNode, EventWaitNodeSetEvent, draft_wait);
WARPLAB_NODE_CALL(cudaGraphAddChildGraphNode, add, draft_child_graph);
WARPLAB_NODE_CALL(cudaGraphExecChildGraphNodeSetParams, set_in_exec, draft_child_graph);
WARPLAB_NODE_CALL(cudaGraphAddEmptyNode, add, draft_nothing);
WARPLAB_NODE_CALL(cudaGraphAddMemAllocNode, add, draft_allocation);
WARPLAB_NODE_CALL(cudaGraphAddMemFreeNode, add, draft_free);
WARPLAB_NODE_CALL(cudaGraphNodeSetParams, set, draft_any);
WARPLAB_NODE_CALL(cudaGraphExecNodeSetParams, set_in_exec, draft_any);

int cudaGraphAddNode_v2(Handle* node, Handle graph, const Handle* after, const void* /*edge data*/,
                        size_t count, AnyNode* given) {
  return NodeCalls<kAddAnyNode, draft_any>::add(node, graph, after, count, given);
}

// CUDA 13 gave this name to the function above.
int cudaGraphAddNode(Handle* node, Handle graph, const Handle* after, size_t fourth, size_t fifth,
                     AnyNode* sixth) {
  if (toolkit_version() >= 13000)
    return cudaGraphAddNode_v2(node, graph, after, nullptr, fifth, sixth);
  return cudaGraphAddNode_v2(node, graph, after, nullptr, fourth,
                             reinterpret_cast<AnyNode*>(fifth));
}

int cudaGraphDestroyNode(Handle node) { return Call(__func__, node).send(); }
int cudaGraphNodeGetType(Handle node, int* type) { return Call(__func__, node).send(type); }

int cudaGraphKernelNodeGetParams(Handle node, KernelNode* result) {
  const NodeParameters kept(__func__, node, NodeType::Kernel, result);
  if (kept.error != kSuccess) return kept.error;
  const auto shape = kept.as<protocol::KernelLaunch>();
  const auto* function = reinterpret_cast<const void*>(shape.function);
  *result = {
      function, shape.grid, shape.block, static_cast<unsigned>(shape.shared_bytes),
      arguments_of_node(node, function, std::string_view(kept.payload()).substr(sizeof shape))};
  return kSuccess;
}

int cudaGraphMemcpyNodeGetParams(Handle node, Copy3D* result) {
  const NodeParameters kept(__func__, node, NodeType::Copy, result);
  if (kept.error != kSuccess) return kept.error;
  const auto copy = kept.as<protocol::Copy>();
  *result = {side_from(copy.from, copy.extent), side_from(copy.to, copy.extent), copy.extent,
             static_cast<int>(copy.kind)};
  return kSuccess;
}

int cudaGraphMemsetNodeGetParams(Handle node, FillNode* result) {
  const NodeParameters kept(__func__, node, NodeType::Fill, result);
  if (kept.error != kSuccess) return kept.error;
  const auto fill = kept.as<protocol::Fill>();
  *result = {reinterpret_cast<void*>(fill.to.address), fill.to.pitch,
             static_cast<unsigned>(fill.value),        static_cast<unsigned>(fill.element_bytes),
             fill.extent.width / fill.element_bytes,   fill.extent.height};
  return kSuccess;
}

int cudaGraphHostNodeGetParams(Handle node, HostNode* result) {
  const NodeParameters kept(__func__, node, NodeType::Host, result);
  if (kept.error == kSuccess) *result = {kept.value<void*>(0), kept.value<void*>(1)};
  return kept.error;
}

int cudaGraphMemAllocNodeGetParams(Handle node, AllocationNode* result) {
  constexpr int kPinned = 1, kOnDevice = 1;
  const NodeParameters kept(__func__, node, NodeType::Allocate, result);
  if (kept.error != kSuccess) return kept.error;
  *result = {.pool = {kPinned, 0, {kOnDevice, kept.value<int>(2)}},
             .bytes = kept.value(1),
             .pointer = kept.value<void*>(0)};
  return kSuccess;
}

int cudaGraphMemFreeNodeGetParams(Handle node, Handle* array) {
  return get_handle(__func__, node, NodeType::Free, array);
}

int cudaGraphChildGraphNodeGetGraph(Handle node, Handle* graph) {
  return get_handle(__func__, node, NodeType::Child, graph);
}

int cudaGraphEventRecordNodeGetEvent(Handle node, Handle* event) {
  return get_handle(__func__, node, NodeType::RecordEvent, event);
}

int cudaGraphEventWaitNodeGetEvent(Handle node, Handle* event) {
  return get_handle(__func__, node, NodeType::WaitForEvent, event);
}

int cudaGraphKernelNodeSetAttribute(Handle node, int attribute, const AttributeValue* value) {
  if (value == nullptr) return null_result(__func__);
  return Call(__func__, node, attribute).carrying(bytes_of(*value)).send();
}

int cudaGraphKernelNodeGetAttribute(Handle node, int attribute, AttributeValue* value) {
  if (value == nullptr) return null_result(__func__);
  Call call(__func__, node, attribute);
  const int error = call.send();
  call.copy_payload(value, sizeof *value);
  return error;
}

int cudaGraphKernelNodeCopyAttributes(Handle to, Handle from) {
  return Call(__func__, to, from).send();
}

}  // extern "C"
}  // namespace warplab::sim::runtime::client
