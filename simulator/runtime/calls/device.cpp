// Calls about the device as a whole, and about errors.
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/calls/properties.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

// By cudaLimit: stack, printf buffer, heap, sync depth, pending launches, L2 fetch, persisting L2.
constexpr std::uint64_t kDefaultLimits[] = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
constexpr std::uint64_t kStackLimit = 0, kHeapLimit = 2;

void require_device(State& state) {
  if (static_cast<int>(state.call.argument(0)) == 0) return;
  throw checks::invalid_call(state, kInvalidDevice, "names a device that does not exist",
                             "The simulator has one device, number 0.");
}

void get_properties(State& state) {
  require_device(state);
  const std::string bytes = device_properties(state.model(), state.call.argument(1) < 13000);
  reply_with_bytes(state, std::as_bytes(std::span(bytes)));
}

void get_attribute(State& state) {
  require_device(state);
  const std::optional<int> value = device_attribute(state.model(), state.call.argument(1));
  if (!value) {
    throw checks::invalid_call(state, kInvalidValue, "names an attribute that does not exist",
                               "Pass one of the cudaDevAttr constants.");
  }
  state.call.reply.values[0] = *value;
}

std::uint64_t limit_of_call(State& state) {
  if (state.call.argument(0) < std::size(kDefaultLimits)) return state.call.argument(0);
  throw checks::invalid_call(state, kInvalidValue, "names a limit that does not exist",
                             "Pass one of the cudaLimit constants.");
}

void get_limit(State& state) {
  const std::uint64_t limit = limit_of_call(state);
  state.call.reply.values[0] = state.limits.try_emplace(limit, kDefaultLimits[limit]).first->second;
}

void set_limit(State& state) {
  const std::uint64_t limit = limit_of_call(state);
  const std::uint64_t value = state.limits[limit] = state.call.argument(1);
  if (limit == kStackLimit) state.device.options().stack_bytes = value;
  if (limit == kHeapLimit) {
    state.device.options().heap_bytes = std::min(value, state.options.max_memory_bytes);
  }
}

void reset(State& state) {
  wait_for_device(state);
  auto& live = state.arrays.live();
  while (!live.empty()) free_array(state, *state.memory().find(live.begin()->first));
  state.streams.reset();
  state.device.reset_variables();
  state.limits.clear();
  state.device.options().heap_bytes = state.options.device.heap_bytes;
  state.device.options().stack_bytes = state.options.device.stack_bytes;
  // A reset does not bring back a device on which a kernel has faulted.
  if (state.sticky_error != kSuccess) state.sticky_error = kDevicesUnavailable;
}

void collect_error(State& state) {
  state.journal.collect(static_cast<int>(state.call.argument(0)));
}

void collect_last_error(State& state) {
  collect_error(state);
  state.journal.check_calls();
}

void get_version(State& state) { state.call.reply.values[0] = state.toolkit; }

void get_pool(State& state) {
  require_device(state);
  answer_with<1>(state);
}

template <std::uint64_t State::*Setting>
void set(State& state) {
  state.*Setting = state.call.argument(0);
}

template <std::uint64_t State::*Setting>
void get(State& state) {
  state.call.reply.values[0] = state.*Setting;
}

constexpr Handler kDeviceHandlers[] = {
    {"cudaGetLastError", collect_last_error, false},
    {"cudaPeekAtLastError", collect_last_error, false},
    {"cudaGetErrorName", collect_error, false},
    {"cudaGetErrorString", collect_error, false},
    {"cudaGetDeviceProperties", get_properties, false},
    {"cudaDeviceGetAttribute", get_attribute, false},
    {"cudaGetDeviceCount", answer_with<1>, false},
    {"cudaGetDevice", answer_with<0>, false},
    {"cudaChooseDevice", answer_with<0>, false},
    {"cudaSetDevice", require_device, false},
    {"cuDeviceGet", require_device, false},
    {"cuDeviceGetAttribute", get_attribute, false},
    {"cudaInitDevice", require_device, false},
    {"cudaDeviceCanAccessPeer", require_device, false},
    {"cudaRuntimeGetVersion", get_version, false},
    {"cudaDriverGetVersion", get_version, false},
    {"cudaSetDeviceFlags", set<&State::device_flags>, false},
    {"cudaGetDeviceFlags", get<&State::device_flags>, false},
    {"cudaDeviceReset", reset, false},
    {"cudaDeviceSynchronize", wait_for_device},
    {"cudaDeviceSetLimit", set_limit},
    {"cudaDeviceGetLimit", get_limit},
    {"cudaDeviceSetCacheConfig", set<&State::cache_config>},
    {"cudaDeviceGetCacheConfig", get<&State::cache_config>},
    {"cudaDeviceSetSharedMemConfig", succeed},
    {"cudaDeviceGetSharedMemConfig", answer_with<1>},  // banks of four bytes
    {"cudaDeviceGetDefaultMemPool", get_pool},
    {"cudaProfilerStart", succeed},
    {"cudaProfilerStop", succeed},
};

}  // namespace

std::span<const Handler> device_handlers() { return kDeviceHandlers; }

}  // namespace warplab::sim::runtime
