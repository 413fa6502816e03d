#include "simulator/checkers/stops.h"

#include <iomanip>

#include "simulator/exec/launch.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

struct LoopingThread {
  const Instruction* loop = nullptr;  // its LoopEnd
  ThreadPosition thread;
};

const Instruction* innermost_loop(const Executable& executable, const Strand& strand) {
  std::uint32_t pc = strand.pc;
  for (const Frame* frame = strand.frame; frame != nullptr; frame = frame->caller) {
    for (std::uint32_t end = pc; end < executable.code.size(); ++end) {
      const Instruction& loop = executable.code[end];
      if (loop.action == Action::LoopEnd && loop.target <= pc) return &loop;
    }
    pc = frame->call_pc;
  }
  return nullptr;
}

// Threads that can run come before those held at a barrier, and polling ones before all.
LoopingThread find_looping_thread(Launch& launch, const Block& block) {
  LoopingThread best;
  int best_rank = -1;
  for (const Warp& warp : block.warps) {
    for (const Strand& strand : warp.strands) {
      const Instruction* loop = innermost_loop(launch.executable, strand);
      if (loop == nullptr) continue;
      const bool runs = strand.wait != Wait::AtBarrier && strand.wait != Wait::AtExchange;
      const int rank = (runs ? 2 : 0) + (loop->waits ? 1 : 0);
      if (rank <= best_rank) continue;
      best_rank = rank;
      best = {loop, launch.thread_at(warp, first_lane(strand.lanes))};
    }
  }
  return best;
}

SourceLocation kernel_line(Launch& launch) {
  return launch.kernel.where.line != 0 ? launch.kernel.where : launch.config.site();
}

template <class Describe>
[[noreturn]] void stop_at(const Step& step, Kind kind, LaunchEnd end, Describe describe) {
  step.launch.findings.add({kind, step.pc()}, [&](Finding& finding) {
    finding.where = step.where();
    finding.thread = step.thread(first_lane(step.lanes));
    finding.label = text("reached by ", *finding.thread);
    describe(finding);
  });
  throw KernelStopped{end};
}

}  // namespace

void stop_too_large(Launch& launch, double projected_steps) {
  launch.findings.add({Kind::TooLarge}, [&](Finding& finding) {
    finding.where = kernel_line(launch);
    finding.message = text("the launch of `", launch.kernel.name, "` is too large to simulate");
    finding.explanation =
        text("Its ", counted(launch.config.grid.volume(), "block"), " would take ", std::fixed,
             std::setprecision(0), projected_steps / 1e6, " million warp instructions or more. ",
             "The limit is ", launch.options.max_steps, '.');
    finding.advice = "Use a smaller input, or raise the limit: `grader sim` takes --max-steps.";
  });
  throw KernelStopped{LaunchEnd::TooLarge};
}

void report_out_of_memory(Launch& launch) {
  launch.findings.add({Kind::TooLarge, 1}, [&](Finding& finding) {
    finding.where = kernel_line(launch);
    finding.message = text("the simulator ran out of memory in `", launch.kernel.name, '`');
    finding.explanation = "Checking a kernel takes several times the memory that it uses.";
    finding.advice = "Use a smaller input.";
  });
}

bool is_in_waiting_loop(Launch& launch, Block& block) {
  const Instruction* loop = find_looping_thread(launch, block).loop;
  return loop != nullptr && loop->waits;
}

void stop_hung(Launch& launch, Block& block, std::uint64_t unstarted_blocks) {
  const LoopingThread looping = find_looping_thread(launch, block);
  const bool waits = looping.loop != nullptr && looping.loop->waits;
  launch.findings.add({waits ? Kind::Deadlock : Kind::EndlessLoop}, [&](Finding& finding) {
    finding.where =
        looping.loop != nullptr ? launch.location_of(*looping.loop) : kernel_line(launch);
    if (looping.loop != nullptr) {
      finding.thread = looping.thread;
      finding.label = text(looping.thread, " is still in this loop");
    }
    if (!waits) {
      finding.message = "this loop does not end";
      finding.explanation = text(
          "In the last ", launch.options.max_block_steps,
          " warp instructions no thread has finished, and no loop has come nearer to its bound.");
      finding.advice =
          "Check that the loop's variable changes on every turn, and can reach its bound: an "
          "unsigned value is never below 0. If the loop is only long, `grader sim` takes a higher "
          "--max-block-steps.";
      return;
    }
    finding.message = "threads wait here for something that never happens";
    if (unstarted_blocks == 0) {
      finding.explanation = "Every thread that could end the wait has exited, or is waiting too.";
      finding.advice = "Check that some thread always sets the flag or releases the lock.";
      return;
    }
    finding.explanation = text("The GPU is full of waiting blocks, so the other ",
                               counted(unstarted_blocks, "block"), " can never start.");
    finding.advice =
        "Blocks cannot wait for blocks that have not started. Split the work into two kernels.";
  });
  throw KernelStopped{LaunchEnd::Hung};
}

void stop_at_trap(const Step& step) {
  stop_at(step, Kind::Trap, LaunchEnd::Trapped, [](Finding& finding) {
    finding.message = "the kernel trapped";
    finding.explanation =
        "A trap ends the kernel. It comes from __trap(), from a library's own check, or from code "
        "that the compiler took to be unreachable, such as the end of a function with no `return`.";
  });
}

void stop_at_wild_call(const Step& step) {
  stop_at(step, Kind::HostPointerOnDevice, LaunchEnd::IllegalAddress, [](Finding& finding) {
    finding.message = "call through a pointer that is not to a device function";
    finding.explanation =
        "The address of a function taken on the host means nothing to a kernel. Nor do the virtual "
        "functions of an object that was built on the host.";
    finding.advice = "Take the address, or build the object, in device code.";
  });
}

void stop_at_stack_overflow(const Step& step) {
  stop_at(step, Kind::StackOverflow, LaunchEnd::Trapped, [&](Finding& finding) {
    finding.message = "this call overflows the thread's stack";
    finding.explanation =
        text("The thread is ", counted(step.frame.depth, "call"), " deep, and its stack has ",
             counted(step.launch.options.stack_bytes, "byte"),
             ". On a GPU it would overwrite other memory, or fault.");
    finding.advice =
        "Check that the recursion has a base case. If it is only deep, rewrite it as a loop, or "
        "ask for more with cudaDeviceSetLimit(cudaLimitStackSize, bytes).";
  });
}

void stop_unsupported(const Step& step, std::string_view what) {
  stop_at(step, Kind::Unsupported, LaunchEnd::Unsupported, [&](Finding& finding) {
    finding.message = text("the simulator does not support ", what);
    finding.explanation = "This is a limit of the simulator, not a mistake in the program.";
    finding.advice = "Run the program on a GPU, or write this part another way.";
  });
}

}  // namespace warplab::sim
