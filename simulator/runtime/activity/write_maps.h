// Watches a whole program for who writes the start of each of its first few arrays.
#pragma once

#include <vector>

#include "simulator/exec/events/observer.h"
#include "simulator/runtime/activity/array_map.h"

namespace warplab::sim::runtime {

class WriteMaps : public Observer {
 public:
  Accesses accesses() const override { return Accesses::Writes; }
  void on_access(const StepView& step, const WarpAccess& access) override;
  void on_launch_end(const Launch& launch, const LaunchResult& result) override;

  // Each as the last launch that wrote it left it. The device must still exist.
  std::vector<ArrayMap> maps() const;

 private:
  struct Element {
    std::int64_t times = 0;
    int line = 0;
    int rank = 0;
    ThreadPosition thread;
  };

  struct Watched {
    Address base = 0;
    std::function<Provenance()> provenance;
    bool is_of_this_launch = false;
    std::uint32_t element_bytes = 0;  // taken from the launch's first write
    std::int64_t whole_size = 0;
    std::vector<Element> elements;
  };

  Watched* watch(const WarpAccess& access);

  std::vector<Watched> watched_;
};

}  // namespace warplab::sim::runtime
