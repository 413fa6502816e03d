#include "common/judge/cases/trial.h"

#include <algorithm>
#include <utility>

#include "common/judge/cases/controls.h"
#include "common/judge/cases/judge.h"

namespace warplab::judge {
namespace {

Trial* running = nullptr;

}  // namespace

Sample Trial::run(Target& target, Random random, const std::function<void()>& body,
                  CaseResult& result, const CallSettings& settings) {
  Trial trial(target, random, result, settings);
  running = &trial;
  target.start_trial(result);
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
  result_.measures.try_emplace("calls", calls_);
}

Trial& Trial::current() {
  if (running == nullptr) throw std::logic_error("arrays and calls belong inside a case");
  return *running;
}

std::shared_ptr<Buffer> Trial::add_buffer(ArraySpec spec) {
  largest_array_ = std::max(largest_array_, spec.shape.size());
  Random random(random_.bits());
  random.keeps_to_digits = result_.by_hand;
  auto buffer = std::make_shared<Buffer>(std::move(spec), target_, random);
  buffers_.push_back(buffer);
  return buffer;
}

std::vector<std::shared_ptr<Buffer>> Trial::live_buffers() {
  std::erase_if(buffers_, [](const auto& buffer) { return buffer.expired(); });
  return {buffers_.begin(), buffers_.end()};
}

runner::Slot Trial::call(const Call& call) {
  const std::vector<std::shared_ptr<Buffer>> buffers = live_buffers();
  CallSettings settings = settings_;
  Index elements = 0;
  bool has_empty_array = false;
  for (const auto& buffer : buffers) {
    elements += buffer->layout().shape.size();
    if (buffer->role() == Role::Scratch) continue;
    has_empty_array |= buffer->layout().shape.size() == 0;
    settings.results.insert(buffer->base());
  }
  result_.degenerate = has_empty_array && (calls_ == 0 || result_.degenerate);
  ++calls_;
  settings_.planned_failure.reset();
  settings.work = std::max(settings.work, elements);

  for (const PackedArgument& argument : call.arguments) {
    if (argument.writable != nullptr) argument.writable->prepare_for_writing();
  }
  const Returned returned = target_.call(call, settings, result_);
  time_.reported += returned.time.reported;
  time_.observed += returned.time.observed;
  time_.queueing += returned.time.queueing;
  if (Judge::current().job().estimates) return returned.value;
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

void use_devices(int count) { Trial::current().settings().devices = count; }

void run_threads(int threads) { Trial::current().settings().threads = threads; }

int asked(const std::string& name) {
  const auto& numbers = Judge::current().job().numbers;
  if (!numbers.contains(name)) throw std::logic_error("the question has no number called " + name);
  return numbers.at(name);
}

// The team goes first, so that an answer which remembers its last result gains nothing.
void measure_speedup(const std::function<void()>& check) {
  Trial& trial = Trial::current();
  const Random random_before = trial.random();
  const double span_before = measured("span");
  check();
  const double span = measured("span") - span_before;
  if (measured("steps") == 0 || trial.settings().schedule != sim::Schedule::InOrder) return;
  if (measured("regions") == 0) return record("speedup", 1);

  const auto measures = trial.result().measures;
  trial.random() = random_before;  // for the same inputs again
  const int team = std::exchange(trial.settings().threads, 1);
  check();
  const double span_alone = measured("span") - span_before - span;
  trial.settings().threads = team;
  trial.result().measures = measures;
  record("speedup", span_alone / span);
}

void measure_speedup(std::initializer_list<int> sizes, const std::function<void(int)>& check) {
  CaseResult& result = Trial::current().result();
  const auto measures_before = result.measures;
  for (const int size : sizes) {
    result.measures = measures_before;
    measure_speedup([&] { check(size); });
    // Only the checker counts steps, and can tell that no team was started.
    if (measured("regions") > 0 || measured("steps") == 0) return;
  }
}

void allow_work(Index iterations) { Trial::current().settings().work = iterations; }

}  // namespace warplab::judge
