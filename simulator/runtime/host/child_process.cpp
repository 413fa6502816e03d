#include "simulator/runtime/host/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace warplab::sim::runtime {
namespace {

struct Pipe {
  Descriptor reader, writer;
};

Pipe open_pipe() {
  int ends[2];
  checked(pipe2(ends, O_CLOEXEC), "pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Runs between fork and exec, so it allocates nothing. Sends errno to `failure` if exec fails.
[[noreturn]] void become(char* const* words, std::vector<InheritedDescriptor>& descriptors,
                         int failure) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
#ifdef SYS_close_range
  constexpr unsigned kCloseOnExec = 4;
  syscall(SYS_close_range, 3, ~0U, kCloseOnExec);
#endif

  // Each moves out of the way first, since one's new number may be another's old one.
  int unused = 3;
  for (const InheritedDescriptor& each : descriptors) unused = std::max(unused, each.theirs + 1);
  failure = fcntl(failure, F_DUPFD_CLOEXEC, unused);
  for (InheritedDescriptor& each : descriptors)
    each.ours = fcntl(each.ours, F_DUPFD_CLOEXEC, unused);
  for (const InheritedDescriptor& each : descriptors) dup2(each.ours, each.theirs);

  execvp(words[0], words);
  const int error = errno;
  _exit(write(failure, &error, sizeof error) < 0 ? 126 : 127);
}

}  // namespace

ChildProcess::ChildProcess(const ChildOptions& options) {
  std::vector<char*> words;
  words.reserve(options.command.size() + 1);
  for (const std::string& word : options.command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  std::vector<InheritedDescriptor> descriptors;
  Pipe captured;
  Descriptor nothing;
  if (options.capture_output) {
    captured = open_pipe();
    output_ = std::move(captured.reader);
    fcntl(output_.get(), F_SETFL, O_NONBLOCK);
    nothing = Descriptor(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null"));
    descriptors = {{nothing.get(), 0}, {captured.writer.get(), 1}, {captured.writer.get(), 2}};
  }
  descriptors.insert(descriptors.end(), options.descriptors.begin(), options.descriptors.end());

  Pipe ended = open_pipe();
  Pipe failure = open_pipe();
  id_ = checked(fork(), "fork");
  if (id_ == 0) become(words.data(), descriptors, failure.writer.get());
  failure.writer = {};
  if (int error = 0; read(failure.reader.get(), &error, sizeof error) > 0) {
    waitpid(id_, nullptr, 0);
    throw std::system_error(error, std::generic_category(), "cannot start " + options.command[0]);
  }

  // A thread stands in for a pidfd, which the kernels of many clusters lack.
  exit_descriptor_ = std::move(ended.reader);
  watcher_ = std::thread([id = id_, closed_at_exit = std::move(ended.writer)] {
    siginfo_t ignored;
    while (waitid(P_PID, id, &ignored, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
  });
}

ChildProcess::~ChildProcess() {
  kill();
  wait();
}

void ChildProcess::kill() {
  if (!status_) ::kill(id_, SIGKILL);
}

ExitStatus ChildProcess::wait() {
  if (!status_) {
    watcher_.join();
    int status = 0;
    waitpid(id_, &status, 0);
    status_ = {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status)};
  }
  return *status_;
}

}  // namespace warplab::sim::runtime
