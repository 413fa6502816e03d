// Watches every launch on behalf of the test: who writes its arrays, and what kernels pass to or
// from the host through memory that both can reach. A result that a kernel leaves in scratch memory
// is still that kernel's when it is copied into place, and no longer once it is overwritten.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "common/judge/data/write_log.h"
#include "simulator/exec/events/observer.h"

namespace warplab::judge {

struct MappedTraffic {
  std::uint64_t bytes_written = 0;
  std::uint64_t bytes_read = 0;
};

class WriteObserver : public sim::Observer {
 public:
  void watch(const sim::Allocation& array, WriteLog& log) { logs_[&array] = &log; }
  void forget(const sim::Allocation& array) { logs_.erase(&array); }
  void forget_scratch() { scratch_.clear(); }

  // To managed and pinned memory, since the last time.
  MappedTraffic take_mapped_traffic();

  void on_access(const sim::StepView& step, const sim::WarpAccess& access) override;
  void on_launch_end(const sim::Launch& launch, const sim::LaunchResult& result) override;
  void on_overwrite(const sim::Overwrite& row) override;

 private:
  // Both give null for an array that is not followed.
  WriteLog* log_of(const sim::Allocation* array);
  WriteLog* log_for_writing(const sim::Allocation& array, std::size_t write_bytes);
  const sim::SourceLocation* line_of(const sim::Instruction& instruction,
                                     const sim::Launch& launch);

  std::map<const sim::Allocation*, WriteLog*> logs_;
  std::map<const sim::Allocation*, WriteLog> scratch_;  // the submission's own arrays
  MappedTraffic mapped_;
  std::set<sim::SourceLocation> lines_;  // the logs point into it
  std::unordered_map<const sim::Instruction*, const sim::SourceLocation*> lines_of_launch_;
};

}  // namespace warplab::judge
