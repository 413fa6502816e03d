// One job's worth of judging: the submission, and the results so far.
#pragma once

#include <memory>
#include <string_view>

#include "common/judge/data/random.h"
#include "common/judge/job/job.h"
#include "common/judge/targets/target.h"

namespace warplab::judge {

class Judge {
 public:
  explicit Judge(const Job& job);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge();

  static Judge& current();

  const Job& job() const { return job_; }
  Results& results() { return results_; }
  Target& submission() { return *submission_; }

  // Ends the submission's process. A new one starts when it is next needed.
  void restart_submission();

  Random random_for(std::string_view case_name) const;

  // Degenerate cases aside.
  const CaseResult* first_failed_case() const;

  // None runs its body once a fault of ours has spoilt the results.
  void run_case(CaseResult identity, void (*body)());
  void run_timed_case(void (*body)());
  void run_extreme_case(CaseResult identity, void (*body)());

  // On the simulator. A sample leaves the outputs unfinished, so only its findings count.
  void run_sample(CaseResult& result, const std::function<void()>& body);

  // For doctest's own assertions. The first failure of a case is the one reported.
  void fail_case(std::string message);

 private:
  template <class Work>
  void guarded(const Work& work);

  bool is_skipped(const CaseResult& result) const;
  void try_hostile_schedules(CaseResult& result, void (*body)());
  void try_without_kernels(CaseResult& result, void (*body)());

  const Job& job_;
  std::unique_ptr<Target> submission_;
  Results results_;
};

}  // namespace warplab::judge
