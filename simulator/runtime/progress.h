// Tells the user how far a long launch has got, and how long it has to go.
#pragma once

#include <chrono>
#include <cmath>
#include <ostream>
#include <string>
#include <utility>

#include "simulator/exec/state/options.h"
#include "simulator/report/text.h"

namespace warplab::sim::runtime {

class ProgressPrinter {
 public:
  ProgressPrinter(std::ostream& out, std::string profile_command)
      : out_(out), profile_command_(std::move(profile_command)) {}

  // `now` is in seconds from the program's start.
  void tell(const LaunchProgress& at, double now) {
    if (at.number != launch_ || at.finished_blocks < first_blocks_) {
      launch_ = at.number;
      first_blocks_ = at.finished_blocks;
      first_seen_ = now;
    }
    const double elapsed = now - first_seen_, done = at.finished_blocks - first_blocks_;
    const bool is_timed = done > 0 && elapsed >= kSecondsToJudge;
    const double left = is_timed ? elapsed / done * (at.blocks - at.finished_blocks) : 0;
    if (!is_due(now, left)) return;
    out_ << "Simulating launch " << at.number << ", " << at.kernel << ": " << at.finished_blocks
         << " of " << at.blocks << " blocks done"
         << (is_timed ? text(", about ", duration(left), " left\n") : "\n");
    note_told(now, left);
  }

  // For launches that are each too short to report. Nobody knows how many more will come.
  void tell_launches(int finished, double now) {
    if (finished == std::exchange(finished_launches_, finished) || !is_due(now, 0)) return;
    out_ << "Simulated " << finished << (finished == 1 ? " launch" : " launches") << " so far\n";
    note_told(now, 0);
  }

 private:
  static constexpr double kSecondsToJudge = 0.5, kQuiet = 3, kLongQuiet = 10;
  static constexpr double kLongSeconds = 90, kLongSoFar = 30;

  bool is_due(double now, double left) const {
    if (has_offered_) return now - last_told_ >= kLongQuiet;
    return now - last_told_ >= kQuiet || left >= kLongSeconds;
  }

  void note_told(double now, double left) {
    last_told_ = now;
    if (has_offered_ || (left < kLongSeconds && now < kLongSoFar)) return;
    has_offered_ = true;
    out_ << (left >= kLongSeconds ? "This will take minutes" : "This is taking a while")
         << ", since every thread is run and checked. A smaller input finds most mistakes.\n"
         << "For the speed at this size, `" << profile_command_ << "` runs only a sample.\n";
  }

  static std::string duration(double seconds) {
    if (seconds < kLongSeconds) return text(std::ceil(seconds), " s");
    const double minutes = seconds / 60;
    return minutes < 120 ? text(std::round(minutes), " minutes")
                         : text(std::round(minutes / 60), " hours");
  }

  std::ostream& out_;
  std::string profile_command_;
  int launch_ = 0, finished_launches_ = 0;
  std::uint64_t first_blocks_ = 0;
  double first_seen_ = 0, last_told_ = 0;
  bool has_offered_ = false;
};

}  // namespace warplab::sim::runtime
