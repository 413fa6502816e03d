// Memory that is allocated and freed in a stream's order, and the pools that it comes from.
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {
namespace {

// As cudaMemPoolAttr. The first four are settings.
enum PoolAttribute : std::uint64_t { kReserved = 5, kMostReserved, kUsed, kMostUsed };

std::size_t pool_number(State& state, std::uint64_t handle) {
  const std::uint64_t number = handle - kPoolHandles;
  if (number < state.pools.size() && !state.pools[number].is_destroyed &&
      state.pools[number].device < state.options.devices) {
    return number;
  }
  throw checks::invalid_call(state, kInvalidValue,
                             "is given a pool that was never created, or is destroyed",
                             "Get one from cudaDeviceGetDefaultMemPool or cudaMemPoolCreate.");
}

MemoryPool& pool_argument(State& state) {
  return state.pools[pool_number(state, state.call.argument(0))];
}

void allocate_from(State& state, std::size_t number) {
  MemoryPool& pool = state.pools[number];
  state.arrays.use_device(state.call.record.device = pool.device);
  const std::uint64_t size = state.call.argument(0);
  if (is_for_graph(state)) {
    const auto owner = std::make_shared<char>();
    const ProgramArray facts{.is_graphs = true, .is_absent = true, .graphs = owner};
    if (const Allocation* array = allocate(state, size, MemoryKind::Device, facts)) {
      graphs_of(state).arrays.insert(array->base);
      hold(state, {.type = NodeType::Allocate, .array = array->base, .array_owner = owner});
    }
    return;
  }
  allocate(state, size, MemoryKind::Device, {.pool = number});
  pool.used_bytes += size;
  pool.most_used_bytes = std::max(pool.most_used_bytes, pool.used_bytes);
}

void allocate_in_stream(State& state) {
  const int device = state.streams.device_of(state.call.record.stream);
  allocate_from(state, state.gpus.at(device).pool.value_or(device));
}

void allocate_from_pool(State& state) {
  allocate_from(state, pool_number(state, state.call.argument(1)));
}

void free_in_stream(State& state) {
  if (state.call.argument(0) == 0) return;
  const bool is_node = is_for_graph(state);
  Allocation& array = checks::array_to_free(state, is_node);
  const bool is_graphs = state.arrays.facts_of(array)->is_graphs;
  if (is_node && !is_graphs) {
    throw checks::invalid_call(
        state, kInvalidValue, "frees memory that no graph allocated",
        "Free it outside the graph, or allocate it inside.",
        "A graph may run many times, so it can free only what graphs allocate.");
  }
  if (is_node) return hold(state, {.type = NodeType::Free, .array = array.base});
  const Ticket ticket = state.streams.enqueue(state.call.record.stream, Engine::Kernels, 0);
  checks::track_use(state, array, ticket, AccessKind::Store, {0, array.size});
  if (is_graphs) return give_back_to_graph(state, array);
  free_array(state, array);
}

void get_default_pool(State& state) {
  state.call.reply.values[0] =
      kPoolHandles + checks::device_argument(state, state.call.argument(0));
}

void get_current_pool(State& state) {
  const int device = checks::device_argument(state, state.call.argument(0));
  state.call.reply.values[0] = kPoolHandles + state.gpus.at(device).pool.value_or(device);
}

void set_current_pool(State& state) {
  const int device = checks::device_argument(state, state.call.argument(1));
  if (pool_argument(state).device != device) {
    throw checks::invalid_call(state, kInvalidValue, "is given a pool of another device",
                               "Create the pool with this device as its location.");
  }
  state.gpus.at(device).pool = state.call.argument(0) - kPoolHandles;
}

void create_pool(State& state) {
  constexpr std::uint64_t kOnDevice = 1, kMostPools = 1 << 16;
  if (state.call.argument(0) != kOnDevice || state.pools.size() == kMostPools)
    throw Stop{checks::unsupported(state, "pools of host memory, or this many pools")};
  state.pools.push_back({checks::device_argument(state, state.call.argument(1))});
  state.call.reply.values[0] = kPoolHandles + state.pools.size() - 1;
}

void destroy_pool(State& state) {
  const std::size_t number = pool_number(state, state.call.argument(0));
  if (number < kMostDevices) {
    throw checks::invalid_call(state, kInvalidValue, "is given a device's default pool",
                               "Destroy only pools from cudaMemPoolCreate.");
  }
  state.pools[number].is_destroyed = true;
  Gpu& gpu = state.gpus.at(state.pools[number].device);
  if (gpu.pool == number) gpu.pool.reset();
}

std::uint64_t pool_attribute(State& state) {
  const std::uint64_t attribute = state.call.argument(1);
  if (attribute >= 1 && attribute <= kMostUsed) return attribute;
  throw checks::invalid_call(state, kInvalidValue, "names an attribute that does not exist",
                             "Pass one of the cudaMemPoolAttr constants.");
}

void set_pool_attribute(State& state) {
  MemoryPool& pool = pool_argument(state);
  const std::uint64_t attribute = pool_attribute(state);
  if (attribute < kReserved) pool.settings.at(attribute - 1) = state.call.argument(2);
  if (attribute == kMostReserved || attribute == kMostUsed) pool.most_used_bytes = pool.used_bytes;
}

// A pool here reserves no more than is in use.
void get_pool_attribute(State& state) {
  const MemoryPool& pool = pool_argument(state);
  const std::uint64_t attribute = pool_attribute(state);
  const bool is_present = attribute == kReserved || attribute == kUsed;
  state.call.reply.values[0] = attribute < kReserved ? pool.settings.at(attribute - 1)
                               : is_present          ? pool.used_bytes
                                                     : pool.most_used_bytes;
}

void set_pool_access(State& state) {
  const int device = checks::device_argument(state, state.call.argument(1));
  pool_argument(state).guests[device] = state.call.argument(2) != 0;
}

void get_pool_access(State& state) {
  constexpr std::uint64_t kReadWrite = 3;
  const MemoryPool& pool = pool_argument(state);
  const int device = checks::device_argument(state, state.call.argument(1));
  state.call.reply.values[0] = pool.device == device || pool.guests[device] ? kReadWrite : 0;
}

void trim_pool(State& state) { pool_argument(state); }

constexpr Handler kPoolCallHandlers[] = {
    {"cudaMallocAsync", allocate_in_stream},
    {"cudaMallocFromPoolAsync", allocate_from_pool},
    {"cudaFreeAsync", free_in_stream},
    {"cudaDeviceGetDefaultMemPool", get_default_pool},
    {"cudaDeviceGetMemPool", get_current_pool},
    {"cudaDeviceSetMemPool", set_current_pool},
    {"cudaMemPoolCreate", create_pool},
    {"cudaMemPoolDestroy", destroy_pool},
    {"cudaMemPoolSetAttribute", set_pool_attribute},
    {"cudaMemPoolGetAttribute", get_pool_attribute},
    {"cudaMemPoolSetAccess", set_pool_access},
    {"cudaMemPoolGetAccess", get_pool_access},
    {"cudaMemPoolTrimTo", trim_pool},
};

}  // namespace

std::span<const Handler> pool_handlers() { return kPoolCallHandlers; }

}  // namespace warplab::sim::runtime
