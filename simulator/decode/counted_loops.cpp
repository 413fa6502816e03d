// Finds each loop's counters: the registers that go up or down by the same amount on every turn.
// Adding a multiple of that amount to each of them skips turns.

#include <map>
#include <set>

#include "simulator/decode/function_code.h"

namespace warplab::sim {
namespace {

// What a register holds at some point of a turn.
struct LoopValue {
  enum class Form : std::uint8_t {
    Invariant,  // the same on every turn
    Offset,     // what `base` held when the turn began, plus an invariant
    Other,
  };

  Form form = Form::Invariant;
  std::uint32_t base = 0;
};

class LoopAnalysis {
 public:
  LoopAnalysis(const FunctionCode& code, std::uint32_t end)
      : code_(code), head_(code.instructions[end].target), end_(end) {}

  std::optional<CountedLoop> run() {
    find_carried();
    follow_one_turn();
    CountedLoop loop{.skips_exactly = exits_ == 1};
    std::vector<std::uint32_t> unforeseeable;
    for (const auto& [index, holder] : carried_) {
      if (is_counter(index)) {
        loop.counters.push_back(holder);
      } else {
        unforeseeable.push_back(index);
        loop.skips_exactly &= !code_.steers[index];
      }
    }
    if (loop.counters.empty() || bound_depends_on(unforeseeable)) return std::nullopt;
    return loop;
  }

 private:
  using Form = LoopValue::Form;

  std::span<const Instruction> body() const {
    return std::span(code_.instructions).subspan(head_, end_ - head_);
  }

  // Calls `visit(instruction, runs_once)`, where the second says that each turn runs it just once.
  template <class Visit>
  void for_each_instruction(Visit visit) const {
    std::vector<bool> is_nested(end_ - head_);
    for (std::uint32_t pc = head_; pc < end_; ++pc) {
      const Instruction& inner = code_.instructions[pc];
      if (inner.action != Action::LoopEnd) continue;
      std::fill(is_nested.begin() + (std::max(inner.target, head_) - head_),
                is_nested.begin() + (pc - head_), true);
    }
    std::uint32_t may_skip_to = head_;
    for (std::uint32_t pc = head_; pc < end_; ++pc) {
      const Instruction& instruction = code_.instructions[pc];
      visit(instruction, pc >= may_skip_to && !is_nested[pc - head_] && !instruction.guarded);
      if (instruction.action == Action::IndexedBranch) may_skip_to = end_;
      if (instruction.action != Action::Branch) continue;
      for (const std::uint32_t target :
           {instruction.target, instruction.guarded ? instruction.otherwise : 0}) {
        if (target <= end_) may_skip_to = std::max(may_skip_to, target);
      }
    }
  }

  // A register is carried if the loop writes it, and a turn may read what an earlier one left.
  void find_carried() {
    for (const Instruction& instruction : body()) {
      for (const Register& result : instruction.result_list()) writes_.insert(result.index);
      const bool leaves =
          instruction.action == Action::Branch &&
          std::max(instruction.target, instruction.guarded ? instruction.otherwise : 0) > end_;
      exits_ += leaves || instruction.action == Action::Exit || instruction.action == Action::Return
                    ? 1
                    : 0;
    }
    std::vector<bool> is_set_before(code_.register_count);
    for (const Instruction& earlier : std::span(code_.instructions).first(head_)) {
      for (const Register& result : earlier.result_list()) is_set_before[result.index] = true;
    }
    std::vector<bool> is_written(code_.register_count);
    for_each_instruction([&](const Instruction& instruction, bool runs_once) {
      for_each_read(instruction, [&](Register source) {
        if (writes_.contains(source.index) && !is_written[source.index])
          carried_[source.index] = source;
      });
      for (const Register& result : instruction.result_list()) {
        if (runs_once || !is_set_before[result.index]) is_written[result.index] = true;
      }
    });
  }

  void follow_one_turn() {
    for (const auto& [index, holder] : carried_) values_[index] = {Form::Offset, index};
    for_each_instruction([&](const Instruction& instruction, bool runs_once) {
      const LoopValue value = runs_once ? result_of(instruction) : LoopValue{Form::Other};
      for (const Register& result : instruction.result_list()) values_[result.index] = value;
    });
  }

  LoopValue value_of(Register source) const {
    if (!source.in_frame() || !writes_.contains(source.index)) return {};
    const auto known = values_.find(source.index);
    return known != values_.end() ? known->second : LoopValue{Form::Other};
  }

  LoopValue result_of(const Instruction& instruction) const {
    if (instruction.action != Action::Compute) return {Form::Other};
    const auto sources = instruction.source_list();
    const auto varies = [&](Register source) { return value_of(source).form != Form::Invariant; };
    const auto varying = std::ranges::count_if(sources, varies);
    if (varying == 0) return {};
    const Sum sum = instruction.compute.sum;
    const bool copies = sum == Sum::Copy && sources.size() == 1 && instruction.result_count == 1;
    const bool shifts = sum == Sum::Add || (sum == Sum::Subtract && varies(sources[0]));
    if (varying > 1 || !(copies || shifts)) return {Form::Other};
    return value_of(*std::ranges::find_if(sources, varies));
  }

  // It is its own value plus an invariant, or it keeps a fixed distance from such a register.
  bool is_counter(std::uint32_t index) const {
    const LoopValue value = values_.at(index);
    if (value.form != Form::Offset) return false;
    const LoopValue base = values_.at(value.base);
    return base.form == Form::Offset && base.base == value.base;
  }

  bool bound_depends_on(const std::vector<std::uint32_t>& unforeseeable) const {
    std::vector<bool> depends(code_.register_count);
    for (const std::uint32_t index : unforeseeable) depends[index] = true;
    for (const Instruction& instruction : body()) {
      bool any = instruction.action != Action::Compute;
      for_each_read(instruction, [&](Register source) { any |= depends[source.index]; });
      for (const Register& result : instruction.result_list()) {
        depends[result.index] = depends[result.index] || any;
      }
    }
    return std::ranges::any_of(
        std::span(code_.instructions[end_].sources).first(2),
        [&](Register compared) { return compared.in_frame() && depends[compared.index]; });
  }

  const FunctionCode& code_;
  const std::uint32_t head_;
  const std::uint32_t end_;
  int exits_ = 0;
  std::set<std::uint32_t> writes_;
  std::map<std::uint32_t, Register> carried_;
  std::map<std::uint32_t, LoopValue> values_;
};

}  // namespace

void find_counted_loops(FunctionCode& code) {
  for (std::uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    Instruction& end = code.instructions[pc];
    if (!end.has_bound) continue;
    if (std::optional<CountedLoop> loop = LoopAnalysis(code, pc).run()) {
      end.counted_loop = static_cast<int>(code.counted_loops.size());
      code.counted_loops.push_back(std::move(*loop));
    }
  }
}

}  // namespace warplab::sim
