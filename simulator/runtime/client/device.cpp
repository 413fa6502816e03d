// The runtime's functions for the device as a whole, and for errors.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

// The two toolkits lay cudaDeviceProp out differently, and call for it by different names.
int get_properties(char* properties, int device, int toolkit) {
  constexpr const char* kName = "cudaGetDeviceProperties";
  if (properties == nullptr) return null_result(kName);
  Call call(kName, device, toolkit);
  const int error = call.send();
  std::ranges::copy(call.payload(), properties);
  return error;
}

}  // namespace

extern "C" {

int cudaGetLastError() {
  Call(__func__, last_error()).send();
  return std::exchange(last_error(), kSuccess);
}

int cudaPeekAtLastError() {
  Call(__func__, last_error()).send();
  return last_error();
}

// The server hears of these, as a sign that the program has noticed the error.
const char* cudaGetErrorName(int error) {
  if (error != kSuccess) Call(__func__, error).send();
  return error_name(error);
}

const char* cudaGetErrorString(int error) {
  if (error != kSuccess) Call(__func__, error).send();
  return error_text(error);
}

int cudaGetDeviceProperties(char* properties, int device) {
  return get_properties(properties, device, 13000);
}

int cudaGetDeviceProperties_v2(char* properties, int device) {
  return get_properties(properties, device, 12000);
}

int cudaDeviceGetAttribute(int* value, int attribute, int device) {
  return Call(__func__, device, attribute).send(value);
}

int cudaGetDeviceCount(int* count) { return Call(__func__).send(count); }
int cudaGetDevice(int* device) { return Call(__func__).send(device); }
int cudaChooseDevice(int* device) { return Call(__func__).send(device); }
int cudaSetDevice(int device) { return Call(__func__, device).send(&current_device()); }
int cudaInitDevice(int device) { return Call(__func__, device).send(); }
int cudaSetDeviceFlags(unsigned flags) { return Call(__func__, flags).send(); }
int cudaGetDeviceFlags(unsigned* flags) { return Call(__func__).send(flags); }
int cudaDeviceSynchronize() { return Call(__func__).send(); }
int cudaDeviceReset() {
  forget_own_stream();
  return Call(__func__).send();
}
int cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
int cudaThreadExit() { return cudaDeviceReset(); }
int cudaDeviceSetLimit(int limit, std::size_t value) { return Call(__func__, limit, value).send(); }
int cudaDeviceGetLimit(std::size_t* value, int limit) { return Call(__func__, limit).send(value); }
int cudaDeviceSetCacheConfig(int config) { return Call(__func__, config).send(); }
int cudaDeviceGetCacheConfig(int* config) { return Call(__func__).send(config); }
int cudaDeviceSetSharedMemConfig(int) { return Call(__func__).send(); }
int cudaDeviceGetSharedMemConfig(int* config) { return Call(__func__).send(config); }
int cudaRuntimeGetVersion(int* version) { return Call(__func__).send(version); }
int cudaDriverGetVersion(int* version) { return Call(__func__).send(version); }
int cudaProfilerStart() { return Call(__func__).send(); }
int cudaProfilerStop() { return Call(__func__).send(); }

int cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return Call(__func__, device, peer).send(can);
}

int cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return Call(__func__, peer, flags).send();
}
int cudaDeviceDisablePeerAccess(int peer) { return Call(__func__, peer).send(); }

int cudaDeviceGetP2PAttribute(int* value, int attribute, int device, int peer) {
  return Call(__func__, peer, device, attribute).send(value);
}

// Each device is alone on the bus after its number.
int cudaDeviceGetPCIBusId(char* id, int length, int device) {
  if (id == nullptr || length <= 0) return null_result(__func__);
  if (const int error = Call(__func__, device).send()) return error;
  std::snprintf(id, length, "0000:%02X:00.0", device + 1);
  return kSuccess;
}

int cudaDeviceGetByPCIBusId(int* device, const char* id) {
  const char* bus = id != nullptr ? std::strchr(id, ':') : nullptr;
  return Call(__func__, bus != nullptr ? std::strtol(bus + 1, nullptr, 16) - 1 : -1).send(device);
}

int cudaCtxResetPersistingL2Cache() { return Call(__func__).send(); }

int cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  Call call(__func__);
  const int error = call.send();
  if (least != nullptr) *least = call.value<int>(0);
  if (greatest != nullptr) *greatest = call.value<int>(1);
  return error;
}

}  // extern "C"
}  // namespace warplab::sim::runtime::client
