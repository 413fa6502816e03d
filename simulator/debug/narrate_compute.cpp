// How the narrator follows values through registers.

#include "simulator/debug/narrator.h"
#include "simulator/ptx/syntax.h"
#include "simulator/report/text.h"

namespace warplab::sim::debug {
namespace {

// "%ctaid.x" gives "blockIdx.x".
std::string special_name(const std::string& name) {
  static const std::map<std::string, std::string> kNames = {
      {"%tid", "threadIdx"}, {"%ctaid", "blockIdx"}, {"%ntid", "blockDim"}, {"%nctaid", "gridDim"}};
  const std::size_t dot = name.find('.');
  const auto found = kNames.find(name.substr(0, dot));
  return found != kNames.end() && dot != std::string::npos ? found->second + name.substr(dot)
                                                           : name;
}

// Of the many jumps that the compiler makes, only a `break` or the like has a place of its own.
bool is_written_jump(const Executable& executable, const Routine& routine, std::uint32_t pc) {
  const Instruction& jump = executable.code[pc];
  if (executable.code[jump.target].line == jump.line) return false;
  while (pc > routine.entry && executable.code[pc - 1].spot == jump.spot &&
         executable.code[pc - 1].compute.sum == Sum::Copy) {
    --pc;
  }
  return pc > routine.entry && executable.code[pc].statement[-1].spot != jump.spot;
}

}  // namespace

Narrator::HeldByLane& Narrator::held(Register holder) {
  std::vector<HeldByLane>& registers = warp_->levels[event_->depth].registers;
  if (registers.size() < meaning().routine->slots) registers.resize(meaning().routine->slots);
  return registers[holder.index];
}

const Operator& Narrator::current_operator() {
  // What the decoder adds to a statement only changes a value's width or its address space.
  const bool is_own = instruction_->counted && instruction_->statement != nullptr;
  return operators_.try_emplace(event_->pc, is_own ? instruction_->statement->opcode : "mov.b64")
      .first->second;
}

Narrator::HeldByLane Narrator::source(int number) {
  const Register holder = instruction_->source_list()[number];
  if (holder.in_frame()) return held(holder);
  const Type type = current_operator().source;
  const std::uint64_t bits = lane_value(&tape_.launch.constants[holder.index], holder.wide, 0);
  HeldByLane constant;
  constant.fill({terms_.add({.kind = Term::Kind::Constant,
                             .text = symbols_.show(symbols_.type_like(type), bits),
                             .type = type})});
  return constant;
}

// Reads the variable, if the value is one's.
TermId Narrator::use(const HeldByLane& value, LaneMask lanes) {
  const auto [term, first_origin] = value[first_lane(lanes)];
  if (terms_[term].kind != Term::Kind::Variable) return term;
  const std::vector<Effect>& effects = recording_.effects;
  const int cell = terms_[term].number;
  const bool is_set = first_origin >= 0;
  Effect read{.lanes = lanes,
              .call = is_set ? effects[first_origin].call : scope().call,
              .names = recording_.cells[cell].name,
              .cells = texts_.add(std::to_string(cell))};
  read.origins = texts_.add_row(lanes, [&](int lane) {
    return value[lane].origin < 0 ? "" : std::to_string(value[lane].origin);
  });
  const bool is_whole = is_set && effects[first_origin].lanes == lanes &&
                        texts_[read.origins].find(';') == std::string::npos;
  read.values =
      is_whole ? effects[first_origin].values : texts_.add_row(lanes, [&](int lane) -> std::string {
        const int origin = value[lane].origin;
        return origin < 0 ? kUnsetValue : texts_.entry(effects[origin].values, lane);
      });

  Pointer pointer;
  for (const int lane : lanes_of(lanes)) {
    const int origin = value[lane].origin;
    if (origin < 0 || has_lane(effects[origin].bad_lanes, lane)) read.bad_lanes |= lane_bit(lane);
    if (const auto written = pointers_.find(origin); written != pointers_.end()) {
      pointer.type = written->second.type;
      pointer.addresses[lane] = written->second.addresses[lane];
    }
  }
  if (pointer.type != kNoType) read.kind = EffectKind::Aside;
  return read_term(add_effect(read), pointer.type, pointer.addresses);
}

void Narrator::compute() {
  if (meaning().reads_special) return read_special();
  const Operator& operation = current_operator();
  const int count = instruction_->source_count;
  std::vector<HeldByLane> sources;
  sources.reserve(count);
  for (int at = 0; at < count; ++at) sources.push_back(source(at));
  // nvcc keeps a char or a bool in 16 bits, and clears the rest well before it is used.
  const bool clears_high_byte = operation.symbol == "&" && size_of(operation.result) == 2 &&
                                count == 2 && terms_[sources[1][0].term].text == "255";
  const bool is_copy =
      (operation.only_copies || clears_high_byte) && instruction_->action == Action::Compute;

  HeldByLane value = is_copy && count > 0 ? sources[0] : HeldByLane{};
  for_each_alike(is_copy ? 0 : event_->lanes, sources, [&](LaneMask lanes) {
    std::vector<TermId> operands;
    operands.reserve(sources.size());
    for (const HeldByLane& each : sources) operands.push_back(use(each, lanes));
    const TermId term = terms_.apply(operation, operands);
    for (const int lane : lanes_of(lanes)) value[lane] = {term};
  });
  for (int result = 0; result < instruction_->result_count; ++result)
    deliver(result, value, event_->lanes);
}

// A fragment's lanes mean nothing by themselves, so a product is told only by its name.
void Narrator::compute_opaquely(const std::string& name) {
  scope().is_pure = false;
  step();
  HeldByLane value;
  value.fill({terms_.add({.kind = Term::Kind::Function, .text = name, .operands = {0}})});
  for (int result = 0; result < instruction_->result_count; ++result)
    deliver(result, value, event_->lanes);
}

void Narrator::read_special() {
  const std::string& name = meaning().routine->register_names[instruction_->sources[0].name];
  Effect read{.kind = executable_.lines[instruction_->line].line == 0 ? EffectKind::Aside
                                                                      : EffectKind::Read,
              .lanes = event_->lanes,
              .names = texts_.add(special_name(name))};
  read.values = values_of(row(0), symbols_.type_like(Type::U32), read);
  HeldByLane value;
  value.fill({read_term(add_effect(read), kNoType, row(0))});
  deliver(0, value, event_->lanes);
}

// Puts a value in one of the instruction's results.
void Narrator::deliver(int result, const HeldByLane& value, LaneMask all) {
  const int variable = event_->rows > 0 && instruction_->action != Action::Exchange
                           ? meaning().variables[result]
                           : -1;
  HeldByLane& target = held(instruction_->result_list()[result]);
  for (const int lane : lanes_of(all)) target[lane] = value[lane];
  if (variable < 0) return;
  // The compiler moves a variable from register to register, even before anything has set it.
  const TermId own = variable_term(cells_.cell_of_variable(variable));
  for_each_alike(all, {value}, [&](LaneMask lanes) {
    const TermId term = value[first_lane(lanes)].term;
    const bool is_blank =
        instruction_->action == Action::Compute && current_operator().only_copies &&
        (event_->unset_in(result) & lanes) != 0 && terms_[term].kind == Term::Kind::Unknown;
    for (const int lane : lanes_of(is_blank ? lanes & event_->unset_in(result) : 0))
      target[lane] = {own};
    if (term != own && !is_blank) assign(result, lanes, use(value, lanes));
  });
}

void Narrator::assign(int result, LaneMask lanes, TermId term) {
  const int variable = meaning().variables[result];
  const int cell = cells_.cell_of_variable(variable);
  const TypeId type = symbols_.variables[variable].type;
  const Row& bits = row(result + (instruction_->touches_memory() ? 1 : 0));
  Effect write{.kind = EffectKind::Write,
               .lanes = lanes,
               .bad_lanes = event_->unset_in(result) & lanes,
               .call = scope().call,
               .names = recording_.cells[cell].name,
               .cells = texts_.add(std::to_string(cell))};
  write.values = values_of(bits, type, write);
  set_formula(write, term, symbols_[type].is_address());
  const int effect = add_effect(write);
  if (symbols_[type].is_address()) pointers_[effect] = {type, bits};
  const Held written{variable_term(cell), effect};
  HeldByLane& target = held(instruction_->result_list()[result]);
  for (const int lane : lanes_of(lanes)) target[lane] = written;
}

void Narrator::branch() {
  if (!instruction_->counted || executable_.lines[instruction_->line].line == 0) return;
  if (!instruction_->guarded) {
    if (is_written_jump(executable_, *meaning().routine, event_->pc)) step();
    return;
  }
  const HeldByLane guard = held(instruction_->guard);
  for_each_alike(event_->present, {guard}, [&](LaneMask lanes) {
    LaneMask holds = instruction_->guard_negated ? ~event_->lanes : event_->lanes;
    TermId term = use(guard, lanes);
    for (; terms_[term].kind == Term::Kind::Prefix && terms_[term].text == "!"; holds = ~holds) {
      term = terms_[term].operands[0];
    }
    step();
    if (terms_[term].kind < Term::Kind::Read) return;
    Effect test{.kind = EffectKind::Test, .lanes = lanes};
    test.values = texts_.add_row(
        lanes, [&](int lane) -> std::string { return has_lane(holds, lane) ? "true" : "false"; });
    set_formula(test, term);
    // The compiler makes sure of `this` by itself.
    const std::vector<int> uses = terms_.formula_of(term).uses;
    if (uses.size() == 1 && texts_[recording_.effects[uses[0]].names] == "this") return;
    add_effect(test);
  });
}

void Narrator::shuffle() {
  const HeldByLane offered = source(1);
  PerLane<int> offers{};
  for_each_alike(event_->lanes, {offered}, [&](LaneMask lanes) {
    const TermId term = use(offered, lanes);
    Effect offer{.kind = EffectKind::Aside, .lanes = lanes, .bad_lanes = event_->unset[0] & lanes};
    if (terms_[term].kind == Term::Kind::Read) {
      for (const int lane : lanes_of(lanes)) offers[lane] = terms_[term].number;
      return;
    }
    const Type type = terms_[term].type;
    offer.names = texts_.add("the value");
    offer.values =
        size_of(type) > 4 ? texts_.add("…") : values_of(row(1), symbols_.type_like(type), offer);
    set_formula(offer, term);
    const int effect = add_effect(offer);
    for (const int lane : lanes_of(lanes)) offers[lane] = effect;
  });

  Effect read{.lanes = event_->lanes};
  const auto for_source = [&](auto describe, const std::string& absent) {
    return texts_.add_row(read.lanes, [&](int lane) -> std::string {
      const auto from = static_cast<int>(row(0)[lane]);
      return has_lane(read.lanes, from) ? describe(recording_.effects[offers[from]], from) : absent;
    });
  };
  read.names = texts_.add_row(read.lanes, [&](int lane) {
    const auto from = static_cast<int>(row(0)[lane]);
    const int teller = has_lane(read.lanes, from) ? from : lane;
    const Effect& offer = recording_.effects[offers[teller]];
    if (teller != from || has_lane(offer.bad_lanes, from)) read.bad_lanes |= lane_bit(lane);
    return text(texts_.entry(offer.names, teller), " of lane ", from);
  });
  read.values = for_source(
      [&](const Effect& offer, int from) { return texts_.entry(offer.values, from); }, "absent");
  read.origins =
      for_source([&](const Effect&, int from) { return text(offers[from], '.', from); }, "?");
  HeldByLane value;
  value.fill({read_term(add_effect(read), kNoType, row(1))});
  deliver(0, value, read.lanes);
  if (instruction_->result_count > 1) deliver(1, {}, read.lanes);
}

}  // namespace warplab::sim::debug
