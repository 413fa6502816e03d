// Calls that copy and fill memory.
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/state/region.h"

namespace warplab::sim::runtime {
namespace {

Region region_of(State& state, const protocol::CopySide& side, const protocol::Extent& extent) {
  return {side, extent, state.memory().find(side.address)};
}

HostMemory host_memory_of(const Region& region) {
  if (region.array == nullptr) return HostMemory::Pageable;
  if (region.array->kind == MemoryKind::Pinned) return HostMemory::Pinned;
  return region.array->kind == MemoryKind::Managed ? HostMemory::Managed : HostMemory::None;
}

// By where the bytes really are, since the direction that the program states may be wrong.
void describe_copy(State& state, const Region& to, const Region& from) {
  CallRecord& record = state.call.record;
  record.bytes = volume_of(to.extent);
  record.host_memory = host_memory_of(to.on_device() ? from : to);
  if (!to.on_device()) {
    record.direction = from.on_device() ? Direction::ToHost : Direction::HostToHost;
  } else if (!from.on_device()) {
    record.direction = Direction::ToDevice;
  } else {
    const auto source = state.arrays.home_of(*from.array), target = state.arrays.home_of(*to.array);
    record.direction =
        source && target && source != target ? Direction::ToPeer : Direction::OnDevice;
    // Managed memory is the device's, unless the copy is what shows the bytes to the host.
    if (!is_host_visible(*from.array) && is_host_visible(*to.array))
      record.direction = Direction::ToHost;
    record.host_memory = std::max(host_memory_of(to), host_memory_of(from));
  }
}

// A copy in the default stream also takes its turn in that of each other device that it touches,
// unless it is an asynchronous one to or from the host.
std::vector<StreamId> other_streams_of(State& state, const Region& to, const Region& from) {
  const CallRecord& record = state.call.record;
  std::vector<StreamId> streams;
  if (!is_default(record.stream) || state.call.is_draft) return streams;
  if (state.call.is_async() && record.direction != Direction::ToPeer) return streams;
  for (const Allocation* array : {to.array, from.array}) {
    if (array == nullptr) continue;
    const int device = state.arrays.home_of(*array).value_or(record.device);
    if (device != record.device) streams.push_back(state.streams.default_stream(device));
  }
  return streams;
}

// Such a copy waits for earlier work, but may return while its bytes are still on their way.
bool is_staged_upload(const State& state, const Region& to) {
  const CallRecord& record = state.call.record;
  return !state.call.is_async() && record.direction == Direction::ToDevice &&
         record.host_memory == HostMemory::Pageable && !is_host_visible(*to.array);
}

// Even a copy without "Async" returns at once if it stays on the device, and even one with it waits
// if it ends in pageable memory or stays on the host.
bool host_waits_for_copy(const State& state, const Region& to) {
  const CallRecord& record = state.call.record;
  if (state.call.is_async())
    return to.array == nullptr || record.direction == Direction::HostToHost;
  return record.host_memory != HostMemory::None && !is_staged_upload(state, to);
}

void copy(State& state) {
  const auto given = state.call.request.as<protocol::Copy>();
  queue_copy(state, region_of(state, given.to, given.extent),
             region_of(state, given.from, given.extent), given.kind);
}

void copy_to_peer(State& state) {
  const auto given = state.call.request.as<protocol::Copy>();
  const Region to = region_of(state, given.to, given.extent);
  const Region from = region_of(state, given.from, given.extent);
  checks::check_named_device(state, to, checks::device_argument(state, given.symbol_offset >> 32));
  checks::check_named_device(state, from, checks::device_argument(state, given.symbol_offset));
  queue_copy(state, to, from, protocol::kDeviceToDevice);
}

Region symbol_region(State& state, const protocol::Copy& given, const protocol::CopySide& side,
                     protocol::CopyKind natural) {
  Allocation& variable = checks::symbol_at(state, side.address);
  checks::check_symbol_direction(state, given.kind, natural);
  return {{variable.base + given.symbol_offset, side.pitch}, given.extent, &variable};
}

void copy_to_symbol(State& state) {
  const auto given = state.call.request.as<protocol::Copy>();
  queue_copy(state, symbol_region(state, given, given.to, protocol::kHostToDevice),
             region_of(state, given.from, given.extent), given.kind);
}

void copy_from_symbol(State& state) {
  const auto given = state.call.request.as<protocol::Copy>();
  queue_copy(state, region_of(state, given.to, given.extent),
             symbol_region(state, given, given.from, protocol::kDeviceToHost), given.kind);
}

void fill(State& state) {
  const auto given = state.call.request.as<protocol::Fill>();
  const std::uint64_t element = given.element_bytes;
  if ((element != 1 && element != 2 && element != 4) || given.to.address % element != 0) {
    throw checks::invalid_call(state, kInvalidValue, "is given elements that it cannot set",
                               "Make elementSize 1, 2 or 4, and align the destination to it.");
  }
  if (volume_of(given.extent) == 0) return;
  const Region to = region_of(state, given.to, given.extent);
  checks::check_fill(state, to);
  if (element == 1) checks::check_fill_value(state, static_cast<int>(given.value));
  CallRecord& record = state.call.record;
  // A node runs where its memory is.
  if (state.call.is_draft) record.device = state.arrays.home_of(*to.array).value_or(record.device);
  if (!state.call.is_draft)
    checks::require_reach(state, state.streams.device_of(record.stream), *to.array);
  record.bytes = volume_of(to.extent);
  record.host_memory = host_memory_of(to);
  queue(state,
        FillWork{to, static_cast<std::uint32_t>(given.value), static_cast<std::uint32_t>(element)});
  if (host_waits_for_copy(state, to)) wait_for_stream(state);
}

constexpr Handler kCopyHandlers[] = {
    {"cudaMemcpy", copy},
    {"cudaMemcpyAsync", copy},
    {"cudaMemcpy2D", copy},
    {"cudaMemcpy2DAsync", copy},
    {"cudaMemcpyPeer", copy_to_peer},
    {"cudaMemcpyPeerAsync", copy_to_peer},
    {"cudaMemcpy3DPeer", copy_to_peer},
    {"cudaMemcpy3DPeerAsync", copy_to_peer},
    {"cudaMemcpyToSymbol", copy_to_symbol},
    {"cudaMemcpyToSymbolAsync", copy_to_symbol},
    {"cudaMemcpyFromSymbol", copy_from_symbol},
    {"cudaMemcpyFromSymbolAsync", copy_from_symbol},
    {"cudaMemset", fill},
    {"cudaMemsetAsync", fill},
    {"cudaMemset2D", fill},
    {"cudaMemset2DAsync", fill},
    {"cudaMemset3D", fill},
    {"cudaMemset3DAsync", fill},
};

}  // namespace

void queue_copy(State& state, Region to, Region from, std::uint64_t kind) {
  checks::check_copy(state, to, from, kind);
  if (volume_of(to.extent) == 0) return;
  describe_copy(state, to, from);
  const CallRecord& record = state.call.record;
  Streams& streams = state.streams;
  const std::vector<StreamId> others = other_streams_of(state, to, from);
  for (const StreamId other : others) streams.wait(record.stream, streams.mark(other));
  if (is_staged_upload(state, to)) wait_for_stream(state);
  queue(state, CopyWork{to, from, record.direction, record.host_memory, state.call.is_async()});
  for (const StreamId other : others) streams.wait(other, streams.mark(record.stream));
  if (host_waits_for_copy(state, to)) wait_for_stream(state);
}

std::span<const Handler> copy_handlers() { return kCopyHandlers; }

}  // namespace warplab::sim::runtime
