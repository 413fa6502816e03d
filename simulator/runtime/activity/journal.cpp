#include "simulator/runtime/activity/journal.h"

#include <algorithm>
#include <utility>

#include "simulator/report/text.h"
#include "simulator/runtime/protocol/error_codes.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kMaxCalls = 100'000;
constexpr std::size_t kMaxSpans = 2000;
constexpr std::size_t kSeparateLaunches = 1000;

void fold_into(LaunchRecord& record, const LaunchRecord& launch) {
  ++record.count;
  record.counters += launch.counters;
  if (record.estimate && launch.estimate) record.estimate->seconds += launch.estimate->seconds;
  for (const LineCounters& line : launch.lines) {
    const auto at = std::ranges::lower_bound(record.lines, line.where, {}, &LineCounters::where);
    if (at != record.lines.end() && at->where == line.where) {
      at->counters += line.counters;
    } else {
      record.lines.insert(at, line);
    }
  }
}

}  // namespace

void Journal::add(Finding finding) {
  if (is_trusted_ || is_ours(finding.kind)) report_.add(std::move(finding));
}

void Journal::add(Span span) {
  if (span.kind != Span::Kind::HostWait) {
    first_start_ = std::min(first_start_.value_or(span.start), span.start);
    activity_.device_seconds = std::max(activity_.device_seconds, span.end - *first_start_);
  }
  if (!is_timeline_full()) activity_.timeline.push_back(std::move(span));
}

bool Journal::is_timeline_full() const { return activity_.timeline.size() == kMaxSpans; }

void Journal::add(const CallRecord& call) {
  if (activity_.calls.size() < kMaxCalls) activity_.calls.push_back(call);
}

void Journal::add(LaunchRecord launch) {
  std::vector<LaunchRecord>& launches = activity_.launches;
  if (launches.size() >= kSeparateLaunches) {
    const auto [last, is_new] =
        last_launches_.try_emplace({launch.kernel, launch.where}, launches.size());
    if (!is_new) return fold_into(launches[last->second], launch);
  }
  launches.push_back(std::move(launch));
}

void Journal::add_failure(Finding finding, int error, bool collected,
                          std::string_view error_words) {
  // Work that never ran is the cause of whatever goes wrong with its results.
  finding.explains_errors |=
      finding.kind == Kind::InvalidLaunch || finding.kind == Kind::InvalidCopy;
  finding.explanation +=
      text(" The call failed with ", error_words.empty() ? error_name(error) : error_words, '.');
  const FailureKey& key = last_failures_[error] = {finding.where, finding.message};
  collected_[key] |= collected;
  add(std::move(finding));
}

void Journal::collect(int error) {
  const auto last = last_failures_.find(error);
  if (last == last_failures_.end()) return;
  collected_[last->second] = true;
  constexpr std::size_t kLookBack = 8;
  std::vector<CallRecord>& calls = activity_.calls;
  for (std::size_t back = 1; back <= std::min(kLookBack, calls.size()); ++back) {
    CallRecord& call = calls[calls.size() - back];
    if (call.result != error) continue;
    call.collected = true;
    break;
  }
}

void Journal::check_calls() {
  for (; calls_checked_ < activity_.calls.size(); ++calls_checked_) {
    activity_.calls[calls_checked_].collected = true;
  }
}

Activity Journal::take(Failures failures) {
  Report judged;
  for (Finding& finding : report_.findings()) {
    const auto failure = collected_.find({finding.where, finding.message});
    if (failure != collected_.end() && (failure->second || failures == Failures::Warn)) {
      finding.severity = Severity::Warning;
    } else if (failure != collected_.end() && finding.severity == Severity::Error) {
      finding.explanation +=
          " The program never looks at that error, and carries on as if all were well.";
      if (finding.kind == Kind::InvalidLaunch) {
        finding.advice += " Call cudaGetLastError() after a launch to see such failures.";
      }
    }
    judged.add(std::move(finding));
  }
  activity_.findings = judged.findings();
  return std::exchange(*this, {}).activity_;
}

}  // namespace warplab::sim::runtime
