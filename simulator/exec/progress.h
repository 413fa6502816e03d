// Tells a long loop from an endless one, by whether it draws nearer to its bound.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace warplab::sim {

class Launch;
struct Block;
struct Frame;

class ProgressWatch {
 public:
  explicit ProgressWatch(const Launch& launch) : launch_(launch) {}

  // Whether, since the last call, a thread has exited or a loop has come nearer to its end than
  // ever before, at a pace that gets it there within the launch's limit.
  bool advances(const Block& block);

  // If a loop does draw nearer to its end, but too slowly: the steps that it would take.
  std::optional<double> steps_needed() const { return steps_needed_; }

  void forget() {
    if (!nearest_.empty()) nearest_.clear();
    live_threads_.reset();
    steps_needed_.reset();
  }

 private:
  struct Sample {
    std::uint64_t distance = 0;
    std::uint64_t steps = 0;
  };

  struct Loop {
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    std::uint32_t pc = 0;  // of its LoopEnd

    auto operator<=>(const Loop&) const = default;
  };

  bool any_loop_advances(const Frame& frame, Loop from);
  bool advances(Loop loop, std::uint64_t distance);

  const Launch& launch_;
  std::map<Loop, Sample> nearest_;
  std::optional<std::pair<std::uint64_t, std::uint32_t>> live_threads_;  // and of which block
  std::optional<double> steps_needed_;
};

}  // namespace warplab::sim
