// The runtime's functions for streams and events.
#include <bit>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {

extern "C" {

int cudaStreamCreate(Handle* stream) { return Call(__func__).send(stream); }

int cudaStreamCreateWithFlags(Handle* stream, unsigned flags) {
  return Call(__func__, flags).send(stream);
}

int cudaStreamCreateWithPriority(Handle* stream, unsigned flags, int priority) {
  return Call(__func__, flags, priority).send(stream);
}

int cudaStreamDestroy(Handle stream) { return Call(__func__).on(stream).send(); }
int cudaStreamSynchronize(Handle stream) { return Call(__func__).on(stream).send(); }
int cudaStreamQuery(Handle stream) { return Call(__func__).on(stream).send(); }

int cudaStreamSetAttribute(Handle stream, int attribute, const AttributeValue* value) {
  if (value == nullptr) return null_result(__func__);
  return Call(__func__, attribute).on(stream).carrying(bytes_of(*value)).send();
}

int cudaStreamGetAttribute(Handle stream, int attribute, AttributeValue* value) {
  if (value == nullptr) return null_result(__func__);
  Call call(__func__, attribute);
  const int error = call.on(stream).send();
  call.copy_payload(value, sizeof *value);
  return error;
}

int cudaStreamCopyAttributes(Handle to, Handle from) {
  const OnBehalfOf scope(__func__);
  constexpr int kCacheWindow = 1, kSyncPolicy = 3, kPriority = 8, kDomainMap = 9, kDomain = 10;
  for (const int attribute : {kCacheWindow, kSyncPolicy, kPriority, kDomainMap, kDomain}) {
    AttributeValue value;
    if (const int error = cudaStreamGetAttribute(from, attribute, &value)) return error;
    if (const int error = cudaStreamSetAttribute(to, attribute, &value)) return error;
  }
  return kSuccess;
}

int cudaStreamGetFlags(Handle stream, unsigned* flags) {
  return Call(__func__).on(stream).send(flags);
}

int cudaStreamGetPriority(Handle stream, int* priority) {
  return Call(__func__).on(stream).send(priority);
}

int cudaStreamGetId(Handle stream, std::uint64_t* id) { return Call(__func__).on(stream).send(id); }
int cudaStreamGetDevice(Handle stream, int* device) {
  return Call(__func__).on(stream).send(device);
}

int cudaStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return Call(__func__, event, flags).on(stream).send();
}

// Work runs as it is queued, so a callback's turn has already come, unless a graph has taken it.
int cudaLaunchHostFunc(Handle stream, void (*callback)(void*), void* data) {
  bool is_due = false;
  const int error = Call(__func__, callback, data).on(stream).send(&is_due);
  if (is_due) callback(data);
  return error;
}

int cudaStreamAddCallback(Handle stream, void (*callback)(Handle, int, void*), void* data) {
  const int error = Call(__func__).on(stream).send();
  if (error == kSuccess) callback(stream, kSuccess, data);
  return error;
}

int cudaEventCreate(Handle* event) { return Call(__func__).send(event); }

int cudaEventCreateWithFlags(Handle* event, unsigned flags) {
  return Call(__func__, flags).send(event);
}

int cudaEventDestroy(Handle event) { return Call(__func__, event).send(); }
int cudaEventSynchronize(Handle event) { return Call(__func__, event).send(); }
int cudaEventQuery(Handle event) { return Call(__func__, event).send(); }
int cudaEventRecord(Handle event, Handle stream) { return Call(__func__, event).on(stream).send(); }

int cudaEventRecordWithFlags(Handle event, Handle stream, unsigned flags) {
  return Call("cudaEventRecord", event, flags).on(stream).send();
}

int cudaEventElapsedTime(float* milliseconds, Handle start, Handle end) {
  if (milliseconds == nullptr) return null_result(__func__);
  Call call(__func__, start, end);
  if (const int error = call.send()) return error;
  *milliseconds = static_cast<float>(std::bit_cast<double>(call.value()));
  return kSuccess;
}

[[gnu::alias("cudaEventElapsedTime")]] decltype(cudaEventElapsedTime) cudaEventElapsedTime_v2;

WARPLAB_PER_THREAD_TWIN(cudaStreamSynchronize, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamQuery, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamSetAttribute, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetFlags, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetPriority, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetId, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetDevice, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamGetAttribute, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamCopyAttributes, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamWaitEvent, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaLaunchHostFunc, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamAddCallback, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaEventRecord, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaEventRecordWithFlags, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
