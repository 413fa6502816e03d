// Textures and surfaces.

#include "simulator/decode/function_decoder.h"

namespace warplab::sim {

namespace {

Geometry take_geometry(Opcode& opcode) {
  return static_cast<Geometry>(
      required(opcode.take_one_of({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"})));
}

// The handle, the layer and three coordinates, from [handle, {layer?, coordinates}].
std::vector<Register> read_place(FunctionDecoder& decoder, const ptx::Operand& place,
                                 Geometry geometry, Type type) {
  constexpr std::array<std::size_t, 7> kAxes{1, 2, 3, 1, 2, 3, 3};
  const std::size_t axes = kAxes[static_cast<int>(geometry)];
  const std::size_t layers = geometry == Geometry::Layered1 || geometry == Geometry::Layered2 ||
                                     geometry == Geometry::LayeredCube
                                 ? 1
                                 : 0;
  if (place.items.size() < layers + axes) throw CannotDecode();
  std::vector<Register> sources(5, decoder.builder().constant(0, false));
  sources[0] = decoder.read({.name = place.name}, Type::U64);
  if (layers != 0) sources[1] = decoder.read(place.items[0], Type::U32);
  for (std::size_t axis = 0; axis < axes; ++axis)
    sources[2 + axis] = decoder.read(place.items[layers + axis], type);
  return sources;
}

void read_gradient(FunctionDecoder& decoder, const ptx::Operand& gradient,
                   std::vector<Register>& sources) {
  const std::vector<ptx::Operand> parts = flatten(gradient);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sources.push_back(axis < parts.size() ? decoder.read(parts[axis], Type::F32)
                                          : decoder.builder().constant(0, false));
  }
}

}  // namespace

// tex.geometry.v4.result.coordinate results, [place], (level | gradient, gradient)?
void decode_fetch(FunctionDecoder& decoder, Opcode& opcode) {
  TextureDetails details{.geometry = take_geometry(opcode)};
  if (opcode.name() == "tld4")
    details.gathered_channel =
        static_cast<std::int8_t>(required(opcode.take_one_of({"r", "g", "b", "a"})));
  const std::size_t extras = opcode.take_one_of({"base", "level", "grad"}).value_or(0);
  if (!opcode.take("v4") || size_of(required(opcode.take_type())) != 4) throw CannotDecode();
  const Type coordinate = required(opcode.take_type());
  details.has_whole_coordinates = is_integer(coordinate);

  const std::vector<ptx::Operand>& operands = decoder.operands(2 + extras, 2 + extras);
  std::vector<Register> sources = read_place(decoder, operands[1], details.geometry, coordinate);
  if (extras == 1) sources.push_back(decoder.read(operands[2], Type::F32));
  for (std::size_t at = 2; extras == 2 && at < 4; ++at)
    read_gradient(decoder, operands[at], sources);
  std::vector<Register> results;
  for (const ptx::Operand& channel : flatten(operands[0]))
    results.push_back(decoder.write(channel, Type::B32));
  if (results.size() != 4) throw CannotDecode();

  Instruction instruction = make_instruction(Action::Fetch, results, sources);
  instruction.texture = details;
  decoder.emit(instruction);
  decoder.emit_part(Action::Load, {.space = Space::Global, .read_only = true}, {});
}

void decode_texture_query(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take("b32");
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  Instruction instruction =
      make_instruction(Action::Measure, {decoder.write(operands[0], Type::B32)},
                       {decoder.read({.name = operands[1].name}, Type::U64)});
  instruction.target = required(opcode.take_one_of({"width", "height", "depth"}));
  decoder.emit(instruction);
}

// suld.b results, [place]      sust.b [place], values      sured.b.operation [place], value
void decode_surface_access(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("b")) throw CannotDecode();
  opcode.take_one_of({"ca", "cg", "cs", "cv", "wb", "wt"});
  const bool loads = opcode.name() == "suld";
  const TextureDetails details{
      take_geometry(opcode),
      static_cast<TextureDetails::Edges>(required(opcode.take_one_of({"trap", "clamp", "zero"})))};
  MemoryDetails memory{.space = Space::Global};
  memory.elements = 1 << opcode.take_one_of({"v1", "v2", "v4"}).value_or(0);
  memory.synchronises = opcode.name() == "sured";
  if (memory.synchronises) memory.in_global = required(find_atomic(opcode, true));
  memory.type = memory.synchronises ? memory.in_global.type : required(opcode.take_type());
  memory.size = memory.elements * size_of(memory.type);

  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  const std::vector<ptx::Operand> values = flatten(operands[loads ? 0 : 1]);
  if (values.size() != memory.elements || memory.size > 16) throw CannotDecode();
  const Register address = decoder.temporary(true), is_inside = decoder.temporary(false);
  Instruction locate =
      make_instruction(Action::Locate, {address, is_inside},
                       read_place(decoder, operands[loads ? 1 : 0], details.geometry, Type::S32));
  locate.texture = details;
  locate.memory.size = memory.size;
  locate.counted = false;
  decoder.emit(locate);

  std::vector<Register> results, sources{address};
  for (const ptx::Operand& value : values) {
    if (!loads) {
      sources.push_back(decoder.read(value, memory.type));
      continue;
    }
    const Register result = results.emplace_back(decoder.write(value, memory.type));
    decoder.emit_compute(result.wide ? "mov.b64" : "mov.b32", result,
                         {decoder.builder().constant(0, result.wide)});
  }
  const Action write = memory.synchronises ? Action::Atomic : Action::Store;
  Instruction access = make_instruction(loads ? Action::Load : write, results, sources);
  access.memory = memory;
  decoder.emit_where(is_inside, access);
}

}  // namespace warplab::sim
