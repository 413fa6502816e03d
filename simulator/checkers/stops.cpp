// Reports a kernel that is stopped: it has trapped, will never finish, or is too large.
#include <iomanip>

#include "simulator/checkers/registry.h"
#include "simulator/exec/state/loops.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

class StopChecker : public Observer {
 public:
  explicit StopChecker(const CheckContext& context)
      : launch_(context.launch), findings_(context.findings) {}

  Accesses accesses() const override { return Accesses::None; }

  void on_fault(const StepView& step, const Fault& fault) override {
    std::visit([&](const auto& what) { report(step, what); }, fault);
  }

  void on_abort(const Abort& why) override {
    std::visit([&](const auto& what) { report(what); }, why);
  }

 private:
  SourceLocation kernel_line() const {
    return launch_.kernel.where.line != 0 ? launch_.kernel.where : launch_.config.site();
  }

  template <class Describe>
  void add(const StepView& step, Kind kind, Describe describe) {
    findings_.add({kind, step.pc()}, [&](Finding& finding) {
      finding.where = step.where();
      finding.thread = step.thread(first_lane(step.lanes));
      finding.label = text("reached by ", *finding.thread);
      describe(finding);
    });
  }

  void report(const auto& /*other_abort*/) {}
  void report(const StepView&, const auto& /*other_fault*/) {}

  void report(const TooManySteps& abort) {
    findings_.add({Kind::TooLarge}, [&](Finding& finding) {
      finding.where = kernel_line();
      finding.message = text("the launch of `", launch_.kernel.name, "` is too large to simulate");
      finding.explanation =
          text("Its ", counted(launch_.config.grid.volume(), "block"), " would take ", std::fixed,
               std::setprecision(0), abort.projected / 1e6, " million warp instructions or more. ",
               "The limit is ", launch_.options.max_steps, '.');
      finding.advice = "Use a smaller input, or raise the limit: `grader sim` takes --max-steps.";
    });
  }

  void report(const OutOfMemory&) {
    findings_.add({Kind::TooLarge, 1}, [&](Finding& finding) {
      finding.where = kernel_line();
      finding.message = text("the simulator ran out of memory in `", launch_.kernel.name, '`');
      finding.explanation = "Checking a kernel takes several times the memory that it uses.";
      finding.advice = "Use a smaller input.";
    });
  }

  void report(const NoProgress& abort) {
    const LoopingThread looping = find_looping_thread(launch_, *abort.block);
    const bool waits = looping.waits();
    findings_.add({waits ? Kind::Deadlock : Kind::EndlessLoop}, [&](Finding& finding) {
      finding.where = looping.loop != nullptr ? launch_.location_of(*looping.loop) : kernel_line();
      if (looping.loop != nullptr) {
        finding.thread = looping.thread;
        finding.label = text(looping.thread, " is still in this loop");
      }
      if (!waits) {
        finding.message = "this loop does not end";
        finding.explanation = text(
            "In the last ", launch_.options.max_block_steps,
            " warp instructions no thread has finished, and no loop has come nearer to its bound.");
        finding.advice =
            "Check that the loop's variable changes on every turn, and can reach its bound: an "
            "unsigned value is never below 0. If the loop is only long, `grader sim` takes a "
            "higher --max-block-steps.";
        return;
      }
      finding.message = "threads wait here for something that never happens";
      if (abort.unstarted_blocks == 0) {
        finding.explanation = "Every thread that could end the wait has exited, or is waiting too.";
        finding.advice = "Check that some thread always sets the flag or releases the lock.";
        return;
      }
      finding.explanation = text("The GPU is full of waiting blocks, so the other ",
                                 counted(abort.unstarted_blocks, "block"), " can never start.");
      finding.advice =
          "Blocks cannot wait for blocks that have not started. Split the work into two kernels.";
    });
  }

  void report(const StepView& step, const Trap&) {
    add(step, Kind::Trap, [](Finding& finding) {
      finding.message = "the kernel trapped";
      finding.explanation =
          "A trap ends the kernel. It comes from __trap(), from a library's own check, or from "
          "code that the compiler took to be unreachable, such as the end of a function with no "
          "`return`.";
    });
  }

  void report(const StepView& step, const WildCall&) {
    add(step, Kind::HostPointerOnDevice, [](Finding& finding) {
      finding.message = "call through a pointer that is not to a device function";
      finding.explanation =
          "The address of a function taken on the host means nothing to a kernel. Nor do the "
          "virtual functions of an object that was built on the host.";
      finding.advice = "Take the address, or build the object, in device code.";
    });
  }

  void report(const StepView& step, const StackOverflow&) {
    add(step, Kind::StackOverflow, [&](Finding& finding) {
      finding.message = "this call overflows the thread's stack";
      finding.explanation =
          text("The thread is ", counted(step.frame.depth, "call"), " deep, and its stack has ",
               counted(launch_.options.stack_bytes, "byte"),
               ". On a GPU it would overwrite other memory, or fault.");
      finding.advice =
          "Check that the recursion has a base case. If it is only deep, rewrite it as a loop, or "
          "ask for more with cudaDeviceSetLimit(cudaLimitStackSize, bytes).";
    });
  }

  void report(const StepView& step, const Unsupported& fault) {
    add(step, Kind::Unsupported, [&](Finding& finding) {
      finding.message = text("the simulator does not support ", fault.what);
      finding.explanation = "This is a limit of the simulator, not a mistake in the program.";
      finding.advice = "Run the program on a GPU, or write this part another way.";
    });
  }

  void report(const StepView& step, const FailedAssertion& fault) {
    add(step, Kind::AssertionFailed, [&](Finding& finding) {
      finding.thread = step.thread(fault.lane);
      finding.message = text("the assertion `", fault.condition, "` failed");
      finding.label = text("false in ", *finding.thread);
      finding.explanation = "A failed assertion ends the kernel, and every later CUDA call fails.";
    });
  }

  const Launch& launch_;
  LaunchFindings& findings_;
};

}  // namespace

std::unique_ptr<Observer> make_stop_checker(const CheckContext& context) {
  return std::make_unique<StopChecker>(context);
}

}  // namespace warplab::sim
