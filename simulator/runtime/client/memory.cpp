// The runtime's functions that allocate, free and describe memory.
#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

struct PointerAttributes {
  int type, device;
  void* on_device;
  void* on_host;
};

std::size_t size_of_pool_attribute(int attribute) {
  constexpr int kFirstInBytes = 4;
  return attribute < kFirstInBytes ? sizeof(int) : sizeof(std::uint64_t);
}

int allocate(Call& call, void** pointer) {
  if (pointer != nullptr) *pointer = nullptr;
  const int error = call.send(pointer);
  if (error != kSuccess || call.pages_changed()) return error;
  *pointer = nullptr;  // the process may map no more
  return last_error() = kMemoryAllocation;
}

int allocate(Call&& call, void** pointer) { return allocate(call, pointer); }

}  // namespace

extern "C" {

int cudaMalloc(void** pointer, std::size_t bytes) {
  return allocate(Call(__func__, bytes), pointer);
}

int cudaMallocAsync(void** pointer, std::size_t bytes, Handle stream) {
  return allocate(Call(__func__, bytes).on(stream), pointer);
}

int cudaMallocFromPoolAsync(void** pointer, std::size_t bytes, Handle pool, Handle stream) {
  return allocate(Call(__func__, bytes, pool).on(stream), pointer);
}

int cudaMallocManaged(void** pointer, std::size_t bytes, unsigned flags) {
  return allocate(Call(__func__, bytes, flags), pointer);
}

int cudaMallocHost(void** pointer, std::size_t bytes) {
  return allocate(Call(__func__, bytes), pointer);
}

int cudaHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  return allocate(Call(__func__, bytes, flags), pointer);
}

int cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width, std::size_t height) {
  if (pitch == nullptr) return null_result(__func__);
  Call call(__func__, width, height, 1);
  const int error = allocate(call, pointer);
  *pitch = call.value(1);
  return error;
}

int cudaMalloc3D(PitchedPointer* pointer, protocol::Extent extent) {
  if (pointer == nullptr) return null_result(__func__);
  Call call(__func__, extent.width, extent.height, extent.depth);
  const int error = call.send();
  *pointer = {call.value<void*>(0), call.value(1), extent.width, extent.height};
  return error;
}

int cudaFree(void* pointer) { return Call(__func__, pointer).send(); }
int cudaFreeHost(void* pointer) { return Call(__func__, pointer).send(); }
int cudaFreeAsync(void* pointer, Handle stream) {
  return Call(__func__, pointer).on(stream).send();
}

int cudaHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
  return Call(__func__, pointer, bytes, flags).send();
}

int cudaHostUnregister(void* pointer) { return Call(__func__, pointer).send(); }

int cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned) {
  return Call(__func__, on_host).send(on_device);
}

int cudaHostGetFlags(unsigned* flags, void* pointer) { return Call(__func__, pointer).send(flags); }

int cudaPointerGetAttributes(PointerAttributes* attributes, const void* pointer) {
  if (attributes == nullptr) return null_result(__func__);
  Call call(__func__, pointer);
  if (const int error = call.send()) return error;
  *attributes = {call.value<int>(0), call.value<int>(1), call.value<void*>(2),
                 call.value<void*>(3)};
  return kSuccess;
}

int cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  Call call(__func__);
  const int error = call.send();
  if (free != nullptr) *free = call.value(0);
  if (total != nullptr) *total = call.value(1);
  return error;
}

int cudaGetSymbolAddress(void** address, const void* symbol) {
  return Call(__func__, symbol).send(address);
}

int cudaGetSymbolSize(std::size_t* bytes, const void* symbol) {
  return Call(__func__, symbol).send(bytes);
}

int cudaMemPrefetchAsync_v2(const void* pointer, std::size_t bytes, std::uint64_t /*location*/,
                            unsigned /*flags*/, Handle stream) {
  return Call("cudaMemPrefetchAsync", pointer, bytes).on(stream).send();
}

// CUDA 13 gave this name to the function above. In 12 the stream is the fourth argument.
int cudaMemPrefetchAsync(const void* pointer, std::size_t bytes, std::uint64_t location,
                         std::uint64_t fourth, std::uint64_t fifth) {
  return cudaMemPrefetchAsync_v2(pointer, bytes, location, 0,
                                 toolkit_version() < 13000 ? fourth : fifth);
}

int cudaMemAdvise(const void* pointer, std::size_t bytes) {
  return Call(__func__, pointer, bytes).send();
}

[[gnu::alias("cudaMemAdvise")]] decltype(cudaMemAdvise) cudaMemAdvise_v2;

int cudaStreamAttachMemAsync(Handle stream, void* pointer, std::size_t bytes) {
  return Call(__func__, pointer, bytes).on(stream).send();
}

int cudaDeviceGetDefaultMemPool(Handle* pool, int device) {
  return Call(__func__, device).send(pool);
}

int cudaDeviceGetMemPool(Handle* pool, int device) { return Call(__func__, device).send(pool); }
int cudaDeviceSetMemPool(int device, Handle pool) { return Call(__func__, pool, device).send(); }

int cudaMemPoolCreate(Handle* pool, const PoolProperties* properties) {
  if (properties == nullptr) return null_result(__func__);
  return Call(__func__, properties->location.type, properties->location.id).send(pool);
}

int cudaMemPoolDestroy(Handle pool) { return Call(__func__, pool).send(); }
int cudaMemPoolTrimTo(Handle pool) { return Call(__func__, pool).send(); }

int cudaMemPoolSetAttribute(Handle pool, int attribute, const void* value) {
  if (value == nullptr) return null_result(__func__);
  std::uint64_t word = 0;
  std::memcpy(&word, value, size_of_pool_attribute(attribute));
  return Call(__func__, pool, attribute, word).send();
}

int cudaMemPoolGetAttribute(Handle pool, int attribute, void* value) {
  if (value == nullptr) return null_result(__func__);
  std::uint64_t word = 0;
  if (const int error = Call(__func__, pool, attribute).send(&word)) return error;
  std::memcpy(value, &word, size_of_pool_attribute(attribute));
  return kSuccess;
}

int cudaMemPoolSetAccess(Handle pool, const PoolAccess* accesses, std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    if (const int error = Call(__func__, pool, accesses[at].location.id, accesses[at].flags).send())
      return error;
  }
  return kSuccess;
}

int cudaMemPoolGetAccess(int* flags, Handle pool, const MemoryLocation* location) {
  if (location == nullptr) return null_result(__func__);
  return Call(__func__, pool, location->id).send(flags);
}

WARPLAB_PER_THREAD_TWIN(cudaMallocAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMallocFromPoolAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaFreeAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemPrefetchAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemPrefetchAsync_v2, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaStreamAttachMemAsync, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
