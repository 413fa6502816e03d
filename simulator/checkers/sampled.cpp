// Keeps a sampled launch from being blamed for what the sample left out.
#include "simulator/checkers/registry.h"

namespace warplab::sim {
namespace {

// Once values are missing, only an address that no such value has gone into is still the true one.
class SampleChecker : public Observer {
 public:
  explicit SampleChecker(const CheckContext& context)
      : findings_(context.findings),
        is_sampled_(context.launch.config.sampling),
        without_values_(context.launch.executable.is_steered_by_data ? Trust::Nothing
                                                                     : Trust::Overruns) {}

  Accesses accesses() const override { return is_sampled_ ? Accesses::All : Accesses::None; }

  void on_access(const StepView&, const WarpAccess& access) override {
    if (access.kind == AccessKind::Store || access.array == nullptr) return;
    if (!access.array->whole().sampled_writer.empty()) findings_.lower_trust(without_values_);
  }

  void on_turns_skipped(const StepView& step) override {
    const CountedLoop& loop = step.launch.executable.counted_loops[step.instruction.counted_loop];
    findings_.lower_trust(loop.skips_exactly ? without_values_ : Trust::Nothing);
  }

 private:
  using Trust = LaunchFindings::Trust;

  LaunchFindings& findings_;
  const bool is_sampled_;
  const Trust without_values_;
};

}  // namespace

std::unique_ptr<Observer> make_sample_checker(const CheckContext& context) {
  return std::make_unique<SampleChecker>(context);
}

}  // namespace warplab::sim
