// One run of a test's body against one target: its arrays, its randomness and its calls. An
// ordinary case is one trial; a timed case is many.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/judge/cases/buffer.h"
#include "common/judge/targets/target.h"

namespace warplab::judge {

class Trial {
 public:
  // A Failure goes into `result`. Returns the time that the body's calls took.
  static Sample run(Target& target, Random random, const std::function<void()>& body,
                    CaseResult& result, const CallSettings& settings = {});

  // The one whose body is running.
  static Trial& current();

  Target& target() { return target_; }
  Random& random() { return random_; }
  CaseResult& result() { return result_; }
  CallSettings& settings() { return settings_; }

  std::shared_ptr<Buffer> add_buffer(ArraySpec spec);
  std::vector<std::shared_ptr<Buffer>> live_buffers();
  runner::Slot call(const Call& call);

 private:
  Trial(Target& target, Random random, CaseResult& result, CallSettings settings)
      : target_(target), random_(random), result_(result), settings_(std::move(settings)) {}

  void finish();
  void measure_outputs(const Call& call);

  Target& target_;
  Random random_;
  CaseResult& result_;
  CallSettings settings_;
  std::vector<std::weak_ptr<Buffer>> buffers_;
  Index largest_array_ = 0;
  int calls_ = 0;
  Sample time_;
};

}  // namespace warplab::judge
