// What a test may set or ask about the case that is running.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "common/judge/data/layout.h"
#include "common/judge/data/random.h"
#include "simulator/exec/state/launch_config.h"

namespace warplab::judge {

using sim::BlockOrder;

// Depends on the seed, the exercise and the case's name, and on nothing else.
Random& case_random();

// Sets a measure for lab.toml to use. `size` is otherwise the length of the largest array.
void record(const std::string& measure, double value);

// A measure so far, or 0.
double measured(const std::string& measure);

// For a prediction: one of the numbers that lab.toml lets the question be asked with.
int asked(const std::string& name);

// The order in which the simulator starts the blocks of later launches.
void run_blocks(BlockOrder order);

// How many GPUs the simulator has in later calls. The test's arrays are on the first.
void use_devices(int count);

// The size of the OpenMP team in later calls, unless the code asks for another.
void run_threads(int threads);

// Runs `check` with the usual team and then with one thread. Records `speedup`, the ratio of their
// spans, and leaves the team's other measures. Only the OpenMP checker counts spans.
void measure_speedup(const std::function<void()>& check);

// The same at the first of these sizes for which the code starts a team, or else at the last. An
// answer may rightly leave small inputs to one thread.
void measure_speedup(std::initializer_list<int> sizes, const std::function<void(int size)>& check);

// The simulator's step budget grows with the arrays' lengths. Where a call has more to do than
// that, give the count of its inner iterations, such as M * N * K.
void allow_work(Index iterations);

}  // namespace warplab::judge
