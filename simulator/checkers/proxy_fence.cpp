// Warns of a missing fence.proxy.async. Bulk copies and wgmma reach shared memory by a path of
// their own, which sees a thread's ordinary writes only after that fence.
#include <vector>

#include "simulator/checkers/findings/array_names.h"
#include "simulator/checkers/registry.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

constexpr std::uint32_t kProxyCellBytes = 16;

bool reads_by_async_proxy(const Instruction& part) {
  return part.memory.is_part && part.action == Action::Load && part.memory.space == Space::Shared;
}

class ProxyChecker : public Observer {
 public:
  explicit ProxyChecker(const CheckContext& context) : findings_(context.findings) {}

  void on_block_start(const Block& block) override {
    if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
    blocks_[block.slot].writes.resize(block.shared_bytes.size() / kProxyCellBytes + 1);
    ++blocks_[block.slot].fences;
  }

  // One thread may fence for its block, after a barrier.
  void on_proxy_fence(const StepView& step) override { ++blocks_[step.warp.block->slot].fences; }

  void on_access(const StepView& step, const WarpAccess& access) override {
    if (access.space != Space::Shared) return;
    BlockWrites& block = blocks_[access.owner->slot];
    if (access.kind == AccessKind::Load) {
      if (reads_by_async_proxy(step.instruction)) check(step, access, block);
      return;
    }
    const bool is_ordinary = step.instruction.counted;
    for (const int lane : lanes_of(access.lanes)) {
      block.writes[access.offsets[lane] / kProxyCellBytes] = {is_ordinary ? block.fences : 0,
                                                              step.pc()};
    }
  }

 private:
  struct Write {
    std::uint32_t fences = 0;  // before it
    std::uint32_t pc = 0;
  };
  struct BlockWrites {
    std::uint32_t fences = 0;
    std::vector<Write> writes;
  };

  void check(const StepView& step, const WarpAccess& access, const BlockWrites& block) {
    for (const int lane : lanes_of(access.lanes)) {
      const Write& write = block.writes[access.offsets[lane] / kProxyCellBytes];
      if (write.fences != block.fences) continue;
      findings_.add({Kind::Race, step.pc(), UINT64_MAX}, [&](Finding& finding) {
        const ArrayDescription array = describe(step.launch, Space::Shared, access.array_number);
        array.add_to(finding);
        finding.severity = Severity::Warning;
        finding.where = step.where();
        finding.thread = step.thread(lane);
        finding.message = text("this may not see the latest writes to ", array.phrase);
        finding.label = "read asynchronously here";
        finding.related = {
            {step.launch.location_of(write.pc), "written here, with no proxy fence since"}};
        finding.explanation =
            "Bulk copies and wgmma reach shared memory by a path of their own. A barrier alone "
            "does not make it see ordinary writes.";
        finding.advice = "Run `fence.proxy.async` after the writes, and before the barrier.";
      });
      return;
    }
  }

  LaunchFindings& findings_;
  std::vector<BlockWrites> blocks_;  // by slot
};

}  // namespace

std::unique_ptr<Observer> make_proxy_checker(const CheckContext& context) {
  if (std::ranges::none_of(context.launch.executable.code, reads_by_async_proxy)) return nullptr;
  return std::make_unique<ProxyChecker>(context);
}

}  // namespace warplab::sim
