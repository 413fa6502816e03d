// Moves fragments to and from memory: wmma.load, wmma.store, ldmatrix, stmatrix and movmatrix.
//
// Each becomes the plain loads or stores that a card makes, and a rearrangement among the lanes.
// So every check and counter of memory applies to them as it stands.
#include <algorithm>
#include <map>

#include "simulator/decode/function_decoder.h"
#include "simulator/device/lane_math.h"

namespace warplab::sim {

namespace {

constexpr int kRowBytes = 16;  // of the 8 x 8 matrices that ldmatrix moves
constexpr int kTileLines = Fragment::kLinesInATile;

// A byte of a matrix in memory, where each line is a row or a column.
struct BytePlace {
  std::uint32_t line = 0, byte = 0;
  auto operator<=>(const BytePlace&) const = default;
};

// The place of each byte of some registers, laid end to end. A byte may have none.
using Places = std::vector<std::optional<BytePlace>>;

// One load or store.
struct Pass {
  int bytes = 0;
  LaneMask lanes = kAllLanes;
  PerLane<BytePlace> starts{};

  int registers() const { return (bytes + 3) / 4; }
};

Places places_in(const std::vector<Pass>& passes) {
  Places places;
  for (const Pass& pass : passes) {
    for (int at = 0; at < pass.registers() * kWarpSize * 4; ++at) {
      const int lane = at / 4 % kWarpSize;
      const int byte = at / (4 * kWarpSize) * 4 + at % 4;
      places.emplace_back();
      if (has_lane(pass.lanes, lane) && byte < pass.bytes)
        places.back() = {pass.starts[lane].line, pass.starts[lane].byte + byte};
    }
  }
  return places;
}

Places places_in(const Fragment& fragment, bool is_by_rows) {
  const int bits = bits_of(fragment.element);
  Places places;
  for (std::size_t bit = 0; bit < fragment.cells.size() * bits; bit += 8) {
    const std::uint32_t row = fragment.cells[bit / bits] / fragment.columns;
    const std::uint32_t column = fragment.cells[bit / bits] % fragment.columns;
    places.emplace_back(BytePlace{
        is_by_rows ? row : column,
        static_cast<std::uint32_t>(((is_by_rows ? column : row) * bits + bit % bits) / 8)});
  }
  return places;
}

bool moves_in_units(const std::vector<std::uint16_t>& bytes, std::size_t unit) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] % unit != at % unit || bytes[at] / unit != bytes[at - at % unit] / unit)
      return false;
  }
  return true;
}

// The results repeat the places if there are more of them.
void emit_rearrangement(FunctionDecoder& decoder, const std::vector<Register>& results,
                        const Places& wanted, const std::vector<Register>& sources,
                        const Places& held, bool counted = false) {
  std::map<BytePlace, std::uint16_t> holders;
  for (std::size_t at = 0; at < held.size(); ++at) {
    if (held[at]) holders.try_emplace(*held[at], at);
  }
  std::vector<std::uint16_t> bytes(results.size() * kWarpSize * (results[0].wide ? 8 : 4));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::optional<BytePlace>& place = wanted[at % wanted.size()];
    bytes[at] = place ? holders[*place] : at % 4;
  }
  Rearrangement rearrangement;
  while (!moves_in_units(bytes, rearrangement.unit_bytes)) rearrangement.unit_bytes /= 2;
  for (std::size_t at = 0; at < bytes.size(); at += rearrangement.unit_bytes) {
    rearrangement.units.push_back(bytes[at] / rearrangement.unit_bytes);
  }

  std::vector<Rearrangement>& all = decoder.builder().executable().rearrangements;
  Instruction instruction = make_instruction(Action::Rearrange, results, sources);
  instruction.target = all.size();
  instruction.counted = counted;
  all.push_back(std::move(rearrangement));
  decoder.emit(instruction);
}

// Each of eight lanes gives the address of one row of a tile, as for ldmatrix.
std::vector<Pass> passes_by_whole_rows(const std::vector<BytePlace>& corners) {
  std::vector<Pass> passes;
  for (std::size_t row = 0; row < corners.size() * kTileLines; ++row) {
    const auto lane = static_cast<int>(row % kWarpSize);
    if (lane == 0) passes.push_back({kRowBytes, 0});
    const BytePlace corner = corners[row / kTileLines];
    passes.back().lanes |= lane_bit(lane);
    passes.back().starts[lane] = {corner.line + lane % kTileLines, corner.byte};
  }
  return passes;
}

// Where a tile's lines run across those of memory, the card moves 16-bit elements in pairs and
// transposes the tile. It moves others one by one.
std::vector<Pass> passes_for(const Fragment& fragment, bool is_by_rows, bool by_whole_rows) {
  const int bits = bits_of(fragment.element);
  const bool is_along = fragment.lines_are_rows == is_by_rows;
  const auto place = [&](int line, int element) {
    return BytePlace{static_cast<std::uint32_t>(line),
                     static_cast<std::uint32_t>(element * bits / 8)};
  };
  std::vector<Pass> passes;
  std::vector<BytePlace> corners;
  for (const Fragment::Tile tile : fragment.tiles) {
    const bool is_in_runs = is_along || bits == 16;
    const auto [line, first] = is_along ? tile : Fragment::Tile{tile.place, tile.line};
    if (is_in_runs) corners.push_back(place(line, first));
    for (int element = 0; element < (is_in_runs ? 1 : fragment.run); ++element) {
      Pass& pass = passes.emplace_back(Pass{(is_in_runs ? fragment.run : 1) * bits / 8});
      for (int lane = 0; lane < kWarpSize; ++lane) {
        const int across = lane / Fragment::kLanesOnALine;
        const int along = lane % Fragment::kLanesOnALine * fragment.run;
        pass.starts[lane] = is_in_runs ? place(line + across, first + along)
                                       : place(line + along + element, first + across);
      }
    }
  }
  return by_whole_rows && !corners.empty() && passes[0].bytes == 4 ? passes_by_whole_rows(corners)
                                                                   : passes;
}

struct Transfer {
  bool loads = true;
  Space space = Space::Generic;
  int element_bytes = 2;
  std::vector<Pass> passes;
  std::vector<BaseAndOffset> addresses;  // of each pass
  std::vector<ptx::Operand> registers;
  Type type = Type::B32;  // of those
  Places places;          // of their bytes
};

void emit_pass(FunctionDecoder& decoder, const Transfer& transfer, std::size_t number,
               std::vector<Register> words) {
  const Pass& pass = transfer.passes[number];
  const auto [base, offset] = transfer.addresses[number];
  if (!transfer.loads) words.insert(words.begin(), base);
  Instruction access = transfer.loads ? make_instruction(Action::Load, words, {base})
                                      : make_instruction(Action::Store, {}, words);
  access.memory = {.offset = offset,
                   .space = transfer.space,
                   .type = pass.bytes == 1 ? Type::B8 : Type::B32,
                   .elements = static_cast<std::uint8_t>(pass.registers()),
                   .size = static_cast<std::uint8_t>(pass.bytes),
                   .element_bytes = static_cast<std::uint8_t>(transfer.element_bytes)};
  if (pass.lanes == kAllLanes) return decoder.emit(access);
  PerLane<std::uint32_t> takes_part{};
  for (const int lane : lanes_of(pass.lanes)) takes_part[lane] = 1;
  decoder.emit_where(decoder.builder().constant(takes_part), access);
}

// The lanes meet before and after, since each touches bytes on behalf of others.
void emit_transfer(FunctionDecoder& decoder, const Transfer& transfer) {
  std::vector<Register> words, held;
  for (const Pass& pass : transfer.passes) {
    for (int word = 0; word < pass.registers(); ++word) words.push_back(decoder.temporary(false));
  }
  for (const ptx::Operand& each : transfer.registers) {
    held.push_back(transfer.loads ? decoder.write(each, transfer.type)
                                  : decoder.read(each, transfer.type));
  }
  if (held.size() * kWarpSize * size_of(transfer.type) < transfer.places.size() || held.size() > 8)
    throw CannotDecode();

  emit_convergence(decoder);
  if (!transfer.loads)
    emit_rearrangement(decoder, words, places_in(transfer.passes), held, transfer.places);
  auto next = words.begin();
  for (std::size_t number = 0; number < transfer.passes.size(); ++number) {
    const auto first = std::exchange(next, next + transfer.passes[number].registers());
    emit_pass(decoder, transfer, number, {first, next});
  }
  if (transfer.loads)
    emit_rearrangement(decoder, held, transfer.places, words, places_in(transfer.passes));
  emit_convergence(decoder);
}

// Each register is a tile of 8 x 8 elements of 16 bits. Tile n lies in lines 8n to 8n + 7.
Places places_in_tiles(std::size_t tiles, bool is_transposed) {
  Places places;
  for (std::uint32_t at = 0; at < tiles * kWarpSize * 4; ++at) {
    const std::uint32_t element = at / 2 % kTileLines;
    const std::uint32_t row = at / kRowBytes % kTileLines;
    const std::uint32_t top = at / (kRowBytes * kTileLines) * kTileLines;
    places.emplace_back(is_transposed ? BytePlace{top + element, 2 * row + at % 2}
                                      : BytePlace{top + row, 2 * element + at % 2});
  }
  return places;
}

BaseAndOffset address_for(FunctionDecoder& decoder, const Pass& pass, BaseAndOffset matrix,
                          Register stride_bytes) {
  PerLane<std::uint32_t> lines{}, bytes{};
  for (const int lane : lanes_of(pass.lanes)) {
    lines[lane] = pass.starts[lane].line;
    bytes[lane] = pass.starts[lane].byte;
  }
  KernelBuilder& builder = decoder.builder();
  const Register offset = decoder.computed(
      "mad.lo.u32", {builder.constant(lines), stride_bytes, builder.constant(bytes)});
  if (!matrix.base.wide) return {decoder.computed("add.u32", {matrix.base, offset}), matrix.offset};
  return {decoder.computed("mad.wide.u32", {offset, builder.constant(1, false), matrix.base}),
          matrix.offset};
}

}  // namespace

// wmma.load.a.row.shape.type registers, [address], stride?
// wmma.store.d.row.shape.type [address], registers, stride?
void decode_fragment_access(FunctionDecoder& decoder, Opcode& opcode) {
  const bool loads = required(opcode.take_one_of({"store", "load"})) == 1;
  const auto role =
      static_cast<MatrixRole>(std::min(required(opcode.take_one_of({"a", "b", "c", "d"})), 2));
  const bool is_by_rows = required(opcode.take_one_of({"col", "row"})) == 1;
  const Shape shape = take_shape(opcode);
  const Element element = required(take_element(opcode));
  const int bits = bits_of(element);
  const bool fits =
      role == MatrixRole::Sum ? bits >= 16 : shape.k * bits == 128 || shape.k * bits == 256;
  if (!fits || shape.m * shape.n > 256 || (bits == 64 && shape.k != 4)) throw CannotDecode();
  const Fragment fragment = fragment_of(role, element, shape);
  if (bits < 8 && fragment.lines_are_rows != is_by_rows) throw CannotDecode();

  const std::vector<ptx::Operand>& operands = decoder.operands(2, 3);
  const Space space = take_space(opcode);
  Transfer transfer{
      loads, space, std::max(bits / 8, 1),
      passes_for(fragment, is_by_rows, space == Space::Shared && role != MatrixRole::Sum)};
  transfer.registers = flatten(operands[loads ? 0 : 1]);
  transfer.type =
      fragment.is_wide() ? Type::F64 : (element == Element::F32 ? Type::F32 : Type::B32);
  transfer.places = places_in(fragment, is_by_rows);

  const auto number = [&](int value) { return decoder.builder().constant(value, false); };
  const Register stride = operands.size() == 3
                              ? decoder.read(operands[2], Type::U32)
                              : number(is_by_rows ? fragment.columns : fragment.rows);
  const Register stride_bytes =
      bits < 8 ? decoder.computed("shr.u32", {stride, number(bits == 4 ? 1 : 3)})
               : decoder.computed("mul.lo.u32", {stride, number(bits / 8)});
  const BaseAndOffset matrix = decoder.address(operands[loads ? 1 : 0]);
  for (const Pass& pass : transfer.passes)
    transfer.addresses.push_back(address_for(decoder, pass, matrix, stride_bytes));
  emit_transfer(decoder, transfer);
}

// ldmatrix registers, [row]      stmatrix [row], registers
void decode_matrix_rows(FunctionDecoder& decoder, Opcode& opcode) {
  const bool loads = opcode.name() == "ldmatrix";
  if (!opcode.take("sync") || !opcode.take("aligned") || !opcode.take("m8n8") ||
      !opcode.take("b16"))
    throw CannotDecode();
  const std::uint32_t tiles = 1U << required(opcode.take_one_of({"x1", "x2", "x4"}));
  std::vector<BytePlace> corners;
  for (std::uint32_t tile = 0; tile < tiles; ++tile) corners.push_back({tile * kTileLines, 0});
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  emit_transfer(decoder, {.loads = loads,
                          .space = take_space(opcode),
                          .passes = passes_by_whole_rows(corners),
                          .addresses = {decoder.address(operands[loads ? 1 : 0])},
                          .registers = flatten(operands[loads ? 0 : 1]),
                          .places = places_in_tiles(tiles, opcode.take("trans"))});
}

void decode_matrix_transpose(FunctionDecoder& decoder, Opcode& opcode) {
  for (const char* modifier : {"sync", "aligned", "m8n8", "trans", "b16"}) opcode.take(modifier);
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  const Register source = decoder.read(operands[1], Type::B32);
  emit_convergence(decoder);
  emit_rearrangement(decoder, {decoder.write(operands[0], Type::B32)}, places_in_tiles(1, true),
                     {source}, places_in_tiles(1, false), true);
}

}  // namespace warplab::sim
