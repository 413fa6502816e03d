#include "simulator/exec/async/tensor_box.h"

#include <algorithm>

#include "simulator/ptx/syntax.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

constexpr std::int64_t kPiece = Payload::kMostBytes;
constexpr std::uint32_t kBoxAlignment = 128;

using Corner = std::array<std::int64_t, TensorMap::kMostAxes>;

Corner corner_of(const Step& step, int lane, const TensorMap& map) {
  const auto given = step.instruction.source_list().subspan(CopyDetails::kRest);
  const auto refuse = [&](Misuse::Rule rule, std::int64_t value, std::int64_t limit) {
    step.stop(Misuse{rule, lane, value, limit}, LaunchEnd::IllegalInstruction);
  };
  if (given.size() != map.axes) refuse(Misuse::Rule::TensorAxes, std::ssize(given), map.axes);
  Corner corner{};
  for (std::size_t axis = 0; axis < given.size(); ++axis) {
    corner[axis] = static_cast<std::int32_t>(step.frame.value(given[axis], lane));
    const bool stores = step.instruction.copy.form == CopyDetails::Form::TensorStore;
    if (stores && corner[axis] < 0) refuse(Misuse::Rule::StoreCorner, corner[axis], 0);
  }
  const std::int64_t unit = kPiece / size_of(map.element);
  if (corner[0] % unit != 0) refuse(Misuse::Rule::CornerAlignment, corner[0], unit);
  return corner;
}

bool is_sound(const TensorMap& map) {
  if (map.signature != TensorMap::kSignature || map.axes == 0 || map.axes > TensorMap::kMostAxes ||
      map.element > TensorElement::FlushedTF32 || map.swizzle_bytes % 32 != 0) {
    return false;
  }
  std::uint64_t elements = 1;
  for (int axis = 0; axis < map.axes; ++axis) {
    if (map.steps[axis] == 0 || map.box[axis] > 256) return false;
    elements *= (map.box[axis] + map.steps[axis] - 1) / map.steps[axis];
  }
  return elements <= 1 << 20;
}

}  // namespace

TensorMap read_tensor_map(const Step& step, int lane, Address address) {
  const Allocation* home = step.launch.memory.find(address);
  if (home != nullptr && address % 64 == 0 && home->contains(address, sizeof(TensorMap))) {
    const auto map = read_as<TensorMap>(&home->bytes[address - home->base]);
    if (is_sound(map)) return map;
  }
  step.stop(Misuse{Misuse::Rule::TensorMapIsValid, lane}, LaunchEnd::IllegalInstruction);
}

std::vector<BoxPiece> pieces_of_box(const Step& step, int lane, const TensorMap& map,
                                    Address shared) {
  const Corner corner = corner_of(step, lane, map);
  if (const std::uint32_t excess = shared % kBoxAlignment; excess != 0) {
    step.stop(Misuse{Misuse::Rule::BoxAlignment, lane, excess}, LaunchEnd::MisalignedAddress);
  }
  const std::int64_t element = size_of(map.element);
  const std::int64_t row_bytes = map.box[0] * element;
  const auto tensor_row_bytes = static_cast<std::int64_t>(map.extents[0] * element);

  std::vector<BoxPiece> pieces;
  for (Corner at{}; true; shared += std::max<std::int64_t>(row_bytes, map.swizzle_bytes)) {
    Address row = map.address;
    bool is_inside = true;
    for (int axis = 1; axis < map.axes; ++axis) {
      const auto coordinate = static_cast<std::uint64_t>(corner[axis] + at[axis]);
      is_inside &= coordinate < map.extents[axis];
      row += coordinate * map.strides[axis];
    }
    for (std::int64_t byte = 0; byte < row_bytes; byte += kPiece) {
      const std::int64_t start = corner[0] * element + byte;
      const std::int64_t inside =
          is_inside && start >= 0 ? std::clamp<std::int64_t>(tensor_row_bytes - start, 0, kPiece)
                                  : 0;
      pieces.push_back({row + start, swizzled(shared + byte, map.swizzle_bytes),
                        static_cast<std::uint32_t>(inside)});
    }

    int axis = 1;
    for (; axis < map.axes && (at[axis] += map.steps[axis]) >= map.box[axis]; ++axis) at[axis] = 0;
    if (axis == map.axes) return pieces;
  }
}

std::uint64_t filling_of(const TensorMap& map) {
  return map.fills_with_nan != 0 ? 0x7ff77ff77ff77ff7 : 0;
}

AtomicOperation reduction_for(const Step& step, const TensorMap& map) {
  constexpr std::array<std::string_view, 13> kTypes{
      "u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32", "f64", "bf16", "f32", "f32", "f32"};
  const std::initializer_list<std::string_view> names{"add", "min", "max", "inc",
                                                      "dec", "and", "or",  "xor"};
  const std::string name(
      names.begin()[Opcode(step.instruction.statement->opcode).take_one_of(names).value_or(0)]);
  for (const std::string& type : {std::string(kTypes[static_cast<int>(map.element)]),
                                  'b' + std::to_string(8 * size_of(map.element))}) {
    Opcode opcode(text("red.", name, '.', type));
    if (const auto found = find_atomic(opcode, map.element == TensorElement::FlushedF32))
      return *found;
  }
  step.refuse("this reduction on a tensor of this type");
}

}  // namespace warplab::sim
