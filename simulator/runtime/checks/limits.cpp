// What the simulator declines to run. These findings are no fault of the program's.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {

Finding unsupported(State& state, std::string_view what) {
  return {.kind = Kind::Unsupported,
          .where = state.here(),
          .message = text("the simulator does not support ", what),
          .explanation = "The run stops here rather than go on wrongly. The program may be right.",
          .advice = "Run it on a real GPU. docs/runtime.md lists what the simulator runs."};
}

Finding too_much_memory(State& state, std::uint64_t wanted) {
  constexpr std::uint64_t kMebibyte = 1 << 20;
  return {
      .kind = Kind::TooLarge,
      .where = state.here(),
      .message = "the program needs more memory than the simulator's limit",
      .explanation = text("Its arrays would take ", capped_sum(wanted, kMebibyte - 1) / kMebibyte,
                          " MiB, and the limit is ", state.options.max_memory_bytes / kMebibyte,
                          " MiB. Checking them takes several times as much."),
      .advice =
          "Use a smaller problem, free arrays that are no longer needed, or raise the limit with "
          "--max-memory."};
}

Finding too_many_calls(State& state) {
  return {
      .kind = Kind::TooLarge,
      .where = state.here(),
      .message = text("the program makes more than ", state.options.max_calls, " runtime calls"),
      .explanation = "Each launch and each copy costs microseconds, however little it does.",
      .advice = "Give each launch and each copy more to do."};
}

Finding endless_nesting(State& state, std::size_t depth) {
  return {.kind = Kind::EndlessLoop,
          .where = state.here(),
          .message = "kernels launch each other without end",
          .explanation = text("The launches are nested ", depth, " deep, and still go on."),
          .advice = "Give the recursion a base case, and check that each child gets less to do."};
}

Finding too_many_children(State& state, std::uint64_t most) {
  return {.kind = Kind::TooLarge,
          .where = state.here(),
          .message = text("one launch leads to more than ", most, " launches from kernels"),
          .explanation = "Every thread that reaches a launch makes one of its own.",
          .advice = "Let one thread launch for its block, and do small pieces of work in place."};
}

Finding out_of_memory(State& state) {
  return {.kind = Kind::TooLarge,
          .where = state.here(),
          .message = "the simulator ran out of memory",
          .explanation = "Checking a program takes several times the memory of its arrays.",
          .advice = "Use a smaller problem, or a machine with more memory."};
}

}  // namespace warplab::sim::runtime::checks
