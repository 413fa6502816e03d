#include "simulator/runtime/client/processor.h"

#include <sys/mman.h>

#include <csignal>

namespace warplab::sim::runtime::client {

#if defined(__x86_64__)

constexpr greg_t kTrapFlag = 0x100;

void describe_fault(ucontext_t& context, protocol::Fault& fault) {
  constexpr greg_t kWriteFault = 2;
  fault.writes = (context.uc_mcontext.gregs[REG_ERR] & kWriteFault) != 0;
  fault.stack_pointer = context.uc_mcontext.gregs[REG_RSP];
  fault.can_step = 1;
}

void begin_single_step(ucontext_t& context) { context.uc_mcontext.gregs[REG_EFL] |= kTrapFlag; }
void end_single_step(ucontext_t& context) { context.uc_mcontext.gregs[REG_EFL] &= ~kTrapFlag; }

#elif defined(__aarch64__)

namespace {

// ARM gives a program no trap flag. So a step runs a copy of the instruction, and then a
// breakpoint. No load or store that can reach our pages depends on where it stands.
struct StepCode {
  std::uint32_t instruction;
  std::uint32_t breakpoint;
};
thread_local std::uint64_t stepped_address = 0;

StepCode* step_code() {
  thread_local void* page = mmap(nullptr, sizeof(StepCode), PROT_READ | PROT_WRITE | PROT_EXEC,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return page == MAP_FAILED ? nullptr : static_cast<StepCode*>(page);
}

// The exception's syndrome, which the kernel leaves among the records after the registers.
std::uint64_t syndrome_of(const ucontext_t& context) {
  const unsigned char* next = context.uc_mcontext.__reserved;
  for (;;) {
    const auto* record = reinterpret_cast<const _aarch64_ctx*>(next);
    if (record->magic == 0) return 0;
    if (record->magic == ESR_MAGIC) return reinterpret_cast<const esr_context*>(record)->esr;
    next += record->size;
  }
}

// An exclusive load or store, or one third of a memcpy instruction, fails away from its partners.
bool can_run_alone(std::uint32_t instruction) {
  return (instruction & 0x3f80'0000) != 0x0800'0000 && (instruction & 0x3b20'0c00) != 0x1900'0400;
}

}  // namespace

void describe_fault(ucontext_t& context, protocol::Fault& fault) {
  constexpr std::uint64_t kDataAbort = 0x24, kWriteNotRead = 1 << 6, kCacheMaintenance = 1 << 8;
  auto& pc = context.uc_mcontext.pc;
  if (pc == reinterpret_cast<std::uint64_t>(step_code())) pc = stepped_address;  // a second page

  const std::uint64_t syndrome = syndrome_of(context);
  const bool is_access = (syndrome >> 26 & 0x3f) == kDataAbort;
  fault.writes = is_access && (syndrome & (kWriteNotRead | kCacheMaintenance)) == kWriteNotRead;
  fault.stack_pointer = context.uc_mcontext.sp;
  fault.can_step = is_access && step_code() != nullptr &&
                   can_run_alone(*reinterpret_cast<const std::uint32_t*>(pc));
}

void begin_single_step(ucontext_t& context) {
  constexpr std::uint32_t kBreakpoint = 0xd420'0000;
  StepCode* code = step_code();
  stepped_address = context.uc_mcontext.pc;
  *code = {*reinterpret_cast<const std::uint32_t*>(stepped_address), kBreakpoint};
  __builtin___clear_cache(reinterpret_cast<char*>(code), reinterpret_cast<char*>(code + 1));
  context.uc_mcontext.pc = reinterpret_cast<std::uint64_t>(code);
}

void end_single_step(ucontext_t& context) {
  context.uc_mcontext.pc = stepped_address + sizeof(std::uint32_t);
}

#else
#error "the simulator's runtime needs this processor's way to describe a fault"
#endif

}  // namespace warplab::sim::runtime::client
