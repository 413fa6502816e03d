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
void count_copy(State& state, const Region& to, const Region& from) {
  CallRecord& record = state.call.record;
  CopyCounters& totals = state.journal.copies();
  record.bytes = volume_of(to.extent);
  record.host_memory = host_memory_of(to.on_device() ? from : to);
  // Managed memory is the device's, unless the copy is what shows the bytes to the host.
  const bool reveals = from.on_device() && !is_host_visible(*from.array) && to.array != nullptr &&
                       is_host_visible(*to.array);
  if (to.on_device() && from.on_device()) {
    record.direction = reveals ? Direction::ToHost : Direction::OnDevice;
    record.host_memory = std::max(host_memory_of(to), host_memory_of(from));
    (reveals ? totals.bytes_to_host : totals.bytes_on_device) += record.bytes;
  } else if (to.on_device()) {
    record.direction = Direction::ToDevice;
    totals.bytes_to_device += record.bytes;
  } else if (from.on_device()) {
    record.direction = Direction::ToHost;
    totals.bytes_to_host += record.bytes;
  } else {
    record.direction = Direction::HostToHost;
  }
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

void queue_copy(State& state, Region to, Region from, std::uint64_t kind) {
  checks::check_copy(state, to, from, kind);
  if (volume_of(to.extent) == 0) return;
  count_copy(state, to, from);
  if (is_staged_upload(state, to)) wait_for_stream(state);
  const CallRecord& record = state.call.record;
  queue(state, CopyWork{to, from, record.direction, record.host_memory, state.call.is_async()});
  if (host_waits_for_copy(state, to)) wait_for_stream(state);
}

void copy(State& state) {
  const auto given = state.call.request.as<protocol::Copy>();
  queue_copy(state, region_of(state, given.to, given.extent),
             region_of(state, given.from, given.extent), given.kind);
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
  if (volume_of(given.extent) == 0) return;
  const Region to = region_of(state, given.to, given.extent);
  checks::check_fill(state, to);
  checks::check_fill_value(state, static_cast<int>(given.value));
  CallRecord& record = state.call.record;
  record.bytes = volume_of(to.extent);
  record.host_memory = host_memory_of(to);
  queue(state, FillWork{to, static_cast<std::byte>(given.value)});
  if (host_waits_for_copy(state, to)) wait_for_stream(state);
}

constexpr Handler kCopyHandlers[] = {
    {"cudaMemcpy", copy},
    {"cudaMemcpyAsync", copy},
    {"cudaMemcpy2D", copy},
    {"cudaMemcpy2DAsync", copy},
    {"cudaMemcpy3D", copy},
    {"cudaMemcpy3DAsync", copy},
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

std::span<const Handler> copy_handlers() { return kCopyHandlers; }

}  // namespace warplab::sim::runtime
