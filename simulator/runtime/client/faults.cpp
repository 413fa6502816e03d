// Takes the program's fatal signals to the server, which names the mistake. A fault on a page that
// the server had protected is not fatal: the program carries on.
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/host.h"
#include "simulator/runtime/client/processor.h"

namespace warplab::sim::runtime::client {
namespace {

// Pages that are open for one instruction. It may touch two operands, each across a page's end.
struct OpenPage {
  void* address;
  int protection;
};
thread_local OpenPage open_pages[4];
thread_local unsigned open_page_count = 0;

void finish_step(ucontext_t& context) {
  while (open_page_count > 0) {
    const OpenPage& page = open_pages[--open_page_count];
    mprotect(page.address, getpagesize(), page.protection);
  }
  end_single_step(context);
}

void die(int signal) {
  if (ftrylockfile(stdout) == 0) survives([] { std::fflush(stdout); });
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal, siginfo_t* details, void* raw_context) {
  auto& context = *static_cast<ucontext_t*>(raw_context);
  if (signal == SIGTRAP && open_page_count > 0) return finish_step(context);
  if (fault_recovery() != nullptr) siglongjmp(*fault_recovery(), 1);

  const int saved_errno = errno;
  protocol::Fault fault{to_word(signal), to_word(details->si_addr)};
  describe_fault(context, fault);
  if (open_page_count == std::size(open_pages)) fault.can_step = 0;
  Call call(protocol::kFault);
  call.with(fault).send();
  if (call.value() == protocol::kDie || !call.pages_changed()) return die(signal);
  if (call.value() == protocol::kStep) {
    open_pages[open_page_count++] = {call.value<void*>(1), call.value<int>(2)};
    begin_single_step(context);
  }
  errno = saved_errno;
}

bool install_handlers() {
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
  return true;
}

bool install_spare_stack() {
  thread_local char spare[64 << 10];
  const stack_t stack{.ss_sp = spare, .ss_size = sizeof spare};
  return sigaltstack(&stack, nullptr) == 0;
}

}  // namespace

sigjmp_buf*& fault_recovery() {
  thread_local sigjmp_buf* recovery = nullptr;
  return recovery;
}

void catch_faults() {
  [[maybe_unused]] static const bool handlers = install_handlers();
  [[maybe_unused]] thread_local const bool spare_stack = install_spare_stack();
}

}  // namespace warplab::sim::runtime::client
