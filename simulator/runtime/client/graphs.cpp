// The runtime's functions for captures, whole graphs and executable graphs.
//
// CUDA 13 gave the names of several to their `_v2`, which also take data for each edge. That data
// only lets kernels overlap, so it is ignored, and read back as zeros.
#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

using std::size_t;
using EdgeData = std::uint64_t;

struct InstantiateParameters {
  std::uint64_t flags;
  Handle upload_stream, error_node;
  int result;
};

struct UpdateOutcome {
  int result;
  Handle error_node, error_from_node;
};

bool has_edge_data() { return toolkit_version() >= 13000; }

// With nowhere to put them, the call only counts. Each of `columns` takes every nth handle.
int list_of(const char* name, Handle owner, std::initializer_list<Handle*> columns, EdgeData* data,
            size_t* count) {
  if (count == nullptr) return null_result(name);
  Call call(name, owner);
  if (const int error = call.send()) return error;
  const auto* handles = reinterpret_cast<const Handle*>(call.payload().data());
  const size_t found = call.payload().size() / sizeof(Handle) / columns.size();
  bool only_counts = true;
  for (Handle* column : columns) {
    only_counts &= column == nullptr;
    for (size_t at = 0; column != nullptr && at < *count; ++at)
      column[at] = at < found ? handles[at * columns.size()] : 0;
    ++handles;
  }
  if (data != nullptr) std::fill_n(data, *count, 0);
  *count = only_counts ? found : std::min(found, *count);
  return kSuccess;
}

int change_edges(const char* name, Handle graph, const Handle* from, const Handle* to,
                 size_t count) {
  if (count != 0 && (from == nullptr || to == nullptr)) return null_result(name);
  std::vector<Handle> ends;
  for (size_t at = 0; at < count; ++at) ends.insert(ends.end(), {from[at], to[at]});
  return Call(name, graph).carrying(bytes_of(ends.data(), ends.size())).send();
}

}  // namespace

extern "C" {

// ---- Captures

int cudaStreamBeginCapture(Handle stream, int mode) {
  return Call(__func__, mode).on(stream).send();
}

int cudaStreamBeginCaptureToGraph(Handle stream, Handle graph, const Handle* after, const EdgeData*,
                                  size_t count, int mode) {
  return Call(__func__, mode, graph).on(stream).carrying(bytes_of(after, count)).send();
}

int cudaStreamEndCapture(Handle stream, Handle* graph) {
  Call call(__func__);
  const int error = call.on(stream).send();
  if (graph != nullptr) *graph = call.value();
  return error;
}

int cudaStreamIsCapturing(Handle stream, int* status) {
  return Call(__func__).on(stream).send(status);
}

int cudaThreadExchangeStreamCaptureMode(int* mode) {
  return Call(__func__, mode != nullptr ? *mode : 0).send(mode);
}

int cudaStreamGetCaptureInfo_v3(Handle stream, int* status, std::uint64_t* id, Handle* graph,
                                const Handle** ends, const EdgeData** data, size_t* count) {
  // What it returns must last until the next call on the same stream.
  thread_local std::map<Handle, std::vector<Handle>> kept;
  Call call("cudaStreamGetCaptureInfo");
  if (const int error = call.on(stream).send(status)) return error;
  if (id != nullptr) *id = call.value(1);
  if (graph != nullptr) *graph = call.value(2);
  const size_t found = call.payload().size() / sizeof(Handle);
  if (count != nullptr) *count = found;
  if (ends == nullptr) return kSuccess;
  std::vector<Handle>& own = kept[stream];
  own.resize(2 * found + 1);
  call.copy_payload(own.data(), own.size() * sizeof(Handle));
  *ends = own.data();
  if (data != nullptr) *data = &own[found];
  return kSuccess;
}

int cudaStreamGetCaptureInfo_v2(Handle stream, int* status, std::uint64_t* id, Handle* graph,
                                const Handle** ends, size_t* count) {
  return cudaStreamGetCaptureInfo_v3(stream, status, id, graph, ends, nullptr, count);
}

int cudaStreamUpdateCaptureDependencies_v2(Handle stream, const Handle* ends, const EdgeData*,
                                           size_t count, unsigned flags) {
  return Call("cudaStreamUpdateCaptureDependencies", flags)
      .on(stream)
      .carrying(bytes_of(ends, count))
      .send();
}

int cudaStreamUpdateCaptureDependencies(Handle stream, const Handle* ends, size_t third,
                                        size_t fourth, size_t fifth) {
  return cudaStreamUpdateCaptureDependencies_v2(
      stream, ends, nullptr, has_edge_data() ? fourth : third, has_edge_data() ? fifth : fourth);
}

// CUDA 12's headers never call for this name.
[[gnu::alias(
    "cudaStreamGetCaptureInfo_v3")]] decltype(cudaStreamGetCaptureInfo_v3) cudaStreamGetCaptureInfo;

// ---- Graphs

int cudaGraphCreate(Handle* graph, unsigned flags) { return Call(__func__, flags).send(graph); }
int cudaGraphDestroy(Handle graph) { return Call(__func__, graph).send(); }
int cudaGraphClone(Handle* clone, Handle graph) { return Call(__func__, graph).send(clone); }

int cudaGraphNodeFindInClone(Handle* twin, Handle node, Handle clone) {
  return Call(__func__, clone, node).send(twin);
}

int cudaGraphGetNodes(Handle graph, Handle* nodes, size_t* count) {
  return list_of(__func__, graph, {nodes}, nullptr, count);
}

int cudaGraphGetRootNodes(Handle graph, Handle* nodes, size_t* count) {
  return list_of(__func__, graph, {nodes}, nullptr, count);
}

int cudaGraphGetEdges_v2(Handle graph, Handle* from, Handle* to, EdgeData* data, size_t* count) {
  return list_of("cudaGraphGetEdges", graph, {from, to}, data, count);
}

int cudaGraphGetEdges(Handle graph, Handle* from, Handle* to, size_t* fourth, size_t* fifth) {
  return has_edge_data() ? cudaGraphGetEdges_v2(graph, from, to, fourth, fifth)
                         : cudaGraphGetEdges_v2(graph, from, to, nullptr, fourth);
}

int cudaGraphNodeGetDependencies_v2(Handle node, Handle* nodes, EdgeData* data, size_t* count) {
  return list_of("cudaGraphNodeGetDependencies", node, {nodes}, data, count);
}

int cudaGraphNodeGetDependencies(Handle node, Handle* nodes, size_t* third, size_t* fourth) {
  return has_edge_data() ? cudaGraphNodeGetDependencies_v2(node, nodes, third, fourth)
                         : cudaGraphNodeGetDependencies_v2(node, nodes, nullptr, third);
}

int cudaGraphNodeGetDependentNodes_v2(Handle node, Handle* nodes, EdgeData* data, size_t* count) {
  return list_of("cudaGraphNodeGetDependentNodes", node, {nodes}, data, count);
}

int cudaGraphNodeGetDependentNodes(Handle node, Handle* nodes, size_t* third, size_t* fourth) {
  return has_edge_data() ? cudaGraphNodeGetDependentNodes_v2(node, nodes, third, fourth)
                         : cudaGraphNodeGetDependentNodes_v2(node, nodes, nullptr, third);
}

int cudaGraphAddDependencies_v2(Handle graph, const Handle* from, const Handle* to, const EdgeData*,
                                size_t count) {
  return change_edges("cudaGraphAddDependencies", graph, from, to, count);
}

int cudaGraphAddDependencies(Handle graph, const Handle* from, const Handle* to, size_t fourth,
                             size_t fifth) {
  return change_edges(__func__, graph, from, to, has_edge_data() ? fifth : fourth);
}

int cudaGraphRemoveDependencies_v2(Handle graph, const Handle* from, const Handle* to,
                                   const EdgeData*, size_t count) {
  return change_edges("cudaGraphRemoveDependencies", graph, from, to, count);
}

int cudaGraphRemoveDependencies(Handle graph, const Handle* from, const Handle* to, size_t fourth,
                                size_t fifth) {
  return change_edges(__func__, graph, from, to, has_edge_data() ? fifth : fourth);
}

int cudaGraphDebugDotPrint(Handle graph, const char* path) {
  constexpr int kOperatingSystem = 304;
  if (path == nullptr) return null_result(__func__);
  Call call(__func__, graph);
  if (const int error = call.send()) return error;
  std::FILE* file = std::fopen(path, "w");
  if (file == nullptr) return last_error() = kOperatingSystem;
  std::fputs(call.payload().c_str(), file);
  return std::fclose(file) == 0 ? kSuccess : last_error() = kOperatingSystem;
}

int cudaDeviceGetGraphMemAttribute(int device, int, std::uint64_t* bytes) {
  return Call(__func__, device).send(bytes);
}

int cudaDeviceSetGraphMemAttribute(int device) { return Call(__func__, device).send(); }
int cudaDeviceGraphMemTrim(int device) { return Call(__func__, device).send(); }

// ---- Executable graphs

int cudaGraphInstantiate(Handle* exec, Handle graph, std::uint64_t flags) {
  return Call(__func__, graph, flags).send(exec);
}

int cudaGraphInstantiateWithFlags(Handle* exec, Handle graph, std::uint64_t flags) {
  const OnBehalfOf scope(__func__);
  return cudaGraphInstantiate(exec, graph, flags);
}

int cudaGraphInstantiateWithParams(Handle* exec, Handle graph, InstantiateParameters* parameters) {
  const OnBehalfOf scope(__func__);
  if (parameters == nullptr) return null_result(__func__);
  const int error = cudaGraphInstantiate(exec, graph, parameters->flags);
  parameters->error_node = 0;
  parameters->result = error != kSuccess;
  return error;
}

int cudaGraphExecDestroy(Handle exec) { return Call(__func__, exec).send(); }
int cudaGraphExecGetFlags(Handle exec, std::uint64_t* flags) {
  return Call(__func__, exec).send(flags);
}
int cudaGraphUpload(Handle exec, Handle stream) { return Call(__func__, exec).on(stream).send(); }

// A host node's function runs between two requests, so it may touch whatever the program may.
int cudaGraphLaunch(Handle exec, Handle stream) {
  Call call(__func__, exec);
  int error = call.on(stream).send();
  while (error == kSuccess && call.value() != 0) {
    call.value<void (*)(void*)>()(call.value<void*>(1));
    const OnBehalfOf scope(__func__);
    call = Call(protocol::kResumeGraph);
    error = call.send();
  }
  return error;
}

int cudaGraphExecUpdate(Handle exec, Handle graph, UpdateOutcome* outcome) {
  if (outcome == nullptr) return null_result(__func__);
  Call call(__func__, exec, graph);
  const int error = call.send();
  const bool were_compared = call.value(2) != 0;
  *outcome = {were_compared ? call.value<int>(0) : 1, call.value(1), 0};
  return error;
}

int cudaGraphNodeSetEnabled(Handle exec, Handle node, unsigned is_enabled) {
  return Call(__func__, exec, node, is_enabled).send();
}

int cudaGraphNodeGetEnabled(Handle exec, Handle node, unsigned* is_enabled) {
  return Call(__func__, exec, node).send(is_enabled);
}

WARPLAB_PER_THREAD_TWIN(cudaStreamBeginCapture, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamBeginCaptureToGraph, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamEndCapture, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamIsCapturing, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetCaptureInfo, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetCaptureInfo_v2, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetCaptureInfo_v3, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamUpdateCaptureDependencies, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamUpdateCaptureDependencies_v2, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaGraphInstantiateWithParams, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaGraphUpload, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaGraphLaunch, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
