#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

std::optional<std::uint32_t> load_site_of(const Launch& launch, const TaintOrigin& origin) {
  if (origin.pc == kNoInstruction) return std::nullopt;
  const Instruction& load = launch.executable.code[origin.pc];
  return load.action == Action::Load ? std::optional(load.memory.site) : std::nullopt;
}

}  // namespace

void note_load_is_used(Launch& launch, const TaintOrigin& origin) {
  if (const std::optional<std::uint32_t> site = load_site_of(launch, origin)) {
    launch.load_uses.add_user(*site, origin.thread);
  }
}

void note_loads_are_merged(Launch& launch, const TaintOrigin& kept, const TaintOrigin& lost) {
  const std::optional<std::uint32_t> heir = load_site_of(launch, kept);
  const std::optional<std::uint32_t> site = load_site_of(launch, lost);
  if (heir && site) launch.load_uses.merge(*site, *heir);
}

void use_taint(const Step& step, const TaintOrigin& origin, ValueUse use) {
  note_load_is_used(step.launch, origin);
  if (origin.cause == TaintCause::Speculation || is_library_scratch(step, origin)) return;
  step.tell(&Observer::on_taint_used, origin, use);
}

void use_taints(const Step& step, Register source, ValueUse use) {
  Taints& taints = step.frame.taints;
  for (const int lane : lanes_of(taints.lanes(source) & step.lanes)) {
    use_taint(step, taints.find(source, lane)->origin, use);
  }
  taints.clear(source, step.lanes);
}

bool is_library_scratch(const Step& step, const TaintOrigin& origin) {
  if (!step.instruction.in_library || origin.cause == TaintCause::Unfinished) return false;
  if (origin.cause == TaintCause::CopyOfUnwritten) {
    return step.launch.taint_sources.find(origin.detail)->in_library;
  }
  if (origin.cause == TaintCause::UnwrittenMemory && origin.space == Space::Global) return false;
  return origin.pc == kNoInstruction || step.launch.executable.code[origin.pc].in_library;
}

}  // namespace warplab::sim
