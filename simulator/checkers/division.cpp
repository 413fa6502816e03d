// Warns of a division by zero. A GPU does not trap on one, so it is easily missed.
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "simulator/checkers/registry.h"
#include "simulator/device/lane_math.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

LaneMask lanes_dividing_by_zero(const StepView& step) {
  const Register divisor = step.instruction.source_list().back();
  const Type type = step.instruction.compute.type;
  const std::uint64_t magnitude = low_bytes_mask(size_of(type)) >> (is_float(type) ? 1 : 0);
  const LaneMask zeros =
      lanes_where([&](int lane) { return (step.frame.value(divisor, lane) & magnitude) == 0; });
  return zeros & step.lanes & ~step.frame.taints.lanes(divisor);  // unset values have a finding
}

bool is_finite_as(Type type, std::uint64_t bits) {
  if (type == Type::F64) return std::isfinite(std::bit_cast<double>(bits));
  return type != Type::F32 || std::isfinite(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

void describe_division(Finding& finding, SourceLocation where, ThreadPosition thread) {
  finding.severity = Severity::Warning;
  finding.where = std::move(where);
  finding.thread = thread;
  finding.label = text("the divisor is 0 in ", thread);
  finding.advice = "Test the divisor first, and decide what the result should be when it is 0.";
}

class DivisionChecker : public Observer {
 public:
  explicit DivisionChecker(const CheckContext& context) : findings_(context.findings) {}

  Accesses accesses() const override { return Accesses::Writes; }

  void on_division(const StepView& step) override {
    const LaneMask lanes = lanes_dividing_by_zero(step);
    if (lanes == 0) return;
    if (is_float(step.instruction.compute.type)) {
      if (std::exchange(block_, step.warp.block->index) != block_) float_divisions_.clear();
      for (const int lane : lanes_of(lanes)) {
        float_divisions_.try_emplace(step.warp.thread(lane), step.pc());
      }
      return;
    }
    const auto describe = [&](Finding& finding) {
      describe_division(finding, step.where(), step.thread(first_lane(lanes)));
      finding.message = "an integer is divided by zero";
      finding.explanation = "A CPU would crash here. A GPU goes on with a meaningless value.";
    };
    findings_.add({Kind::DivisionByZero, step.pc()}, describe, std::popcount(lanes));
  }

  // Float code may divide by zero and drop the result, so that counts only once its block writes
  // an infinity or a NaN to global memory.
  void on_access(const StepView& step, const WarpAccess& access) override {
    if (float_divisions_.empty() || access.space != Space::Global) return;
    if (step.warp.block->index != block_) return float_divisions_.clear();
    for (const Register& source : step.instruction.source_list().subspan(1)) {
      for (const int lane : lanes_of(source.in_frame() ? access.lanes : 0)) {
        if (is_finite_as(step.instruction.memory.type, step.frame.value(source, lane))) continue;
        const auto own = float_divisions_.find(step.warp.thread(lane));
        const auto cause = own != float_divisions_.end() ? *own : *float_divisions_.begin();
        findings_.add({Kind::DivisionByZero, cause.second}, [&](Finding& finding) {
          describe_division(finding, step.launch.location_of(cause.second),
                            step.launch.thread_at(block_, cause.first));
          finding.message = "a division by zero reaches the output as infinity or NaN";
          if (step.where() != finding.where) finding.related = {{step.where(), "written here"}};
          finding.explanation = "Every later sum or product with that value is spoilt as well.";
        });
      }
    }
  }

 private:
  LaunchFindings& findings_;
  std::uint64_t block_ = 0;
  std::map<std::uint16_t, std::uint32_t> float_divisions_;  // each thread's first, by zero
};

}  // namespace

std::unique_ptr<Observer> make_division_checker(const CheckContext& context) {
  return std::make_unique<DivisionChecker>(context);
}

}  // namespace warplab::sim
