// Signals in the host program: a device pointer used there, a protected page, or a plain crash.
#include <sys/mman.h>

#include <csignal>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

// Each step costs two signals and a request. Past this many, a page that is touched stays open.
constexpr std::uint64_t kMaxSteps = 10'000;

std::string_view access_verb(const protocol::Fault& fault) {
  return fault.writes != 0 ? "writes" : "reads";
}

// The host has touched a page that queued work uses, though perhaps not the same bytes of it.
void resume(State& state, const Allocation& array, const protocol::Fault& fault) {
  const std::uint64_t offset = fault.address - array.base;
  const protocol::PageMode mode = state.pending.mode_at(array, fault.address);
  const bool mistake = check_host_touch(state, array, {offset, offset + 1}, fault.writes != 0);
  state.pending.open(array, fault.address, fault.address + 1);
  state.call.reply.values[0] = protocol::kRetry;
  if (mistake || mode == protocol::PageMode::ReadWrite || fault.can_step == 0) return;
  if (++state.steps_taken > kMaxSteps) return;
  const std::uint64_t protection = mode == protocol::PageMode::ReadOnly ? PROT_READ : PROT_NONE;
  state.call.reply.values = {protocol::kStep, page_start(fault.address), protection};
}

Finding misused_array(const Allocation& array, const protocol::Fault& fault) {
  const std::string touches = text("the host ", access_verb(fault), ' ');
  if (!is_host_visible(array)) {
    return {.kind = Kind::DevicePointerOnHost,
            .message = text(touches, name_of(array), ", which is device memory"),
            .explanation =
                "A device pointer means nothing to the CPU. Host code may pass it on, but "
                "crashes if it reads, writes or calls free on it.",
            .advice =
                "Move the data with cudaMemcpy, or allocate it with cudaMallocManaged. Release it "
                "with cudaFree."};
  }
  if (array.freed) {
    return {.kind = Kind::UseAfterFree,
            .message = text(touches, name_of(array), " after it was freed"),
            .explanation = "The memory is no longer the program's.",
            .advice = "Free an array only after its last use."};
  }
  constexpr Address kHeapHeaderBytes = 16;
  if (array.base - fault.address <= kHeapHeaderBytes) {
    return {.kind = Kind::OutOfBounds,
            .message = text(touches, "just before the start of ", name_of(array)),
            .explanation =
                "An index of -1 does that, and so do free and delete, which cannot release CUDA's "
                "memory.",
            .advice = "Check the index, or release the array with cudaFree or cudaFreeHost."};
  }
  return {
      .kind = Kind::OutOfBounds,
      .message = text(touches, "outside ", name_of(array)),
      .explanation = text("It touches byte ", static_cast<std::int64_t>(fault.address - array.base),
                          " of an array of ", counted(array.size, "byte"), '.'),
      .advice = "Check the index, and that the allocation's size is in bytes."};
}

Finding crash(std::string message, std::string explanation, std::string advice) {
  return {.kind = Kind::Crash,
          .message = std::move(message),
          .explanation = std::move(explanation),
          .advice = std::move(advice)};
}

Finding bad_address(const protocol::Fault& fault) {
  constexpr Address kNear = 64 << 10;
  if (fault.address + kNear - fault.stack_pointer < 2 * kNear && fault.stack_pointer != 0) {
    return crash("the host's stack overflows", "A thread's stack holds a few megabytes.",
                 "Keep large arrays in a std::vector, and check that recursion ends.");
  }
  if (fault.address < kNear) {
    return crash("the host uses a null or wild pointer",
                 "The program crashed with a segmentation fault.",
                 "Check that the pointer was set, and that its allocation succeeded.");
  }
  return crash(
      text("the host ", access_verb(fault), " memory that is not its own"),
      text("The program crashed with a segmentation fault at address ", hex(fault.address), '.'),
      "Check the index, and that the array is still allocated.");
}

Finding other_signal(int signal) {
  if (signal == SIGFPE) {
    return crash("the host divides an integer by zero", "The program crashed with SIGFPE.",
                 "Check the divisor, above all when the input is empty.");
  }
  if (signal == SIGABRT) {
    return crash(
        "the host program aborts",
        "A failed assert, an uncaught exception or a damaged heap ends a program this way.",
        "Its last message on standard error says which.");
  }
  return crash(text("the host program is ended by a signal (", strsignal(signal), ')'),
               text("It received signal ", signal, '.'),
               signal == SIGILL || signal == SIGTRAP
                   ? "Check that every function with a result returns one."
                   : "Look for an overrun array or runaway memory use in the host code.");
}

}  // namespace

void judge_fault(State& state) {
  const auto fault = state.call.request.as<protocol::Fault>();
  const bool is_access = fault.signal == SIGSEGV || fault.signal == SIGBUS;
  const Allocation* array = is_access ? state.memory().nearest(fault.address) : nullptr;
  if (fault.signal == SIGSEGV && array != nullptr && is_host_visible(*array) && !array->freed &&
      fault.address - array->base < page_end(array->size)) {
    return resume(state, *array, fault);
  }
  Finding finding = array != nullptr ? misused_array(*array, fault)
                    : is_access      ? bad_address(fault)
                                     : other_signal(static_cast<int>(fault.signal % NSIG));
  finding.where = state.here();
  if (array != nullptr) point_to(finding, *array);
  state.journal.add(std::move(finding));
  state.crash_reported = true;
}

// The host's overrun does not fault while it stays within the array's last page.
void check_page_tail(State& state, const Allocation& array) {
  if (!array.hides_host_writes) return;
  if (is_unset({array.bytes.data() + array.size, page_end(array.size) - array.size}, array.size)) {
    return;
  }
  Finding finding{.kind = Kind::OutOfBounds,
                  .where = array.provenance().allocated,
                  .message = text("the host has written past the end of ", name_of(array)),
                  .explanation = text("The array has ", counted(array.size, "byte"), '.'),
                  .advice = "Check the last index, and that the allocation's size is in bytes."};
  point_to(finding, array);
  state.journal.add(std::move(finding));
}

void report_signal(State& state, int signal) { state.journal.add(other_signal(signal)); }

void report_broken_protocol(State& state) {
  state.crash_reported = true;
  state.journal.add(crash("the program disturbed its connection to the simulator",
                          text("It wrote to file descriptor ", protocol::kProgramSocket,
                               ", or overwrote the CUDA runtime's memory."),
                          "Look for an overrun array in the host code."));
}

}  // namespace warplab::sim::runtime::checks
