// Watches a launch to learn exactly which bytes it touches. A footprint's range is not enough:
// the host, or another stream, may rightly use the bytes in its gaps.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "simulator/exec/events/observer.h"
#include "simulator/runtime/queue/byte_set.h"

namespace warplab::sim::runtime {

class TouchedBytes : public Observer {
 public:
  explicit TouchedBytes(bool host_visible_only) : host_visible_only_(host_visible_only) {}

  void on_access(const StepView&, const WarpAccess& access) override { add(access); }
  void on_reads(const StepView&, const WarpAccess&, const ReadSeries&) override {}
  void add(const WarpAccess& access);

  std::unique_ptr<Observer> fork(const Launch&) override;
  void join(Observer& forked) override;

  ByteSet bytes(Address array, AccessKind kind) const;

 private:
  using Page = std::array<std::uint64_t, 512>;  // a bit for each byte
  using Bitmap = std::vector<std::unique_ptr<Page>>;
  static constexpr std::uint64_t kPageBytes = sizeof(Page) * 8;

  bool host_visible_only_;
  std::map<std::pair<Address, AccessKind>, Bitmap> bitmaps_;
};

}  // namespace warplab::sim::runtime
