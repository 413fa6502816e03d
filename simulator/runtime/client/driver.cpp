// The few functions of the driver that programs written for the runtime need.
#include <utility>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

constexpr std::size_t kTensorMapBytes = 128;

// The driver's errors are not the runtime's last error.
class KeepLastError {
 public:
  ~KeepLastError() { last_error() = kept_; }

 private:
  int kept_ = last_error();
};

int send_for_map(Call& call, char* map) {
  if (const int error = call.send()) return error;
  call.copy_payload(map, kTensorMapBytes);
  return kSuccess;
}

int give_words(const char* words, int error, const char** result) {
  if (result == nullptr) return kInvalidValue;
  if (error != kSuccess) Call("cudaGetErrorName", error).send();
  *result = words;
  return kSuccess;
}

void* driver_function(std::string_view name);

}  // namespace

extern "C" {

int cuInit(unsigned flags) { return flags == 0 ? kSuccess : kInvalidValue; }
int cuDriverGetVersion(int* version) { return Call("cudaDriverGetVersion").send(version); }
int cuDeviceGetCount(int* count) { return Call("cudaGetDeviceCount").send(count); }

int cuDeviceGet(int* device, int number) {
  const KeepLastError scope;
  return Call(__func__, number).send(device);
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const KeepLastError scope;
  return Call(__func__, device, attribute).send(value);
}

int cuGetErrorName(int error, const char** name) {
  return give_words(driver_error_name(error), error, name);
}

int cuGetErrorString(int error, const char** words) {
  return give_words(driver_error_text(error), error, words);
}

int cuTensorMapEncodeTiled(char* map, unsigned element, unsigned axes, void* address,
                           const std::uint64_t* extents, const std::uint64_t* strides,
                           const std::uint32_t* box, const std::uint32_t* steps,
                           unsigned interleave, unsigned swizzle, unsigned promotion,
                           unsigned fill) {
  const KeepLastError scope;
  if (map == nullptr) return null_result(__func__);
  protocol::TiledTensor given{to_word(map), element, axes,       to_word(address), {},        {},
                              {},           {},      interleave, swizzle,          promotion, fill};
  for (std::size_t axis = 0; axis < axes && axes <= given.extents.size(); ++axis) {
    if (extents != nullptr) given.extents[axis] = extents[axis];
    if (axis > 0) given.strides[axis] = strides != nullptr ? strides[axis - 1] : UINT64_MAX;
    if (box != nullptr) given.box[axis] = box[axis];
    if (steps != nullptr) given.steps[axis] = steps[axis];
  }
  return send_for_map(Call(__func__).carrying(bytes_of(given)), map);
}

int cuTensorMapReplaceAddress(char* map, void* address) {
  const KeepLastError scope;
  if (map == nullptr) return null_result(__func__);
  return send_for_map(Call(__func__, address).carrying({map, kTensorMapBytes}), map);
}

int cudaGetDriverEntryPoint(const char* name, void** function, std::uint64_t, int* status) {
  if (name == nullptr || function == nullptr) return null_result(__func__);
  *function = driver_function(name);
  if (status != nullptr) *status = 0;
  return kSuccess;
}

int cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned,
                                     std::uint64_t flags, int* status) {
  return cudaGetDriverEntryPoint(name, function, flags, status);
}

int cuGetProcAddress_v2(const char* name, void** function, int, std::uint64_t flags, int* status) {
  return cudaGetDriverEntryPoint(name, function, flags, status);
}

WARPLAB_PER_THREAD_TWIN(cudaGetDriverEntryPoint, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaGetDriverEntryPointByVersion, _ptsz);

}  // extern "C"

namespace {

// Libraries look up more functions than they call, so the refusal waits for the call.
constexpr std::size_t kMostMissingFunctions = 32;
char missing_functions[kMostMissingFunctions][64];
std::size_t missing_function_count = 0;

template <std::size_t... Slots>
void* refusing_function(std::size_t slot, std::index_sequence<Slots...>) {
  void (*const functions[])() = {[] { refuse(missing_functions[Slots]); }...};
  return reinterpret_cast<void*>(functions[slot]);
}

void* driver_function(std::string_view name) {
  const std::pair<std::string_view, void*> known[] = {
      {"cuInit", reinterpret_cast<void*>(cuInit)},
      {"cuDriverGetVersion", reinterpret_cast<void*>(cuDriverGetVersion)},
      {"cuDeviceGetCount", reinterpret_cast<void*>(cuDeviceGetCount)},
      {"cuDeviceGet", reinterpret_cast<void*>(cuDeviceGet)},
      {"cuDeviceGetAttribute", reinterpret_cast<void*>(cuDeviceGetAttribute)},
      {"cuGetErrorName", reinterpret_cast<void*>(cuGetErrorName)},
      {"cuGetErrorString", reinterpret_cast<void*>(cuGetErrorString)},
      {"cuGetProcAddress", reinterpret_cast<void*>(cuGetProcAddress_v2)},
      {"cuTensorMapEncodeTiled", reinterpret_cast<void*>(cuTensorMapEncodeTiled)},
      {"cuTensorMapReplaceAddress", reinterpret_cast<void*>(cuTensorMapReplaceAddress)}};
  for (const auto& [known_name, function] : known) {
    if (known_name == name) return function;
  }
  const std::size_t slot = __atomic_fetch_add(&missing_function_count, 1, __ATOMIC_RELAXED);
  if (slot >= kMostMissingFunctions) refuse(name);
  name.copy(missing_functions[slot], sizeof missing_functions[slot] - 1);
  return refusing_function(slot, std::make_index_sequence<kMostMissingFunctions>());
}

}  // namespace
}  // namespace warplab::sim::runtime::client
