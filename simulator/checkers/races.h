// Finds pairs of accesses to one place, at least one a write, that nothing puts in order.
#pragma once

#include <vector>

#include "simulator/checkers/checker.h"
#include "simulator/checkers/race_findings.h"
#include "simulator/checkers/shadow.h"

namespace warplab::sim {

struct Block;
struct SharedHistory;

// How a read of global memory may miss an earlier write, as by a stale copy in a cache.
//
// PTX wants a fence between reading a flag and reading the data behind it. NVIDIA's own examples
// do without one where nothing has loaded the data before, so it is asked for only otherwise.
struct Reading {
  bool read_only = false;  // no barrier or fence refreshes that cache
  Epoch since = 0;         // when this instruction first loaded from the array; 0 if it is uncached
  bool collects = false;   // an atomic that stands for a load: an exchange, or an update by 0
};

class RaceChecker {
 public:
  explicit RaceChecker(Launch& launch) : launch_(launch), findings_(launch) {}

  // Before memory changes. False if the array cannot be raced on.
  bool on_access(const Step& step, const WarpAccess& access, AccessRecord record);

  RaceFindings& findings() { return findings_; }

 private:
  // Reads are not remembered while an array is only read, and no store can reach it.
  enum class Watch : std::uint8_t { Undecided, Ignored, Watched };

  struct FirstLoad {
    const Allocation* array = nullptr;
    Epoch epoch = 0;
  };

  Reading reading_of(const Step& step, const WarpAccess& access);
  Shadow* shadow_of(const WarpAccess& access);
  bool may_be_written(const Allocation& array) const;
  void on_shared_access(const Step& step, const WarpAccess& access, AccessRecord record);
  void flush_log(const Block& block, SharedHistory& history);

  Launch& launch_;
  std::vector<Watch> watches_;          // by `WarpAccess::array_number`
  std::vector<FirstLoad> first_loads_;  // by site
  RaceFindings findings_;
};

}  // namespace warplab::sim
