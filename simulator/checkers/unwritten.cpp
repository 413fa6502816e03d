#include "simulator/checkers/unwritten.h"

#include <algorithm>

#include "simulator/checkers/array_names.h"
#include "simulator/exec/doubt_flow.h"
#include "simulator/exec/launch.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

std::string_view label_for(Use use) {
  constexpr std::string_view kLabels[] = {
      "the value decides a branch here",    "the value is part of an address here",
      "the value goes into an atomic here", "a result that depends on it is stored here",
      "the value is printed here",          "the value steers a barrier, shuffle or vote here"};
  return kLabels[static_cast<int>(use)];
}

std::string_view advice_for(Space space, const Allocation* array) {
  if (space == Space::Shared) {
    return "Shared memory starts out holding anything. Have the block write every element that it "
           "will read, padding included, then call __syncthreads().";
  }
  if (space == Space::Local) return "Give the array a value when you declare it: `= {}` zeroes it.";
  if (array != nullptr && std::ranges::find(array->states, kWritten) != array->states.end()) {
    return "Only a part of the array has been set. Check how far that copy, fill or kernel "
           "reaches: the sizes of copies and fills are in bytes.";
  }
  if (array != nullptr && array->hides_host_writes) {
    return "Managed and pinned memory starts out holding anything. Set it on the host, or with "
           "cudaMemset, before the kernel reads it.";
  }
  return "cudaMalloc does not clear memory. Use cudaMemset, or check that a copy or an earlier "
         "kernel covers this element.";
}

void explain_memory(Launch& launch, const Origin& origin, Finding& finding) {
  const ArrayDescription array = describe(launch, origin.space, origin.array);
  const Instruction& load = launch.executable.code[origin.pc];
  const bool is_load = load.touches_memory();
  finding.message = text("read of ", name_of(origin.space), " that was never written");
  finding.advice = advice_for(origin.space, array.allocation);
  if (is_load) finding.index = origin.detail / size_of(load.memory.type);
  const std::string element =
      finding.index ? array.element(*finding.index, size_of(load.memory.type)) : array.phrase;
  array.add_to(finding);
  finding.label = text(*finding.thread, " reads ", element);
  finding.explanation = text("Nothing has written ", element,
                             " yet. On a GPU it holds whatever was there before, which is often "
                             "zero in a small test and seldom in a real program.");
}

void explain_variable(Finding& finding) {
  finding.message = "a variable is used before it is given a value";
  finding.label = text("in ", *finding.thread);
  finding.explanation = "On the path that this thread took, nothing set the variable.";
  finding.advice = "Give the variable a value where you declare it.";
}

void explain_absent_lane(const Origin& origin, Finding& finding) {
  finding.message = "this shuffle reads from a lane that takes no part in it";
  finding.label = text(*finding.thread, " reads from lane ", origin.detail);
  finding.explanation = text("Lane ", origin.detail,
                             " is not in the mask, has exited, or lies past the end of the block. "
                             "The value read from it is undefined.");
  finding.advice =
      "Keep every lane in the shuffle, and give the spare ones a neutral value, such as 0 for a "
      "sum.";
}

}  // namespace

void UnwrittenChecker::on_use(const Step& step, Register source, Use use) {
  Doubts& doubts = step.frame.doubts;
  for (const int lane : lanes_of(doubts.lanes(source) & step.lanes)) {
    on_use(step, doubts.find(source, lane)->origin, use);
  }
  doubts.clear(source, step.lanes);
}

void UnwrittenChecker::on_use(const Step& step, const Origin& origin, Use use) {
  note_load_is_used(launch_, origin);
  if (origin.cause == Cause::Speculation) return;
  if (step.instruction.in_library && is_library_scratch(origin)) return;

  const bool is_copy = origin.cause == Cause::CopyOfUnwritten;
  const Kind kind =
      origin.cause == Cause::AbsentLane ? Kind::BarrierDivergence : Kind::UninitializedRead;
  const std::uint32_t pc = origin.pc == kNoInstruction ? step.pc() : origin.pc;
  launch_.findings.add({kind, pc, kWritten + (is_copy ? origin.detail : 0)}, [&](Finding& finding) {
    explain(step, origin, finding);
    if (step.where() != finding.where)
      finding.related.push_back({step.where(), std::string(label_for(use))});
  });
}

bool UnwrittenChecker::is_library_scratch(const Origin& origin) const {
  if (origin.cause == Cause::CopyOfUnwritten) return sources_.find(origin.detail)->in_library;
  if (origin.cause == Cause::UnwrittenMemory && origin.space == Space::Global) return false;
  return origin.pc == kNoInstruction || launch_.executable.code[origin.pc].in_library;
}

void UnwrittenChecker::explain(const Step& step, const Origin& origin, Finding& finding) const {
  if (origin.cause == Cause::CopyOfUnwritten) {
    finding = sources_.find(origin.detail)->finding;
    return;
  }
  finding.where = origin.pc == kNoInstruction ? step.where() : launch_.location_of(origin.pc);
  finding.thread = launch_.thread_at(origin.block, origin.thread);
  if (origin.cause == Cause::UnwrittenMemory) return explain_memory(launch_, origin, finding);
  if (origin.cause == Cause::AbsentLane) return explain_absent_lane(origin, finding);
  explain_variable(finding);
}

Doubt UnwrittenChecker::doubt_about(const ByteState* states, int size, Origin place) const {
  Doubt doubt{.origin = place};
  for (int byte = size - 1; byte >= 0; --byte) {
    if (states[byte] == kWritten) continue;
    doubt.bits |= std::uint64_t{0xff} << (8 * byte);
    const UnwrittenSources::Source* source = sources_.find(states[byte]);
    doubt.origin.cause = source != nullptr ? Cause::CopyOfUnwritten : Cause::UnwrittenMemory;
    doubt.origin.computed = source != nullptr && source->computed;
    doubt.origin.detail = source != nullptr ? states[byte] : place.detail;
  }
  return doubt;
}

ByteState UnwrittenChecker::on_store(const Step& step, const Origin& origin, Space space) {
  note_load_is_used(launch_, origin);
  if (origin.cause == Cause::Speculation) return kWritten;
  if (origin.computed && space == Space::Global) {
    on_use(step, origin, Use::Output);
    return kWritten;
  }
  if (origin.cause == Cause::CopyOfUnwritten) {
    UnwrittenSources::Source const* source = sources_.find(origin.detail);
    if (source->computed == origin.computed) return origin.detail;
  }

  const std::uint32_t pc = origin.pc == kNoInstruction ? step.pc() : origin.pc;
  const auto [entry, is_new] = states_.try_emplace({pc, origin.cause, origin.computed});
  if (is_new) {
    Finding finding;
    finding.kind =
        origin.cause == Cause::AbsentLane ? Kind::BarrierDivergence : Kind::UninitializedRead;
    finding.kernel = launch_.kernel.name;
    explain(step, origin, finding);
    // The compiler fills a struct's padding from registers that it never set.
    const MemoryDetails& store = step.instruction.memory;
    const bool is_struct = origin.cause == Cause::UnwrittenVariable
                               ? !is_float(store.type)
                               : launch_.executable.code[pc].memory.copies_struct;
    const bool in_library = step.instruction.in_library && is_library_scratch(origin);
    entry->second = sources_.state_for(
        {std::move(finding), origin.computed, is_struct && !origin.computed, in_library});
  }
  return entry->second;
}

}  // namespace warplab::sim
