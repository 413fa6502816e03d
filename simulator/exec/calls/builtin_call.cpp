#include "simulator/exec/calls/builtin_call.h"

#include <algorithm>
#include <cstring>

#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {

BuiltinCall::BuiltinCall(const Step& whole, int lane)
    : step{whole.launch, whole.warp, whole.frame, whole.instruction, lane_bit(lane)},
      lane(lane),
      site_(whole.launch.executable.call_sites[whole.instruction.target]) {}

Address BuiltinCall::local_address(const Extent& variable) const {
  return kLocalWindow + frame_address(step.frame.stack_offset) + variable.offset;
}

std::uint64_t BuiltinCall::argument(std::size_t number, std::uint32_t offset) {
  if (number >= site_.arguments.size() || offset >= site_.arguments[number].size)
    step.refuse("this built-in function's signature");
  const Extent& variable = site_.arguments[number];
  return read(local_address(variable) + offset,
              static_cast<int>(std::min(variable.size - offset, 8U)), ValueUse::Address);
}

void BuiltinCall::give(std::uint64_t value) {
  if (site_.returns.empty()) return;
  write(local_address(site_.returns[0]), static_cast<int>(std::min(site_.returns[0].size, 8U)),
        value);
}

BuiltinCall::Bytes BuiltinCall::locate(Address address) const {
  const std::uint64_t offset = address % (1 << kOffsetBits) - kOffsetBias;
  if (in_window(address, kLocalWindow)) {
    LocalStack& stack = step.warp.stack;
    const std::uint32_t start = stack.index(lane, 0);
    return {std::span(stack.bytes).subspan(start, stack.lane_bytes),
            std::span(stack.states).subspan(start, stack.lane_bytes),
            frame_offset_of(address) + offset};
  }
  if (in_window(address, kSharedWindow))
    return {step.warp.block->shared_bytes, step.warp.block->shared_states, offset};
  Allocation* array = step.launch.memory.find(address);
  if (array == nullptr) return {};
  array->notice_host_writes(address - array->base, 1);
  return {array->bytes, array->states, address - array->base};
}

// Bytes that were simply never written are a format that asks for more than it was given.
std::uint64_t BuiltinCall::read(Address address, int size, ValueUse use) {
  const Bytes bytes = locate(address);
  std::uint64_t value = 0;
  if (!bytes.has(size)) {
    if (in_window(address, kLocalWindow) || (address < sizeof value && size > 1)) return 0;
    step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  }
  std::memcpy(&value, bytes.values.data() + bytes.offset, size);
  const Taint taint =
      taint_of(step.launch, bytes.states.data() + bytes.offset, size, {.pc = step.pc()});
  if (taint.bits != 0 && taint.origin.cause == TaintCause::CopyOfUnwritten)
    use_taint(step, taint.origin, use);
  return value;
}

void BuiltinCall::write(Address address, int size, std::uint64_t value) {
  const Bytes bytes = locate(address);
  if (!bytes.has(size)) step.stop(WildAddress{lane, address}, LaunchEnd::IllegalAddress);
  std::memcpy(bytes.values.data() + bytes.offset, &value, size);
  std::fill_n(bytes.states.data() + bytes.offset, size, kWritten);
}

Address BuiltinCall::allocate(std::uint64_t size) {
  Memory& memory = step.launch.memory;
  const std::uint64_t limit = step.launch.options.heap_bytes;
  if (size > limit || memory.heap_bytes_in_use() + size > limit) return 0;
  Allocation& block = memory.allocate(size, MemoryKind::Heap);
  block.provenance = [where = step.view().where()] { return Provenance{.allocated = where}; };
  return block.base;
}

void BuiltinCall::release(Address address) {
  if (address == 0) return;
  Allocation* block = step.launch.memory.nearest(address);
  const bool is_block =
      block != nullptr && block->base == address && block->kind == MemoryKind::Heap;
  if (!is_block || block->freed) return step.report(BadFree{lane, is_block});
  step.launch.sites.forget_regions();
  Provenance provenance = block->provenance();
  provenance.freed = step.view().where();
  block->provenance = [provenance] { return provenance; };
  step.launch.memory.release(*block);
}

}  // namespace warplab::sim
