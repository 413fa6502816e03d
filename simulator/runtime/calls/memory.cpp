// Calls that allocate, free and describe memory.
#include "simulator/device/limits.h"
#include "simulator/report/text.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/state/region.h"
#include "simulator/runtime/work/graph.h"

namespace warplab::sim::runtime {
namespace {

// Freed arrays are remembered, to name stale pointers.
constexpr std::size_t kMaxAllocations = 2'000'000;

std::uint64_t free_device_bytes(State& state) {
  const std::uint64_t used = state.arrays.bytes_on(state.call.record.device);
  return state.model().memory_bytes - std::min(state.model().memory_bytes, used);
}

void admit(State& state, std::uint64_t size, MemoryKind kind) {
  state.call.record.bytes = size;
  if (size > free_device_bytes(state)) {
    throw checks::invalid_call(
        state, kMemoryAllocation, "asks for more memory than the device has free",
        "Check the size: an int that overflows, or is negative, becomes a huge size_t.",
        text("It asks for ", size, " bytes, and ", free_device_bytes(state), " are free."));
  }
  require_room(state, state.memory().is_sparse(kind) ? 0 : size);
}

void allocate_device(State& state) { allocate(state, state.call.argument(0), MemoryKind::Device); }

void allocate_managed(State& state) {
  constexpr std::uint64_t kAttachGlobal = 1, kAttachHost = 2;
  const std::uint64_t flags = state.call.argument(1);
  if (flags != kAttachGlobal && flags != kAttachHost) throw checks::unknown_flags(state);
  state.call.record.host_memory = HostMemory::Managed;
  allocate(state, state.call.argument(0), MemoryKind::Managed);
}

void allocate_pinned(State& state) {
  constexpr std::uint64_t kPortableMappedWriteCombined = 7;
  const std::uint64_t flags = state.call.argument(1);
  checks::require_flags(state, flags, kPortableMappedWriteCombined);
  state.call.record.host_memory = HostMemory::Pinned;
  allocate(state, state.call.argument(0), MemoryKind::Pinned,
           {.flags = static_cast<unsigned>(flags)});
}

void allocate_pitched(State& state) {
  const auto extent = state.call.request.as<protocol::Extent>();
  const std::uint64_t pitch =
      capped_sum(extent.width, kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment;
  allocate(state, volume_of({pitch, extent.height, extent.depth}), MemoryKind::Device,
           {.pitch = pitch, .row_bytes = extent.width});
  state.call.reply.values[1] = pitch;
}

void free_waiting(State& state) {
  if (state.call.argument(0) == 0) return;
  Allocation& array = checks::array_to_free(state);
  const std::optional<int> home = state.arrays.home_of(array);
  if (!home) state.streams.synchronize();
  if (home) state.streams.synchronize_device(*home);
  wait_for_device(state);
  if (state.arrays.facts_of(array)->is_graphs) return give_back_to_graph(state, array);
  free_array(state, array);
}

void register_host(State& state) {
  constexpr std::uint64_t kPortableMappedIoReadOnly = 15;
  const Address base = state.call.argument(0);
  const std::uint64_t size = state.call.argument(1);
  const std::uint64_t flags = state.call.argument(2);
  checks::require_flags(state, flags, kPortableMappedIoReadOnly);
  const Address end = capped_sum(base, size);
  const auto next = state.memory().allocations().lower_bound(base);
  if (base == 0 || size == 0 || end >= Address{1} << 56 ||
      (base < kDeviceRangeEnd && end > kDeviceRangeStart)) {
    throw checks::invalid_call(state, kInvalidValue, "is not given ordinary host memory",
                               "Pass memory from malloc or new, and its size in bytes.");
  }
  if (state.memory().find(base) != nullptr ||
      (next != state.memory().allocations().end() && next->first < end)) {
    throw checks::invalid_call(state, kHostMemoryAlreadyRegistered,
                               "is given memory that is already pinned", "Register it once.");
  }
  admit(state, size, MemoryKind::Pinned);
  state.call.record.host_memory = HostMemory::Pinned;
  state.arrays.register_host(base, size, {state.call.record.site, static_cast<unsigned>(flags)});
}

const Allocation& pinned_argument(State& state) {
  const Allocation* array = state.memory().find(state.call.argument(0));
  if (array != nullptr && is_host_visible(*array)) return *array;
  throw checks::invalid_call(state, kInvalidValue, "is given memory that is not pinned",
                             "Allocate it with cudaHostAlloc, or pin it with cudaHostRegister.");
}

void get_device_pointer(State& state) {
  const Allocation& array = pinned_argument(state);
  if (is_registered(array)) state.arrays.registered().at(array.base).mapped = true;
  state.call.reply.values[0] = state.call.argument(0);
}

void get_host_flags(State& state) {
  constexpr unsigned kMapped = 2;  // as all pinned memory is
  const ProgramArray* facts = state.arrays.facts_of(pinned_argument(state));
  state.call.reply.values[0] = kMapped | (facts != nullptr ? facts->flags : 0);
}

void describe_pointer(State& state) {
  enum Type : std::uint64_t { kUnregistered, kHost, kDevice, kManaged };
  constexpr auto kNoDevice = static_cast<std::uint64_t>(-2);
  const Address pointer = state.call.argument(0);
  const Allocation* array = state.memory().find(pointer);
  auto& values = state.call.reply.values;  // type, device, address there, address on the host
  const ProgramArray* facts = array != nullptr ? state.arrays.facts_of(*array) : nullptr;
  if (array == nullptr) {
    values = {kUnregistered, kNoDevice, 0, pointer};
  } else if (is_host_visible(*array)) {
    values = {array->kind == MemoryKind::Pinned ? kHost : kManaged, 0, pointer, pointer};
    if (facts != nullptr) values[1] = facts->device;
  } else {
    values = {kDevice, 0, pointer, 0};
    values[1] = state.arrays.home_of(*array).value_or(0);
  }
}

void get_memory_info(State& state) {
  state.call.reply.values = {free_device_bytes(state), state.model().memory_bytes};
}

void get_symbol_address(State& state) {
  state.call.reply.values[0] = checks::symbol_at(state, state.call.argument(0)).base;
}

void get_symbol_size(State& state) {
  state.call.reply.values[0] = checks::symbol_at(state, state.call.argument(0)).size;
}

// Where managed pages live changes no result, so a hint only has to be valid.
void accept_hint(State& state) {
  const Address start = state.call.argument(0);
  const std::uint64_t size = state.call.record.bytes = state.call.argument(1);
  const Allocation* array = state.memory().find(start);
  state.call.record.host_memory = HostMemory::Managed;
  if (array != nullptr && array->kind == MemoryKind::Managed && array->contains(start, size))
    return;
  throw checks::invalid_call(state, kInvalidValue,
                             "is given a range that is not all managed memory",
                             "Pass memory from cudaMallocManaged, and a size in bytes within it.");
}

constexpr Handler kMemoryHandlers[] = {
    {"cudaMalloc", allocate_device},
    {"cudaMallocManaged", allocate_managed},
    {"cudaMallocHost", allocate_pinned},
    {"cudaHostAlloc", allocate_pinned},
    {"cudaMallocPitch", allocate_pitched},
    {"cudaMalloc3D", allocate_pitched},
    {"cudaFree", free_waiting},
    {"cudaFreeHost", free_waiting},
    {"cudaHostUnregister", free_waiting},
    {"cudaHostRegister", register_host},
    {"cudaHostGetDevicePointer", get_device_pointer},
    {"cudaHostGetFlags", get_host_flags},
    {"cudaPointerGetAttributes", describe_pointer},
    {"cudaMemGetInfo", get_memory_info},
    {"cudaGetSymbolAddress", get_symbol_address},
    {"cudaGetSymbolSize", get_symbol_size},
    {"cudaMemPrefetchAsync", accept_hint},
    {"cudaMemAdvise", accept_hint},
    {"cudaStreamAttachMemAsync", accept_hint},
};

}  // namespace

void require_room(State& state, std::uint64_t size) {
  const std::uint64_t dense = state.memory().bytes_in_use() - state.memory().sparse_bytes_in_use();
  const std::uint64_t wanted = capped_sum(dense + state.arrays.overhead_bytes(), size);
  if (wanted > state.options.max_memory_bytes) throw Stop{checks::too_much_memory(state, wanted)};
  if (state.memory().allocations().size() >= kMaxAllocations) {
    throw Stop{checks::unsupported(state, text("making over ", kMaxAllocations, " allocations"))};
  }
}

Allocation* allocate(State& state, std::uint64_t size, MemoryKind kind, ProgramArray facts) {
  if (size == 0) return nullptr;
  admit(state, size, kind);
  facts.allocated = state.call.record.site;
  Allocation& array = state.arrays.allocate(size, kind, facts);
  state.call.reply.values[0] = array.base;
  return &array;
}

void free_array(State& state, Allocation& array) {
  const ProgramArray* facts = state.arrays.facts_of(array);
  if (facts != nullptr && facts->pool) state.pools[*facts->pool].used_bytes -= array.size;
  checks::check_page_tail(state, array);
  state.pending.forget(array);
  state.arrays.free(array, state.call.record.site);
}

std::span<const Handler> memory_handlers() { return kMemoryHandlers; }

}  // namespace warplab::sim::runtime
