// Gathers a session's activity, in bounded space, and decides what each failed call amounts to.
#pragma once

#include <map>

#include "simulator/report/report.h"
#include "simulator/runtime/activity/records.h"

namespace warplab::sim::runtime {

class Journal {
 public:
  void add(Finding finding);
  void add(Span span);
  void add(const CallRecord& call);
  void add(LaunchRecord launch);

  // The finding for a call that returned `error`: an error, unless the program collects it.
  // `error_words` names an error that is not the runtime's own.
  void add_failure(Finding finding, int error, bool collected, std::string_view error_words = {});

  // The program has looked at the last failure that returned `error`.
  void collect(int error);

  // The program has asked for its last error, which covers every call so far.
  void check_calls();

  // The host has been handed results that a sample left unfinished. Whatever it does wrong from now
  // on may be because of them.
  void distrust() { is_trusted_ = false; }

  std::map<std::string, std::vector<CompiledLine>>& code() { return activity_.code; }
  bool is_timeline_full() const;
  bool has_errors() const { return report_.has_errors(); }
  CopyCounters& copies() { return activity_.copies; }
  void note_modelled_time() { activity_.modelled_time = true; }
  void note_dependence_on_schedule() { activity_.depends_on_schedule = true; }

  Activity take(Failures failures);

 private:
  using FailureKey = std::pair<SourceLocation, std::string>;  // as the report folds them

  Report report_;
  Activity activity_;
  bool is_trusted_ = true;
  std::optional<double> first_start_;
  std::size_t calls_checked_ = 0;
  std::map<FailureKey, bool> collected_;
  std::map<int, FailureKey> last_failures_;
  std::map<std::pair<std::string, SourceLocation>, std::size_t> last_launches_;
};

}  // namespace warplab::sim::runtime
