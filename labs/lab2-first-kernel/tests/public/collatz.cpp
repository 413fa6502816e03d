#include <cstdint>
#include <sstream>

#include "checks.h"
#include "refusals.h"

int steps_to_one(std::uint64_t number) {
  int steps = 0;
  for (; number != 1; ++steps) number = number % 2 == 0 ? number / 2 : 3 * number + 1;
  return steps;
}

// The last line of the form "N takes S steps". Spacing and other prints do not matter.
std::string answer_in(const std::string& output) {
  std::string answer = "no such line";
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::int64_t number = 0;
    std::int64_t steps = 0;
    std::string verb;
    if (words >> number >> verb >> steps && verb == "takes") {
      answer = std::to_string(number) + " takes " + std::to_string(steps) + " steps";
    }
  }
  return answer;
}

void check_collatz(int first, int last) {
  int best = first;
  double all_steps = 0;
  for (int number = first; number <= last; ++number) {
    all_steps += steps_to_one(number);
    if (steps_to_one(number) > steps_to_one(best)) best = number;
  }
  record("size", last - first + 1);
  record("steps", all_steps);
  allow_work(static_cast<Index>(all_steps));

  const ProgramRun run = run_program({std::to_string(first), std::to_string(last)});

  expect(run.exit_code == 0, "the program ended with status " + std::to_string(run.exit_code));
  const std::string right =
      std::to_string(best) + " takes " + std::to_string(steps_to_one(best)) + " steps";
  if (answer_in(run.output) != right) {
    fail("the program did not print the right answer", {{"answer", right, answer_in(run.output)}});
  }
}

FIRST_CASE("collatz", "tiny", "collatz 1 10") { check_collatz(1, 10); }
CASE("collatz", "tie", "collatz 12 19, where 18 and 19 tie") { check_collatz(12, 19); }
CASE("collatz", "high", "collatz 159480 159490, where one number climbs to 17 billion") {
  check_collatz(159'480, 159'490);
}
CASE("collatz", "large", "collatz 1 5000") { check_collatz(1, 5000); }

CASE("collatz", "refusals", "collatz 1 100, with each CUDA call in turn made to fail") {
  record("size", 100);
  refuse_each_call(
      [] {
        return run_program({"1", "100"});
      },
      [](const CallRecord& refused, const ProgramRun& run) {
        if (run.exit_code != 0) return;
        trace()->fail_at(refused, "the tests made this call fail, and the program did not notice",
                         "a status other than 0", "status 0");
      });
}
