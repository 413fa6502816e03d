// How the narrator follows values through memory.

#include "simulator/debug/narrator.h"
#include "simulator/device/lane_math.h"
#include "simulator/ptx/opcode.h"
#include "simulator/ptx/syntax.h"
#include "simulator/report/text.h"

namespace warplab::sim::debug {
namespace {

constexpr const char* kSeveralScalars =
    "";  // the name of the function that holds them side by side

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

// Each word is told as a read of its source, and a write of that value.
void Narrator::land_copy() {
  instruction_ = &executable_.code[event_->landed_pc];
  const MemoryDetails& memory = instruction_->memory;
  const Row& origins = row(1 + memory.elements);
  const LaneMask from_somewhere =
      event_->lanes & lanes_where([&](int lane) { return origins[lane] != 0; });
  for (int element = 0; element < memory.elements; ++element) {
    for (const LaneMask lanes : {from_somewhere, event_->lanes & ~from_somewhere}) {
      if (lanes == 0) continue;
      ElementAccess to{element, lanes}, from = to;
      for (const int lane : lanes_of(lanes)) {
        to.locations[lane] = cells_.locate(address_of(to, lane), memory.space);
        from.locations[lane] = cells_.locate(origins[lane] + sizeof(std::uint32_t) * element,
                                             instruction_[-1].memory.space);
      }
      for (const Piece& target : pieces_of(to)) {
        TermId term = 0;
        if (!is_remnant() && lanes == from_somewhere &&
            target.part.bytes == symbols_[target.type].size) {
          Piece source = piece_of(from, target.part.from, target.type);
          source.part = target.part;
          const Row bits = gather(source, 1 + element, 0).value_or(Gathered{}).bits;
          Effect read = effect_on(source, EffectKind::Read, bits, event_->unset[element]);
          read.origins = texts_.add("?");
          term = read_term(add_effect(read), kNoType, bits);
        }
        store_from(target, 1 + element, event_->unset[element], term);
      }
    }
  }
}

void Narrator::access_element(int element, LaneMask lanes, int pointer) {
  ElementAccess access{element, lanes, pointer};
  const bool in_library = executable_.lines[instruction_->line].line == 0;
  LaneMask on_stack = 0;
  for (const int lane : lanes_of(lanes)) {
    const Location& location = access.locations[lane] =
        cells_.locate(address_of(access, lane), instruction_->memory.space);
    if (location.object < 0 && location.space == Space::Local) on_stack |= lane_bit(lane);
    if (in_library && cells_.is_of_library(location)) lanes &= ~lane_bit(lane);
  }
  if (!is_remnant() && lanes != access.lanes && instruction_->action == Action::Load) {
    deliver(element, {}, access.lanes & ~lanes);
  }
  if (on_stack != 0 && !is_remnant()) pass_through_stack(element, on_stack, access.locations);
  lanes &= ~on_stack;
  if (lanes == 0) return;

  std::vector<HeldByLane> operands;
  if (!is_remnant()) {
    scope().is_pure = false;
    const bool is_store = instruction_->action == Action::Store;
    for (int at = 1; at < instruction_->source_count; ++at) {
      if (!is_store || at == 1 + element) operands.push_back(source(at));
    }
  }
  for_each_alike(lanes, operands, [&](LaneMask alike) {
    access.lanes = alike;
    const std::vector<Piece> pieces = pieces_of(access);
    if (instruction_->action == Action::Load) return load(pieces, element, alike);
    if (pieces.empty()) return;
    if (instruction_->action == Action::Atomic) return update(pieces[0], operands);
    store(pieces, element, operands.empty() ? 0 : use(operands[0], alike));
  });
}

void Narrator::load(const std::vector<Piece>& pieces, int element, LaneMask lanes) {
  Term several{Term::Kind::Function, kSeveralScalars};
  for (const Piece& piece : pieces) several.operands.push_back(load(piece, element));
  HeldByLane value;
  if (!pieces.empty()) value.fill({pieces.size() == 1 ? several.operands[0] : terms_.add(several)});
  deliver(element, value, lanes);
}

void Narrator::store(const std::vector<Piece>& pieces, int element, TermId whole) {
  const Term stored = terms_[whole];
  const bool is_split = stored.kind == Term::Kind::Function && stored.text == kSeveralScalars &&
                        stored.operands.size() == pieces.size();
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    store_from(pieces[at], 1 + element, event_->unset[element],
               is_split ? stored.operands[at] : whole);
  }
}

// Arguments and temporaries have no names, so their terms are simply kept.
void Narrator::pass_through_stack(int element, LaneMask all, const PerLane<Location>& locations) {
  if (locations[first_lane(all)].frame != event_->stack_offset) scope().is_pure = false;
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

// One element of an instruction may hold several scalars, such as both halves of a float2. The copy
// of a struct may also take a scalar in parts, and takes the padding, which has no pieces.
std::vector<Narrator::Piece> Narrator::pieces_of(const ElementAccess& access) {
  const MemoryDetails& memory = instruction_->memory;
  const int size = size_of(memory.type);
  const int first = first_lane(access.lanes);
  const Location& location = access.locations[first];
  const TypeId pointee = pointee_of(access);
  const TypeId declared = location.object >= 0 ? cells_.declared_type(location.object) : kNoType;
  if (pointee == kNoType && declared == kNoType) return {piece_of(access, 0, kNoType)};
  // A function returns a bool or a short in 32 bits.
  if (pointee == kNoType && symbols_[declared].is_scalar() && symbols_[declared].size < size) {
    return {piece_of(access, 0, declared)};
  }
  const std::int64_t start =
      pointee != kNoType ? static_cast<std::int64_t>(address_of(access, first) -
                                                     pointers_.at(access.pointer).addresses[first])
                         : location.offset;

  std::vector<Piece> pieces;
  for (int at = 0; at < size;) {
    const Scalar scalar = pointee != kNoType ? symbols_.scalar_in_array(pointee, start + at)
                                             : symbols_.scalar_at(declared, start + at);
    const std::int64_t earlier = start + at - scalar.start;  // of its bytes
    if (scalar.type == kNoType) {
      ++at;
      continue;
    }
    const SourceType type = symbols_[scalar.type];
    const auto bytes = static_cast<int>(std::min<std::int64_t>(type.size - earlier, size - at));
    const bool is_member = scalar.path.find('.') != std::string::npos;
    const bool is_reinterpreted =
        is_float(memory.type) ? !type.is_real() || type.size != size
                              : !is_member && (bytes < type.size || (type.size == 1 && size > 1));
    if (is_reinterpreted || bytes <= 0) return {piece_of(access, 0, kNoType)};
    Piece& piece =
        pieces.emplace_back(piece_of(access, at - static_cast<int>(earlier), scalar.type));
    piece.part = {at, static_cast<int>(earlier), bytes};
    at += bytes;
  }
  return pieces;
}

Address Narrator::address_of(const ElementAccess& access, int lane) const {
  return row(0)[lane] + Address{1} * access.element * size_of(instruction_->memory.type);
}

// A pointer's own address is generic, so it says nothing of an access that is not.
TypeId Narrator::pointee_of(const ElementAccess& access) const {
  const Space space = instruction_->memory.space;
  if (access.pointer < 0 || space == Space::Shared || space == Space::Local) return kNoType;
  return symbols_[pointers_.at(access.pointer).type].of;
}

// With no `scalar`, it is of the instruction's own type.
Narrator::Piece Narrator::piece_of(const ElementAccess& access, int at, TypeId scalar) {
  const TypeId pointee = pointee_of(access);
  const int first = first_lane(access.lanes);
  Piece piece{scalar != kNoType ? scalar : symbols_.type_like(instruction_->memory.type),
              access.lanes};
  piece.part.bytes = static_cast<int>(symbols_[piece.type].size);
  const TypeId element = scalar != kNoType && pointee != kNoType ? pointee : piece.type;
  for (const int lane : lanes_of(access.lanes)) {
    Location& location = piece.locations[lane] = access.locations[lane];
    location.offset += at;
    location.slot += at;
    if (!cells_.is_inside(location, symbols_[piece.type].size)) piece.outside |= lane_bit(lane);
    piece.cells[lane] = -1;
    if (location.object < 0) continue;
    if (lane == first || location.object != access.locations[first].object) {
      const Text pointers = pointee != kNoType ? recording_.effects[access.pointer].names : 0;
      cells_.note_view(location.object, texts_.entry(pointers, lane), element, piece.type);
    }
    piece.cells[lane] = cells_.cell_at(location);
  }
  const Location& own = access.locations[first];
  piece.call = own.space == Space::Local ? owner_of(own, first) : 0;
  piece.cell_row = texts_.add_row(access.lanes, [&](int lane) {
    return piece.cells[lane] < 0 ? "" : std::to_string(piece.cells[lane]);
  });
  piece.names = texts_.add_row(access.lanes, [&](int lane) {
    const Address address = address_of(access, lane) + at;
    if (pointee != kNoType) return spelling_of(access.pointer, lane, address);
    return piece.cells[lane] < 0 ? '*' + hex(address)
                                 : texts_[recording_.cells[piece.cells[lane]].name];
  });
  return piece;
}

// Adds the piece's bytes, from this row, to those that its scalar has had. Returns them all once
// the scalar is whole. `term` is that of a part which is stored.
std::optional<Narrator::Gathered> Narrator::gather(const Piece& piece, int number, TermId term) {
  const auto [from, to, bytes] = piece.part;
  const bool is_whole = bytes == symbols_[piece.type].size;
  const std::tuple key(warp_number_, piece.cell_row, instruction_->action);
  Gathered so_far = is_whole ? Gathered{} : gathered_[key];
  for (const int lane : lanes_of(piece.lanes)) {
    so_far.bits[lane] |= ((row(number)[lane] >> 8 * from) & low_bytes_mask(bytes)) << 8 * to;
  }
  so_far.bytes += bytes;
  so_far.term = std::max(so_far.term, term);
  if (so_far.bytes < symbols_[piece.type].size) {
    gathered_[key] = so_far;
    return std::nullopt;
  }
  gathered_.erase(key);
  return so_far;
}

Effect Narrator::effect_on(const Piece& piece, EffectKind kind, const Row& bits, LaneMask unset) {
  Effect effect{.kind = kind,
                .lanes = piece.lanes,
                .bad_lanes = unset & piece.lanes,
                .call = piece.call,
                .names = piece.names,
                .cells = piece.cell_row};
  effect.values = values_of(bits, piece.type, effect);
  effect.bad_lanes |= piece.outside;
  if (piece.outside == 0 || kind == EffectKind::Write) return effect;
  effect.values = texts_.add_row(piece.lanes, [&](int lane) {
    return has_lane(piece.outside, lane) ? kOutOfBounds : texts_.entry(effect.values, lane);
  });
  return effect;
}

// A write that has been folded away leaves an older one as the last known, so the values must
// agree. Global memory takes an unset value as some number, once that has been reported.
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
  const std::string written = texts_.entry(recording_.effects[last.effect].values, last.lane);
  if (written != value && written != kUnsetValue) return "?";
  return std::to_string(last.effect) + (last.lane == lane ? "" : '.' + std::to_string(last.lane));
}

TermId Narrator::load(const Piece& piece, int element) {
  const bool is_address = symbols_[piece.type].is_address();
  const std::optional<Gathered> whole = gather(piece, 1 + element, 0);
  if (!whole) return 0;
  Effect read = effect_on(piece, EffectKind::Read, whole->bits, event_->unset[element]);
  if (is_address && read.bad_lanes == 0) read.kind = EffectKind::Aside;
  read.origins =
      texts_.add_row(piece.lanes, [&](int lane) { return origin_of(piece, lane, read.values); });
  return read_term(add_effect(read), piece.type, whole->bits);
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

void Narrator::store_from(const Piece& piece, int number, LaneMask unset, TermId term) {
  const bool is_address = symbols_[piece.type].is_address();
  const std::optional<Gathered> whole = gather(piece, number, term);
  if (!whole) return;
  Effect write = effect_on(piece, EffectKind::Write, whole->bits, unset);
  set_formula(write, whole->term, is_address);
  const int effect = add_effect(write);
  if (is_address) pointers_[effect] = {piece.type, whole->bits};
  for (const int lane : lanes_of(piece.lanes)) note_written(piece, lane, effect);
}

void Narrator::update(const Piece& piece, const std::vector<HeldByLane>& operands) {
  constexpr int kNewValues = 3;
  if (is_remnant()) return store_from(piece, kNewValues, event_->unset[0], 0);
  std::vector<TermId> terms{0};
  for (const HeldByLane& operand : operands) terms.push_back(use(operand, piece.lanes));

  // Each lane reads what the one before it wrote, so the write needs its number beforehand.
  Effect read = effect_on(piece, EffectKind::Read, row(1), event_->unset[0]);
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
  store_from(piece, kNewValues, name == "exch" ? 0 : event_->unset[0],
             name == "exch" ? terms[1] : terms_.apply(Operator(name), terms));
  HeldByLane old;
  old.fill({terms[0]});
  if (instruction_->result_count > 0) deliver(0, old, piece.lanes);
}

}  // namespace warplab::sim::debug
