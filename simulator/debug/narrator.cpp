#include "simulator/debug/narrator.h"

#include <algorithm>

#include "simulator/decode/names.h"
#include "simulator/report/text.h"

namespace warplab::sim::debug {

Narrator::Narrator(const Tape& tape, Symbols& symbols, const ArrayLayouts& layouts,
                   Recording& recording)
    : tape_(tape),
      executable_(tape.launch.executable),
      symbols_(symbols),
      recording_(recording),
      texts_(recording.texts),
      cells_(tape, symbols, layouts, recording) {}

std::vector<CellAddress> Narrator::run() {
  const int start = place_of(tape_.launch.location_of(executable_.routines[0].entry));
  recording_.calls.push_back(
      {.function = texts_.add(bare_function_name(tape_.launch.kernel.symbol)), .place = start});
  std::vector<std::pair<const Event*, int>> events;
  for (const Track& track : tape_.tracks) {
    const auto number = static_cast<int>(warps_.size());
    warps_.push_back({TurnCounter(tape_.loops), {Level{}}});
    warps_.back().levels[0].scopes.fill(number);
    scopes_.push_back({.place = start});
    for (const Event& event : track.events) events.emplace_back(&event, number);
  }
  std::ranges::sort(events, {}, [](const auto& entry) { return entry.first->order; });
  for (const auto& [event, warp] : events) narrate(warp, *event);
  return cells_.finish();
}

void Narrator::narrate(int warp, const Event& event) {
  warp_number_ = warp;
  warp_ = &warps_[warp];
  event_ = &event;
  instruction_ = &executable_.code[event.pc];
  if (warp_->levels.size() <= event.depth) warp_->levels.resize(event.depth + 1);
  if (event.is_landing()) return land_copy();
  if (event.kind == Event::Kind::Remnant) return keep_remnant();
  if (event.kind == Event::Kind::Fold) return start_fold();

  if (event.depth > 0 && event.pc == meaning().routine->entry) enter_function();
  count_turns(warp_->counter.move_to(event.pc, event.depth));
  // A library's code belongs to the line that called it.
  if (const SourceLocation& own = *meaning().where; own.line != 0) {
    if (recording_.places[scope().place] != own) scope().place = place_of(own);
  }
  if (event.kind == Event::Kind::Fault && !instruction_->touches_memory())
    step().kind = StepKind::Fault;
  if (instruction_->action == Action::Branch) return branch();
  if (event.lanes == 0 || instruction_->is_mbarrier_use()) return;
  switch (instruction_->action) {
    case Action::Load:
    case Action::Store:
    case Action::Atomic:
      return access_memory();
    case Action::Call:
      return start_call();
    case Action::Return:
      return leave_function();
    case Action::Barrier:
      scope().is_pure = false;
      compute();
      if (instruction_->counted) step().kind = StepKind::Barrier;
      return;
    case Action::Mbarrier:
    case Action::ClusterWait:
    case Action::AwaitGroups:
      compute_opaquely(current_operator().name);
      if (instruction_->action == Action::ClusterWait) step().kind = StepKind::Barrier;
      return;
    case Action::Rearrange:
      return compute_opaquely("fragment");
    case Action::Multiply:
    case Action::Fetch:
    case Action::Copy:
    case Action::CommitGroup:
    case Action::ClusterArrive:
      return compute_opaquely(current_operator().name);
    case Action::Exchange:
      if (!is_shuffle(instruction_->exchange)) return compute();
      scope().is_pure = false;
      return shuffle();
    case Action::Exit:
    case Action::Fence:
    case Action::IndexedBranch:
      step();
      return compute();
    default:
      return compute();
  }
}

void Narrator::count_turns(std::size_t unchanged) {
  const std::vector<TurnCounter::Run>& runs = warp_->counter.runs();
  if (unchanged == runs.size() && unchanged == warp_->loops) return;
  warp_->loops = runs.size();
  std::string turns;
  for (std::size_t level = 0; level < runs.size(); ++level) {
    const int line = executable_.lines[executable_.code[runs[level].loop->head].line].line;
    if (line == 0) continue;
    turns += text(turns.empty() ? "" : " ", line, ':', runs[level].turn);
    warp_->has_turned |= level >= unchanged && runs[level].turn > 1;
  }
  warp_->turns = texts_.add(turns);
}

void Narrator::start_fold() {
  count_turns(warp_->counter.skip(event_->pc, event_->depth, 1));
  const Loop& loop = *warp_->counter.runs().back().loop;
  const SourceLocation& head = executable_.lines[executable_.code[loop.head].line];
  warp_->fold = {StepKind::Fold,  warp_number_,
                 event_->present, head.line != 0 ? place_of(head) : scope().place,
                 scope().call,    warp_->turns};
  warp_->fold_depth = event_->depth;
  recording_.steps.emplace_back(warp_->fold).folded_turns = event_->turns;
  warp_->counter.skip(event_->pc, event_->depth, event_->turns - 1);

  // What the loop computed before the fold is out of date after it.
  for (std::uint32_t pc = loop.head; pc <= loop.end; ++pc) {
    for (const Register& result : executable_.code[pc].result_list()) {
      for (const int lane : lanes_of(event_->present)) held(result)[lane] = {};
    }
  }
}

void Narrator::keep_remnant() {
  if (event_->rows == 0) return;
  if (instruction_->action == Action::Store || instruction_->action == Action::Atomic)
    access_memory();
  if (event_->depth != warp_->fold_depth) return;
  for (int result = 0; result < instruction_->result_count; ++result) {
    if (meaning().variables[result] >= 0) assign(result, event_->lanes, 0);
  }
}

void Narrator::copy_stack(std::uint32_t to, std::uint32_t from, std::uint32_t size) {
  std::map<std::uint32_t, HeldByLane>& stack = warp_->stack;
  for (auto old = stack.lower_bound(to); old != stack.end() && old->first < to + size; ++old) {
    for (const int lane : lanes_of(event_->lanes)) old->second[lane] = {};
  }
  if (to == from) return;
  for (auto at = stack.lower_bound(from); at != stack.end() && at->first < from + size; ++at) {
    HeldByLane& copy = stack[to + at->first - from];
    for (const int lane : lanes_of(event_->lanes)) copy[lane] = at->second[lane];
  }
}

void Narrator::start_call() {
  step();
  // A built-in function, such as printf, leaves no instructions that would set its result.
  for (const Extent& result : executable_.call_sites[instruction_->target].returns) {
    const std::uint32_t slot = event_->stack_offset + result.offset;
    copy_stack(slot, slot, result.size);
  }
}

void Narrator::enter_function() {
  const Routine& routine = *meaning().routine;
  Scope& caller = scopes_[warp_->levels[event_->depth - 1].scopes[first_lane(event_->present)]];
  Scope callee{caller.call, caller.place, event_->stack_offset,
               executable_.lines[instruction_->line].line == 0};
  if (!callee.is_library) {
    caller.is_pure = false;
    callee.call = static_cast<int>(recording_.calls.size());
    recording_.calls.push_back(
        {texts_.add(bare_function_name(routine.symbol)), caller.call, caller.place});
  }
  const CallSite& site = executable_.call_sites[executable_.code[event_->call_pc].target];
  for (std::size_t at = 0; at < std::min(site.arguments.size(), routine.parameters.size()); ++at) {
    copy_stack(event_->stack_offset + routine.parameters[at].offset,
               caller.stack_offset + site.arguments[at].offset, routine.parameters[at].size);
  }
  for (const int lane : lanes_of(event_->present)) {
    warp_->levels[event_->depth].scopes[lane] = static_cast<int>(scopes_.size());
  }
  scopes_.push_back(callee);
}

// A struct gives one for each of its members.
std::vector<Narrator::HeldByLane> Narrator::take_arguments(const CallSite& site,
                                                           std::uint32_t frame) {
  std::vector<HeldByLane> arguments;
  for (const Extent& each : site.arguments) {
    const std::uint32_t start = frame + each.offset;
    for (auto at = warp_->stack.lower_bound(start);
         at != warp_->stack.lower_bound(start + each.size); ++at) {
      if (at->second[first_lane(event_->lanes)].term != 0) arguments.push_back(at->second);
    }
    copy_stack(start, start, each.size);
  }
  return arguments;
}

void Narrator::leave_function() {
  const Routine& routine = *meaning().routine;
  const Scope callee = scope();
  Scope& caller = scopes_[warp_->levels[event_->depth - 1].scopes[first_lane(event_->lanes)]];
  caller.is_pure &= callee.is_pure;
  if (!callee.is_library) step();
  const CallSite& site = executable_.call_sites[executable_.code[event_->call_pc].target];
  const std::vector<HeldByLane> arguments = take_arguments(site, caller.stack_offset);
  if (site.returns.empty() || routine.returns.empty()) return;
  const std::uint32_t slot = caller.stack_offset + site.returns[0].offset;
  copy_stack(slot, event_->stack_offset + routine.returns[0].offset, routine.returns[0].size);
  if (!callee.is_library || !callee.is_pure || site.returns[0].size > sizeof(double)) return;

  // A reader knows what sqrtf does, and has no use for how it does it.
  HeldByLane& result = warp_->stack[slot];
  for_each_alike(event_->lanes, arguments, [&](LaneMask lanes) {
    const Term& inner = terms_[result[first_lane(lanes)].term];
    if (inner.kind == Term::Kind::Read || inner.pointer >= 0) return;
    Term call{.kind = Term::Kind::Function,
              .text = bare_function_name(routine.symbol),
              .type = inner.type};
    for (const HeldByLane& each : arguments) call.operands.push_back(each[first_lane(lanes)].term);
    const TermId term = terms_.add(std::move(call));
    for (const int lane : lanes_of(lanes)) result[lane] = {term};
  });
}

int Narrator::place_of(const SourceLocation& where) {
  const auto [entry, is_new] = places_.try_emplace(where, recording_.places.size());
  if (is_new) recording_.places.push_back(where);
  return entry->second;
}

Narrator::Scope& Narrator::scope() {
  const std::uint32_t depth = is_remnant() ? warp_->fold_depth : event_->depth;
  return scopes_[warp_->levels[depth].scopes[first_lane(event_->present)]];
}

// The step that the event belongs to, which is the latest unless something has changed since.
LineStep& Narrator::step() {
  std::vector<LineStep>& steps = recording_.steps;
  const LineStep wanted =
      is_remnant() ? warp_->fold : LineStep{StepKind::Line, warp_number_, event_->present,
                                            scope().place,  scope().call, warp_->turns};
  const bool has_turned = !is_remnant() && std::exchange(warp_->has_turned, false);
  if (steps.empty() || has_turned) return steps.emplace_back(wanted);
  LineStep& last = steps.back();
  const bool goes_on = (last.kind == StepKind::Fault ? StepKind::Line : last.kind) == wanted.kind &&
                       last.warp == wanted.warp && last.lanes == wanted.lanes &&
                       last.place == wanted.place && last.call == wanted.call;
  if (!goes_on) return steps.emplace_back(wanted);
  if (texts_[wanted.turns].size() > texts_[last.turns].size()) last.turns = wanted.turns;
  return last;
}

int Narrator::add_effect(Effect effect) {
  constexpr int kLookBack = 64;
  step();
  effect.step = static_cast<int>(recording_.steps.size()) - 1;
  std::vector<Effect>& effects = recording_.effects;
  const auto count = static_cast<int>(effects.size());
  const bool may_repeat = effect.kind == EffectKind::Read || effect.kind == EffectKind::Aside;
  for (int at = count - 1; may_repeat && at >= std::max(0, count - kLookBack); --at) {
    if (effects[at].step != effect.step) break;
    if (effects[at] == effect) return at;
  }
  effects.push_back(effect);
  return count;
}

// An address is worked out in bytes, so its formula would not look like the source.
void Narrator::set_formula(Effect& effect, TermId term, bool is_address) {
  if (is_remnant()) return;
  const Formula formula = terms_.formula_of(term);
  std::string uses;
  for (const int use : formula.uses) uses += (uses.empty() ? "" : " ") + std::to_string(use);
  effect.uses = texts_.add(uses);
  if (!is_address || formula.text == "{0}") effect.formula = texts_.add(formula.text);
}

Text Narrator::values_of(const Row& bits, TypeId type, const Effect& effect) {
  return texts_.add_row(effect.lanes, [&](int lane) -> std::string {
    if (has_lane(effect.bad_lanes, lane)) return kUnsetValue;
    if (!symbols_[type].is_address()) return symbols_.show(type, bits[lane]);
    return cells_.show_pointer(bits[lane], symbols_[type].of, texts_.entry(effect.names, lane));
  });
}

TermId Narrator::read_term(int effect, TypeId type, const Row& bits) {
  const bool is_address = type != kNoType && symbols_[type].is_address();
  if (is_address) pointers_[effect] = {type, bits};
  return terms_.add(
      {.kind = Term::Kind::Read, .number = effect, .pointer = is_address ? effect : -1});
}

TermId Narrator::variable_term(int cell) {
  const auto [entry, is_new] = variable_terms_.try_emplace(cell);
  if (is_new) entry->second = terms_.add({.kind = Term::Kind::Variable, .number = cell});
  return entry->second;
}

}  // namespace warplab::sim::debug
