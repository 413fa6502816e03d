#include "simulator/exec/calls/builtins.h"

#include <cstring>

#include "simulator/exec/calls/device_printf.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"
#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

constexpr std::size_t kLongestString = 1 << 16;

// One thread's call of a built-in function.
class BuiltinCall : PrintArguments {
 public:
  BuiltinCall(const Step& step, int lane)
      : step_{step.launch, step.warp, step.frame, step.instruction, lane_bit(lane)},
        launch_(step.launch),
        site_(launch_.executable.call_sites[step.instruction.target]),
        lane_(lane) {}

  void print() {
    if (launch_.output.size() < launch_.options.max_output_bytes) {
      const std::string format = string_at(argument(0));
      next_argument_ = argument(1);
      launch_.output += format_device_text(format, *this);
    }
    give(arguments_taken_);
  }

  void fail_assertion() {
    const std::string condition = string_at(argument(0));
    const ThreadPosition at = step_.view().thread(lane_);
    const auto listed = [](Dim3 dim) { return text('[', dim.x, ',', dim.y, ',', dim.z, ']'); };
    launch_.error_output +=
        text(string_at(argument(1)), ':', argument(2), ": ", string_at(argument(3)),
             ": block: ", listed(at.block), ", thread: ", listed(at.thread), " Assertion `",
             condition, "` failed.\n");
    step_.report(FailedAssertion{lane_, condition});
  }

  void allocate() {
    const std::uint64_t size = argument(0);
    const std::uint64_t limit = launch_.options.heap_bytes;
    if (size > limit || launch_.memory.heap_bytes_in_use() + size > limit) return give(0);
    Allocation& block = launch_.memory.allocate(size, MemoryKind::Heap);
    block.provenance = [where = step_.view().where()] { return Provenance{.allocated = where}; };
    give(block.base);
  }

  void release() {
    const Address address = argument(0);
    if (address == 0) return;
    Allocation* block = launch_.memory.nearest(address);
    const bool is_block =
        block != nullptr && block->base == address && block->kind == MemoryKind::Heap;
    if (!is_block || block->freed) return step_.report(BadFree{lane_, is_block});
    launch_.sites.forget_regions();
    Provenance provenance = block->provenance();
    provenance.freed = step_.view().where();
    block->provenance = [provenance] { return provenance; };
    launch_.memory.release(*block);
  }

 private:
  Address local_address(const Extent& variable) const {
    return kLocalWindow + frame_address(step_.frame.stack_offset) + variable.offset;
  }

  std::uint64_t argument(std::size_t number) {
    if (number >= site_.arguments.size()) step_.refuse("this built-in function's signature");
    const Extent& variable = site_.arguments[number];
    return read(local_address(variable), std::min<int>(static_cast<int>(variable.size), 8),
                ValueUse::Address);
  }

  void give(std::uint64_t value) {
    if (site_.returns.empty()) return;
    LocalStack& stack = step_.warp.stack;
    const std::uint32_t index =
        stack.index(lane_, step_.frame.stack_offset + site_.returns[0].offset);
    const std::size_t size = std::min<std::size_t>(site_.returns[0].size, sizeof value);
    std::memcpy(stack.bytes.data() + index, &value, size);
    std::fill_n(stack.states.data() + index, size, kWritten);
  }

  std::uint64_t next(int bytes) override {
    const Address address = round_up(next_argument_, bytes);
    next_argument_ = address + bytes;
    ++arguments_taken_;
    return read(address, bytes, ValueUse::Print);
  }

  std::string string_at(Address address) override {
    std::string letters;
    while (letters.size() < kLongestString) {
      const auto letter = static_cast<char>(read(address + letters.size(), 1, ValueUse::Print));
      if (letter == '\0') break;
      letters += letter;
    }
    return letters;
  }

  struct Bytes {
    std::span<const std::byte> values;
    std::span<const ByteState> states;
    std::uint64_t offset = 0;
  };

  Bytes locate(Address address) const {
    if (in_window(address, kLocalWindow)) {
      const LocalStack& stack = step_.warp.stack;
      const std::uint32_t start = stack.index(lane_, 0);
      return {std::span(stack.bytes).subspan(start, stack.lane_bytes),
              std::span(stack.states).subspan(start, stack.lane_bytes),
              frame_offset_of(address) + address % (1 << kOffsetBits) - kOffsetBias};
    }
    if (in_window(address, kSharedWindow)) {
      const std::uint32_t dynamic =
          shared_array_of(address) == 0 ? launch_.shared_array(0).offset : 0;
      return {step_.warp.block->shared_bytes, step_.warp.block->shared_states,
              dynamic + address % (1 << kOffsetBits) - kOffsetBias};
    }
    Allocation* array = launch_.memory.find(address);
    if (array == nullptr) return {};
    array->notice_host_writes(address - array->base, 1);
    return {array->bytes, array->states, address - array->base};
  }

  // Bytes that were simply never written are a format that asks for more than it was given.
  std::uint64_t read(Address address, int size, ValueUse use) {
    const Bytes bytes = locate(address);
    std::uint64_t value = 0;
    if (bytes.offset > bytes.values.size() || bytes.offset + size > bytes.values.size()) {
      if (in_window(address, kLocalWindow) || (address < sizeof value && size > 1)) return 0;
      step_.stop(WildAddress{lane_, address}, LaunchEnd::IllegalAddress);
    }
    std::memcpy(&value, bytes.values.data() + bytes.offset, size);
    const Taint taint =
        taint_of(launch_, bytes.states.data() + bytes.offset, size, {.pc = step_.pc()});
    if (taint.bits != 0 && taint.origin.cause == TaintCause::CopyOfUnwritten) {
      use_taint(step_, taint.origin, use);
    }
    return value;
  }

  const Step step_;
  Launch& launch_;
  const CallSite& site_;
  const int lane_;
  Address next_argument_ = 0;
  std::uint64_t arguments_taken_ = 0;
};

}  // namespace

void call_builtin(const Step& step, Builtin builtin) {
  for (const int lane : lanes_of(step.lanes)) {
    BuiltinCall call(step, lane);
    if (builtin == Builtin::Printf) call.print();
    if (builtin == Builtin::AssertFail) call.fail_assertion();
    if (builtin == Builtin::Malloc) call.allocate();
    if (builtin == Builtin::Free) call.release();
  }
  if (builtin == Builtin::AssertFail) throw KernelStopped{LaunchEnd::AssertionFailed};
}

}  // namespace warplab::sim
