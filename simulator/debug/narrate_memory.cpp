// How the narrator follows values through memory.

#include "simulator/debug/narrator.h"
#include "simulator/ptx/opcode.h"
#include "simulator/ptx/syntax.h"
#include "simulator/report/text.h"

namespace warplab::sim::debug {
namespace {

constexpr const char* kSeveralScalars =
    "";  // the name of the function that holds them side by side

// Whether an instruction of type `moved` can be moving this scalar, as a whole and as what it is.
bool is_moved_by(const SourceType& scalar, Type moved, std::int64_t room) {
  if (scalar.size == 0 || scalar.size > room) return false;
  return !is_float(moved) || (scalar.is_real() && scalar.size == size_of(moved));
}

}  // namespace

void Narrator::access_memory() {
  const Register address = instruction_->sources[0];
  const HeldByLane addresses = address.in_frame() && !is_remnant() ? held(address) : HeldByLane{};
  for_each_alike(event_->lanes, {addresses}, [&](LaneMask lanes) {
    const int pointer = terms_[use(addresses, lanes)].pointer;
    for (int element = 0; element < instruction_->memory.elements; ++element) {
      access_element(element, lanes, pointer);
    }
  });
}

void Narrator::access_element(int element, LaneMask lanes, int pointer) {
  const MemoryDetails& memory = instruction_->memory;
  PerLane<Location> locations;
  LaneMask nameless = 0;
  for (const int lane : lanes_of(lanes)) {
    const Address address = row(0)[lane] + Address{1} * element * size_of(memory.type);
    locations[lane] = cells_.locate(address, memory.space);
    if (locations[lane].object < 0 && locations[lane].space == Space::Local)
      nameless |= lane_bit(lane);
  }
  if (nameless != 0 && !is_remnant()) pass_through_stack(element, nameless, locations);
  lanes &= ~nameless;
  if (lanes == 0) return;
  if (!is_remnant()) scope().is_pure = false;

  std::vector<HeldByLane> operands;
  if (instruction_->action == Action::Store && !is_remnant()) operands = {source(1 + element)};
  for (int at = 1; instruction_->action == Action::Atomic && at < instruction_->source_count;
       ++at) {
    if (!is_remnant()) operands.push_back(source(at));
  }
  for_each_alike(lanes, operands, [&](LaneMask alike) {
    const std::vector<Piece> pieces = pieces_of(element, alike, pointer, locations);
    if (instruction_->action == Action::Atomic) return update(pieces[0], operands);
    if (instruction_->action == Action::Store) {
      const TermId whole = operands.empty() ? 0 : use(operands[0], alike);
      const Term stored = terms_[whole];
      const bool is_split = stored.kind == Term::Kind::Function && stored.text == kSeveralScalars &&
                            stored.operands.size() == pieces.size();
      for (std::size_t at = 0; at < pieces.size(); ++at) {
        store(pieces[at], element, is_split ? stored.operands[at] : whole);
      }
      return;
    }
    Term several{Term::Kind::Function, kSeveralScalars};
    for (const Piece& piece : pieces) several.operands.push_back(load(piece, element));
    HeldByLane value;
    value.fill({pieces.size() == 1 ? several.operands[0] : terms_.add(several)});
    deliver(element, value, alike);
  });
}

// Arguments and temporaries have no names, so their terms are simply kept.
void Narrator::pass_through_stack(int element, LaneMask all, const PerLane<Location>& locations) {
  if (instruction_->action == Action::Load) {
    HeldByLane value;
    for (const int lane : lanes_of(all)) value[lane] = warp_->stack[locations[lane].slot][lane];
    return deliver(element, value, all);
  }
  const HeldByLane value = source(1 + element);
  for_each_alike(all, {value}, [&](LaneMask lanes) {
    const TermId term = use(value, lanes);
    for (const int lane : lanes_of(lanes)) warp_->stack[locations[lane].slot][lane] = {term};
  });
}

// "row[2].x"
std::string Narrator::spelling_of(int pointer, int lane, Address address) const {
  const auto& [type, addresses] = pointers_.at(pointer);
  const TypeId pointee = symbols_[type].of;
  const std::string name = texts_.entry(recording_.effects[pointer].names, lane);
  const auto offset = static_cast<std::int64_t>(address - addresses[lane]);
  const std::string path = symbols_.scalar_in_array(pointee, offset).path;
  if (!path.starts_with("[0]")) return name + path;
  if (name == "this" && path.size() > 4) return "this->" + path.substr(4);
  return name + path.substr(symbols_[type].form == SourceType::Form::Reference ? 3 : 0);
}

int Narrator::owner_of(const Location& location, int lane) {
  for (std::uint32_t depth = is_remnant() ? warp_->fold_depth : event_->depth; depth > 0; --depth) {
    const Scope& owner = scopes_[warp_->levels[depth].scopes[lane]];
    if (owner.stack_offset == location.frame) return owner.call;
  }
  return 0;
}

// One instruction may move several scalars at once, such as both halves of a float2.
std::vector<Narrator::Piece> Narrator::pieces_of(int element, LaneMask lanes, int pointer,
                                                 const PerLane<Location>& locations) {
  const Type moved = instruction_->memory.type;
  const int size = size_of(moved);
  const int first = first_lane(lanes);
  // A pointer's own address is generic, whatever the instruction's is.
  const bool is_generic =
      instruction_->memory.space != Space::Shared && instruction_->memory.space != Space::Local;
  const TypeId pointee =
      pointer >= 0 && is_generic ? symbols_[pointers_.at(pointer).type].of : kNoType;
  const TypeId declared =
      locations[first].object >= 0 ? cells_.declared_type(locations[first].object) : kNoType;
  const auto address_of = [&](int lane, int at) {
    return row(0)[lane] + Address{1} * element * size + at;
  };
  const auto scalar_at = [&](int at) -> TypeId {
    const std::int64_t offset =
        pointee != kNoType ? static_cast<std::int64_t>(address_of(first, at) -
                                                       pointers_.at(pointer).addresses[first])
                           : locations[first].offset + at;
    if (pointee == kNoType && declared == kNoType) return kNoType;
    const Scalar scalar = pointee != kNoType ? symbols_.scalar_in_array(pointee, offset)
                                             : symbols_.scalar_at(declared, offset);
    const bool fits = scalar.type != kNoType && scalar.start == offset &&
                      is_moved_by(symbols_[scalar.type], moved, size - at);
    return fits ? scalar.type : kNoType;
  };

  std::vector<Piece> pieces;
  for (int at = 0; at < size; at += static_cast<int>(symbols_[pieces.back().type].size)) {
    const TypeId own = scalar_at(at);
    // Bytes that are moved together are a number of another type, unless they are a struct's.
    const bool is_cast = own == kNoType || (symbols_[own].size == 1 && size > 1 &&
                                            pointee != kNoType && symbols_[pointee].is_scalar());
    if (is_cast && at > 0) break;
    Piece& piece = pieces.emplace_back(Piece{is_cast ? symbols_.type_like(moved) : own, lanes});
    piece.shift = 8 * at;
    const std::string pointer_name =
        pointee != kNoType ? texts_.entry(recording_.effects[pointer].names, first) : "";
    for (const int lane : lanes_of(lanes)) {
      Location& location = piece.locations[lane] = locations[lane];
      location.offset += at;
      location.slot += at;
      if (!cells_.is_inside(location, symbols_[piece.type].size)) piece.outside |= lane_bit(lane);
      piece.cells[lane] = -1;
      if (location.object < 0) continue;
      if (lane == first || location.object != locations[first].object) {
        cells_.note_view(location.object, pointer_name,
                         is_cast || pointee == kNoType ? piece.type : pointee, piece.type);
      }
      piece.cells[lane] = cells_.cell_at(location);
    }
    piece.call = locations[first].space == Space::Local ? owner_of(locations[first], first) : 0;
    piece.cell_row = texts_.add_row(lanes, [&](int lane) {
      return piece.cells[lane] < 0 ? "" : std::to_string(piece.cells[lane]);
    });
    piece.names = texts_.add_row(lanes, [&](int lane) {
      if (pointee != kNoType) return spelling_of(pointer, lane, address_of(lane, at));
      const int cell = piece.cells[lane];
      return cell < 0 ? '*' + hex(address_of(lane, at)) : texts_[recording_.cells[cell].name];
    });
  }
  return pieces;
}

Effect Narrator::effect_on(const Piece& piece, EffectKind kind, int number, LaneMask unset) {
  Effect effect{.kind = kind,
                .lanes = piece.lanes,
                .bad_lanes = unset & piece.lanes,
                .call = piece.call,
                .names = piece.names,
                .cells = piece.cell_row};
  effect.values = values_of(row(number), piece.shift, piece.type, effect);
  effect.bad_lanes |= piece.outside;
  if (piece.outside == 0 || kind == EffectKind::Write) return effect;
  effect.values = texts_.add_row(piece.lanes, [&](int lane) {
    return has_lane(piece.outside, lane) ? kOutOfBounds : texts_.entry(effect.values, lane);
  });
  return effect;
}

// A write that has been folded away leaves an older one as the last known, so the values must
// agree.
std::string Narrator::origin_of(const Piece& piece, int lane, Text values) {
  if (has_lane(piece.outside, lane)) return "";
  const Location& location = piece.locations[lane];
  const std::string value = texts_.entry(values, lane);
  LastWrite last = last_writes_[piece.cells[lane]];
  if (location.space == Space::Local) {
    const Held known = warp_->stack[location.slot][lane];
    last = {known.term == variable_term(piece.cells[lane]) ? known.origin : -1, lane};
  }
  if (last.effect >= static_cast<int>(recording_.effects.size()))
    return text(last.effect, '.', last.lane);
  if (location.space == Space::Global) {
    const std::uint64_t stamp = row(1 + instruction_->memory.elements)[lane];
    if (!Stamp::is_of_block(stamp, tape_.launch.config.number, tape_.block))
      return Stamp::show(stamp);
  }
  if (last.effect < 0) return value == kUnsetValue ? "" : "?";
  if (texts_.entry(recording_.effects[last.effect].values, last.lane) != value) return "?";
  return std::to_string(last.effect) + (last.lane == lane ? "" : '.' + std::to_string(last.lane));
}

TermId Narrator::load(const Piece& piece, int element) {
  const bool is_address = symbols_[piece.type].is_address();
  Effect read = effect_on(piece, EffectKind::Read, 1 + element, event_->unset[element]);
  if (is_address && read.bad_lanes == 0) read.kind = EffectKind::Aside;
  read.origins =
      texts_.add_row(piece.lanes, [&](int lane) { return origin_of(piece, lane, read.values); });
  return read_term(add_effect(read), piece.type, row(1 + element));
}

void Narrator::note_written(const Piece& piece, int lane, int effect) {
  if (has_lane(piece.outside, lane)) return;
  const Location& location = piece.locations[lane];
  if (location.space == Space::Local) {
    warp_->stack[location.slot][lane] = {variable_term(piece.cells[lane]), effect};
  } else {
    last_writes_[piece.cells[lane]] = {effect, lane};
  }
}

void Narrator::store(const Piece& piece, int element, TermId term) {
  const bool is_address = symbols_[piece.type].is_address();
  Effect write = effect_on(piece, EffectKind::Write, 1 + element, event_->unset[element]);
  set_formula(write, term, is_address);
  const int effect = add_effect(write);
  if (is_address) pointers_[effect] = {piece.type, row(1 + element)};
  for (const int lane : lanes_of(piece.lanes)) note_written(piece, lane, effect);
}

void Narrator::update(const Piece& piece, const std::vector<HeldByLane>& operands) {
  constexpr int kNewValues = 3;
  if (is_remnant()) return store(piece, kNewValues - 1, 0);
  std::vector<TermId> terms{0};
  for (const HeldByLane& operand : operands) terms.push_back(use(operand, piece.lanes));

  // Each lane reads what the one before it wrote, so the write needs its number beforehand.
  Effect read = effect_on(piece, EffectKind::Read, 1, event_->unset[0]);
  const int write = static_cast<int>(recording_.effects.size()) + 1;
  PerLane<std::string> origins;
  const bool is_reversed = tape_.launch.run_order.reverses_lanes();
  for (LaneMask rest = piece.lanes; rest != 0;) {
    const int lane = is_reversed ? last_lane(rest) : first_lane(rest);
    rest &= ~lane_bit(lane);
    origins[lane] = origin_of(piece, lane, read.values);
    note_written(piece, lane, write);
  }
  read.origins = texts_.add_row(piece.lanes, [&](int lane) { return origins[lane]; });
  step();
  read.step = static_cast<int>(recording_.steps.size()) - 1;
  recording_.effects.push_back(read);
  terms[0] = read_term(write - 1, kNoType, row(1));

  Opcode opcode(instruction_->statement->opcode);
  const std::initializer_list<std::string_view> names = {"add", "and", "or",  "xor", "min",
                                                         "max", "inc", "dec", "cas", "exch"};
  const std::string name(names.begin()[opcode.take_one_of(names).value_or(0)]);
  store(piece, kNewValues - 1, name == "exch" ? terms[1] : terms_.apply(Operator(name), terms));
  HeldByLane old;
  old.fill({terms[0]});
  if (instruction_->result_count > 0) deliver(0, old, piece.lanes);
}

}  // namespace warplab::sim::debug
