#include "common/judge/trial.h"

#include <algorithm>
#include <utility>

#include "common/judge/controls.h"

namespace warplab::judge {
namespace {

Trial* running = nullptr;

}  // namespace

Sample Trial::run(Target& target, Random random, const std::function<void()>& body,
                  CaseResult& result) {
  Trial trial(target, random, result);
  running = &trial;
  try {
    body();
  } catch (const Failure& failure) {
    if (!result.failure || failure.outcome != Outcome::Failed) result.failure = failure;
  } catch (...) {
    trial.finish();  // after our own fault, or doctest's REQUIRE
    throw;
  }
  trial.finish();
  return trial.time_;
}

void Trial::finish() {
  running = nullptr;
  target_.end_trial(result_);
  result_.measures.try_emplace("size", largest_array_);
}

Trial& Trial::current() {
  if (running == nullptr) throw std::logic_error("arrays and calls belong inside a case");
  return *running;
}

std::shared_ptr<Buffer> Trial::add_buffer(ArraySpec spec) {
  largest_array_ = std::max(largest_array_, spec.shape.size());
  auto buffer = std::make_shared<Buffer>(std::move(spec), target_, Random(random_.bits()));
  buffers_.push_back(buffer);
  return buffer;
}

std::vector<std::shared_ptr<Buffer>> Trial::live_buffers() {
  std::erase_if(buffers_, [](const auto& buffer) { return buffer.expired(); });
  return {buffers_.begin(), buffers_.end()};
}

runner::Slot Trial::call(const Call& call) {
  const std::vector<std::shared_ptr<Buffer>> buffers = live_buffers();
  Index elements = 0;
  for (const auto& buffer : buffers) elements += buffer->layout().shape.size();
  CallSettings settings = settings_;
  settings_.planned_failure.reset();
  settings.work = std::max(settings.work, elements);

  for (const PackedArgument& argument : call.arguments) {
    if (argument.writable != nullptr) argument.writable->prepare_for_writing();
  }
  const Returned returned = target_.call(call, settings, result_);
  time_.reported += returned.time.reported;
  time_.observed += returned.time.observed;
  time_.queueing += returned.time.queueing;
  measure_outputs(call);
  for (const auto& buffer : buffers) buffer->collect();
  return returned.value;
}

void Trial::measure_outputs(const Call& call) {
  for (const PackedArgument& argument : call.arguments) {
    const Buffer* buffer = argument.writable;
    if (buffer == nullptr || buffer->log() == nullptr) continue;
    if (buffer->role() != Role::Output && buffer->role() != Role::InOut) continue;
    result_.measures["outputs"] += buffer->layout().shape.size();
    result_.measures["outputs_by_kernels"] += buffer->log()->elements_written();
    result_.measures["writing_threads"] += buffer->log()->writing_threads();
  }
}

std::shared_ptr<Buffer> add_buffer(ArraySpec spec) {
  return Trial::current().add_buffer(std::move(spec));
}

runner::Slot make_call(const Call& call) { return Trial::current().call(call); }

Random& case_random() { return Trial::current().random(); }

void record(const std::string& measure, double value) {
  Trial::current().result().measures[measure] = value;
}

double measured(const std::string& measure) {
  const auto& measures = Trial::current().result().measures;
  const auto found = measures.find(measure);
  return found != measures.end() ? found->second : 0;
}

void run_blocks(BlockOrder order) { Trial::current().settings().block_order = order; }

void run_threads(int threads) { Trial::current().settings().threads = threads; }

void measure_speedup(const std::function<void()>& check) {
  Trial& trial = Trial::current();
  const auto measures_before = trial.result().measures;
  const Random random_before = trial.random();
  const int team = std::exchange(trial.settings().threads, 1);
  check();
  const double span_alone = measured("span");

  trial.result().measures = measures_before;
  trial.random() = random_before;  // for the same inputs again
  trial.settings().threads = team;
  check();
  if (measured("span") > 0) record("speedup", span_alone / measured("span"));
}

void allow_work(Index iterations) { Trial::current().settings().work = iterations; }

}  // namespace warplab::judge
