// Counts what each instruction does during a launch, and sums that by source line afterwards.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "simulator/counters/access_cost.h"
#include "simulator/exec/state/step.h"
#include "simulator/report/counters.h"

namespace warplab::sim {

class Counter : public Observer {
 public:
  explicit Counter(const Launch& launch);

  void on_access(const StepView&, const WarpAccess& access) override;
  void on_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series) override;
  void on_divergence(const StepView& step, LaneMask others) override;

  std::unique_ptr<Observer> fork(const Launch& share) override;
  void join(Observer& forked) override;

  // In source order. Ask when the launch has ended. A sample's counts are scaled up to the whole.
  std::vector<LineCounters> by_line() const;

 private:
  struct Site {
    Counters counters;
    Counters of_series;  // more, for each read of the series that starts here
    CostCache<Wavefronts, count_wavefronts, kWordBytes> wavefronts;
    CostCache<std::uint32_t, count_sectors, kSectorBytes> sectors;
    AccessSample costliest;
    std::uint32_t costliest_array = 0;
  };

  struct Split {
    std::uint64_t count = 0;
    BranchSample first;
  };

  static void keep_sample(Site& site, const WarpAccess& access, std::uint32_t cost);
  void add_sample(const Site& site, LineCounters& line) const;

  const Launch& launch_;
  std::vector<Site> sites_;
  std::map<std::uint32_t, Split> splits_;  // by pc
};

std::unique_ptr<Counter> make_counter(const Launch& launch);

}  // namespace warplab::sim
