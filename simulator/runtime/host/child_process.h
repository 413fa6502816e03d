// A program that we start, watch and end. It never outlives its owner.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "simulator/runtime/host/descriptor.h"

namespace warplab::sim::runtime {

struct InheritedDescriptor {
  int ours = -1;    // stays open, and ours to close
  int theirs = -1;  // its number in the child; bubblewrap passes it on
};

struct ChildOptions {
  std::vector<std::string> command;  // the first word is looked up in PATH
  std::vector<InheritedDescriptor> descriptors;

  // Standard output and error go to `output()`, and standard input is empty. Otherwise the child
  // shares all three with us.
  bool capture_output = false;
};

struct ExitStatus {
  int code = 0;  // 128 + n after signal n, as a shell or bubblewrap gives it

  // The signal that the code stands for, or 0.
  int signal() const { return code > 128 && code <= 128 + 64 ? code - 128 : 0; }
};

class ChildProcess {
 public:
  // Throws std::system_error when the command cannot be started.
  explicit ChildProcess(const ChildOptions& options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();  // kills and waits

  // Becomes readable, or hangs up, once the child has ended: poll it for POLLIN and treat any
  // event as the end.
  int exit_descriptor() const { return exit_descriptor_.get(); }

  // The pipe's reading end, which never blocks; -1 without `capture_output`.
  int output() const { return output_.get(); }

  pid_t id() const { return id_; }

  void kill();
  ExitStatus wait();  // may be called again

 private:
  pid_t id_ = -1;
  Descriptor exit_descriptor_;
  Descriptor output_;
  std::thread watcher_;
  std::optional<ExitStatus> status_;
};

}  // namespace warplab::sim::runtime
