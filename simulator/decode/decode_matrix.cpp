// The products of the tensor cores: wmma.mma, mma and wgmma.
#include <algorithm>
#include <charconv>

#include "simulator/decode/function_decoder.h"
#include "simulator/device/limits.h"

namespace warplab::sim {

namespace {

Type type_of_register(const Fragment& fragment) {
  if (fragment.is_wide()) return Type::F64;
  return fragment.element == Element::F32 ? Type::F32 : Type::B32;
}

std::vector<ptx::Operand> registers_in(const ptx::Operand& list, const Fragment& fragment) {
  std::vector<ptx::Operand> items = flatten(list);
  const bool may_repeat = fragment.element == Element::F16 && items.size() == 8;
  if (std::ssize(items) != fragment.registers() && !(may_repeat && fragment.registers() < 8))
    throw CannotDecode();
  return items;
}

int read_fragment(FunctionDecoder& decoder, const ptx::Operand& list, const Fragment& fragment,
                  std::vector<Register>& sources) {
  const std::vector<ptx::Operand> items = registers_in(list, fragment);
  for (int at = 0; at < fragment.registers(); ++at)
    sources.push_back(decoder.read(items[at], type_of_register(fragment)));
  return fragment.registers();
}

bool is_possible(const Arithmetic& sum, int depth) {
  const int line_bits = sum.shape.k * bits_of(sum.a);
  if (bits_of(sum.a) != bits_of(sum.b) || is_integer(sum.a) != is_integer(sum.b) || depth > 256)
    return false;
  if (sum.a == Element::F64) return sum.c == sum.a && sum.d == sum.a && sum.shape.k % 4 == 0;
  if (line_bits != 128 && line_bits != 256) return false;
  if (is_integer(sum.a)) return sum.a != Element::S32 && sum.c == Element::S32 && sum.d == sum.c;
  const auto is_sum = [](Element element) {
    return element == Element::F16 || element == Element::F32;
  };
  return sum.a != Element::F32 && is_sum(sum.c) && is_sum(sum.d);
}

// `elements` are those of D, A, B and C.
Product product_of(FunctionDecoder& decoder, Opcode& opcode, Shape shape,
                   std::array<Element, 4> elements, Product product) {
  const Shape held{shape.m, shape.n, product.is_sparse ? shape.k / 2 : shape.k};
  const auto [d, a, b, c] = elements;
  product.arithmetic = {
      held, a, b,
      c,    d, summation_on(decoder.builder().program().device().arch, a, product.is_warpgroup)};
  product.arithmetic.saturates = opcode.take("satfinite") && is_integer(a);
  if (opcode.take("popc"))
    product.arithmetic.counts_xor = required(opcode.take_one_of({"and", "xor"})) == 1;
  opcode.take("rn");
  if (shape.m > 32 || (shape.n > 32 && !product.is_warpgroup) ||
      !is_possible(product.arithmetic, shape.k))
    throw CannotDecode();
  product.a = fragment_of(MatrixRole::A, a, held);
  product.b = fragment_of(MatrixRole::B, b, shape);
  product.c = fragment_of(MatrixRole::Sum, c, shape);
  product.d = fragment_of(MatrixRole::Sum, d, shape);
  return product;
}

void emit_product(FunctionDecoder& decoder, Product product, const std::vector<Register>& sources) {
  const std::vector<ptx::Operand> outputs = flatten(decoder.statement().operands[0]);
  if (std::ssize(outputs) != product.d.registers()) throw CannotDecode();
  std::vector<Register> results;
  results.reserve(outputs.size());
  for (const ptx::Operand& output : outputs)
    results.push_back(decoder.write(output, type_of_register(product.d)));

  Instruction instruction = make_instruction(Action::Multiply, results, sources);
  const Shape shape = product.arithmetic.shape;
  if (!is_integer(product.arithmetic.a))
    instruction.flops = 2 * shape.m * shape.n * shape.k / kWarpSize;
  std::vector<Product>& products = decoder.builder().executable().products;
  instruction.target = products.size();
  instruction.queue = Queue::Products;
  products.push_back(std::move(product));
  emit_convergence(decoder);
  decoder.emit(instruction);
}

// d, a, b, c, and for a sparse product: metadata, selector
void emit_warp_product(FunctionDecoder& decoder, Product product) {
  const std::size_t count = product.is_sparse ? 6 : 4;
  const std::vector<ptx::Operand>& operands = decoder.operands(count, count);
  std::vector<Register> sources;
  product.a_registers = read_fragment(decoder, operands[1], product.a, sources);
  product.b_registers = read_fragment(decoder, operands[2], product.b, sources);
  read_fragment(decoder, operands[3], product.c, sources);
  if (product.is_sparse) {
    sources.push_back(decoder.read(operands[4], Type::B32));
    product.selector = static_cast<int>(literal_in(operands[5]) % 4);
  }
  emit_product(decoder, std::move(product), sources);
}

// d, a or its descriptor, b's descriptor, adds_d, (sign of a, sign of b, (a transposed, b
// transposed)?)?
void decode_warpgroup_product(FunctionDecoder& decoder, Opcode& opcode) {
  Shape shape = take_shape(opcode);
  if (shape.m != 64) throw CannotDecode();
  shape.m = 16;
  const Element d = required(take_element(opcode));
  const Element a = required(take_element(opcode));
  const Element b = required(take_element(opcode));
  Product product = product_of(decoder, opcode, shape, {d, a, b, d}, {.is_warpgroup = true});
  if (bits_of(a) < 8 || shape.k * bits_of(a) != 256 || a == Element::F64) throw CannotDecode();

  const std::vector<ptx::Operand>& operands = decoder.operands(4, 8);
  std::vector<Register> sources;
  product.a_is_in_memory = operands[1].form != ptx::Operand::Form::List;
  if (product.a_is_in_memory) sources.push_back(decoder.read(operands[1], Type::B64));
  product.a_registers =
      product.a_is_in_memory ? 1 : read_fragment(decoder, operands[1], product.a, sources);
  product.b_registers = 1;
  sources.push_back(decoder.read(operands[2], Type::B64));
  read_fragment(decoder, operands[0], product.c, sources);
  sources.push_back(decoder.read(operands[3], Type::Pred));
  if (operands.size() >= 6)
    product.arithmetic.negates = literal_in(operands[4]) != literal_in(operands[5]);
  if (operands.size() >= 7 && bits_of(a) == 16) {
    product.a_is_transposed = product.a_is_in_memory && literal_in(operands[6]) != 0;
    product.b_is_transposed = literal_in(operands.back()) != 0;
  }

  const MemoryDetails rows{.space = Space::Shared,
                           .elements = 4,
                           .size = 16,
                           .element_bytes = static_cast<std::uint8_t>(bits_of(a) / 8)};
  emit_product(decoder, std::move(product), sources);
  decoder.emit_part(Action::Load, rows, {});
}

// Its four warps finish together, so one thread may then tell a producer that the tiles are free.
void emit_warpgroup_barrier(FunctionDecoder& decoder) {
  KernelBuilder& builder = decoder.builder();
  const Register warp = decoder.special(Special::Warp, "%warpid", false);
  const Register group = decoder.computed("shr.u32", {warp, builder.constant(2, false)});
  const Register number =
      decoder.computed("add.u32", {group, builder.constant(kNamedBarriers, false)});
  Instruction barrier = make_instruction(Action::Barrier, {},
                                         {number, builder.constant(kWarpgroupThreads, false), {}});
  barrier.counted = false;
  decoder.emit(barrier);
}

}  // namespace

Shape take_shape(Opcode& opcode) {
  return required(opcode.take_read([](std::string_view word) -> std::optional<Shape> {
    Shape shape;
    for (const auto& [letter, side] :
         {std::pair('m', &shape.m), {'n', &shape.n}, {'k', &shape.k}}) {
      if (!word.starts_with(letter)) return std::nullopt;
      word.remove_prefix(std::from_chars(word.data() + 1, word.data() + word.size(), *side).ptr -
                         word.data());
      if (*side <= 0 || *side > 256 || *side % (letter == 'k' ? 4 : 8) != 0) return std::nullopt;
    }
    return shape;
  }));
}

std::optional<Element> take_element(Opcode& opcode) {
  const auto number = opcode.take_one_of(
      {"f16", "bf16", "tf32", "f32", "f64", "e4m3", "e5m2", "s32", "s8", "u8", "s4", "u4", "b1"});
  return number ? std::optional(static_cast<Element>(*number)) : std::nullopt;
}

// A product of halves names only the types of D and C.
void decode_wmma(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take("sync");
  opcode.take("aligned");
  if (!opcode.take("mma")) return decode_fragment_access(decoder, opcode);
  while (opcode.take_one_of({"row", "col"})) {
  }
  const Element d = required(take_element(opcode));
  const Element second = required(take_element(opcode));
  std::array elements{d, Element::F16, Element::F16, second};
  if (const auto b = take_element(opcode))
    elements = {d, second, *b, required(take_element(opcode))};
  Product product = product_of(decoder, opcode, take_shape(opcode), elements, {});
  if (second == Element::TF32)
    product.arithmetic.summation.batch = 4;  // it is two products of k = 4
  emit_warp_product(decoder, std::move(product));
}

void decode_mma(FunctionDecoder& decoder, Opcode& opcode) {
  const bool is_sparse = opcode.take_one_of({"sp", "sp::ordered_metadata"}).has_value();
  if (!opcode.take("sync") || !opcode.take("aligned") || !opcode.take("row") || !opcode.take("col"))
    throw CannotDecode();
  std::array<Element, 4> elements{};
  for (Element& element : elements) element = required(take_element(opcode));
  const Shape shape = take_shape(opcode);
  if (is_sparse && (shape.m != 16 || elements[1] == Element::F64 || elements[1] == Element::B1))
    throw CannotDecode();
  emit_warp_product(decoder,
                    product_of(decoder, opcode, shape, elements, {.is_sparse = is_sparse}));
}

void decode_wgmma(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take("sync");
  opcode.take("aligned");
  if (opcode.take("mma_async")) return decode_warpgroup_product(decoder, opcode);
  if (opcode.take("fence")) return emit_convergence(decoder);
  const bool waits = Opcode(opcode).take("wait_group");
  emit_convergence(decoder);
  emit_group_action(decoder, opcode, Queue::Products);
  if (waits) emit_warpgroup_barrier(decoder);
}

}  // namespace warplab::sim
