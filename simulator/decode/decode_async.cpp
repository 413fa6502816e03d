// Asynchronous copies, their groups, and mbarriers.
#include <algorithm>

#include "simulator/decode/function_decoder.h"

namespace warplab::sim {

namespace {

constexpr int kPieceBytes = 16;

void take_order_and_scope(Opcode& opcode) {
  opcode.take_one_of({"weak", "relaxed", "release", "acquire"});
  opcode.take_one_of({"cta", "cluster"});
}

MemoryDetails pieces_in(Space space, int bytes = kPieceBytes) {
  return {.space = space,
          .elements = static_cast<std::uint8_t>(bytes / 4),
          .size = static_cast<std::uint8_t>(bytes),
          .element_bytes = 4};
}

Register mbarrier_at(FunctionDecoder& decoder, const ptx::Operand& operand, Space space,
                     bool sets_it_up = false) {
  const Register address = decoder.whole_address(operand);
  std::vector<Register> sources{address};
  if (sets_it_up) sources.push_back(decoder.builder().constant(0, true));
  Instruction use = make_instruction(sets_it_up ? Action::Store : Action::Load, {}, sources);
  use.memory = {.space = space, .type = Type::B64, .size = 8, .synchronises = !sets_it_up};
  use.counted = false;
  decoder.emit(use);
  decoder.builder().executable().has_phases = true;
  return address;
}

void emit_mbarrier(FunctionDecoder& decoder, MbarrierMode mode,
                   const std::vector<Register>& results, Register address, Register value,
                   bool counted = true) {
  Instruction instruction = make_instruction(Action::Mbarrier, results, {address, value});
  instruction.mbarrier = mode;
  instruction.counted = counted;
  decoder.emit(instruction);
}

struct Copy {
  CopyDetails details;
  std::vector<Register> sources = std::vector<Register>(CopyDetails::kRest);
  MemoryDetails from, to;
  Action write = Action::Store;
};

void emit_copy(FunctionDecoder& decoder, const Copy& copy) {
  Instruction instruction = make_instruction(Action::Copy, {}, copy.sources);
  instruction.copy = copy.details;
  instruction.queue =
      copy.details.form == CopyDetails::Form::ByThread ? Queue::Copies : Queue::BulkCopies;
  decoder.emit(instruction);
  decoder.emit_part(Action::Load, copy.from, copy.sources[CopyDetails::kFrom]);
  decoder.emit_part(copy.write, copy.to, copy.sources[CopyDetails::kTo]);
}

void reduce_by(Opcode& opcode, Copy& copy) {
  copy.write = Action::Atomic;
  copy.to.synchronises = true;
  copy.to.in_global = copy.to.in_shared =
      required(find_atomic(opcode, copy.to.space == Space::Global));
}

// cp.async.ca.shared.global [to], [from], size, (source_size | ignore_source)?, policy?
void decode_thread_copy(FunctionDecoder& decoder, Opcode& opcode) {
  const bool skips_cache = required(opcode.take_one_of({"ca", "cg"})) == 1;
  opcode.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  const std::size_t policies = opcode.take("L2::cache_hint") ? 1 : 0;
  if (!opcode.take("global") || take_space(opcode) != Space::Shared) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(3 + policies, 4 + policies);
  const std::uint64_t size = literal_in(operands[2]);
  if (size != 4 && size != 8 && size != kPieceBytes) throw CannotDecode();

  Copy copy{.from = pieces_in(Space::Global, static_cast<int>(size)),
            .to = pieces_in(Space::Shared, static_cast<int>(size))};
  copy.from.skips_cache = skips_cache;
  copy.sources[CopyDetails::kTo] = decoder.whole_address(operands[0]);
  copy.sources[CopyDetails::kFrom] = decoder.whole_address(operands[1]);
  Register& taken = copy.sources[CopyDetails::kSize] = decoder.builder().constant(size, false);
  if (operands.size() == 4 + policies) {
    const ptx::Variable* variable = decoder.find_variable(operands[3].name);
    const Register given = decoder.read(operands[3], Type::U32);
    const bool ignores = variable != nullptr && variable->type == Type::Pred;
    taken = ignores
                ? decoder.computed("selp.u32", {decoder.builder().constant(0, false), taken, given})
                : given;
  }
  emit_copy(decoder, copy);
}

// cp.async.mbarrier.arrive [mbarrier]
void decode_arrival_after_copies(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("arrive") || !opcode.take("b64")) throw CannotDecode();
  const Register address = mbarrier_at(decoder, decoder.operands(1, 1)[0], take_space(opcode));
  const Register one = decoder.builder().constant(1, false);
  if (!opcode.take("noinc"))
    emit_mbarrier(decoder, MbarrierMode::AddPending, {}, address, one, false);
  emit_mbarrier(decoder, MbarrierMode::ArriveAfterCopies, {}, address, one);
}

// The first space that it names is the destination's.
Space take_bulk_space(Opcode& opcode) {
  return required(opcode.take_one_of({"global", "shared::cta", "shared::cluster"})) == 0
             ? Space::Global
             : Space::Shared;
}

void decode_tensor_operands(FunctionDecoder& decoder, Opcode& opcode, Copy& copy) {
  const std::size_t axes = required(opcode.take_one_of({"1d", "2d", "3d", "4d", "5d"})) + 1;
  opcode.take("tile");
  const bool loads = copy.to.space == Space::Shared;
  copy.details.form = loads ? CopyDetails::Form::TensorLoad : CopyDetails::Form::TensorStore;
  const std::vector<ptx::Operand>& coordinates = decoder.statement().operands[loads ? 1 : 0].items;
  if (coordinates.size() != axes) throw CannotDecode();
  for (const ptx::Operand& each : coordinates)
    copy.sources.push_back(decoder.read(each, Type::S32));
  decoder.builder().executable().writes_anywhere |= !loads;
}

// cp.async.bulk [to], [from], size, [mbarrier]?, blocks?, policy?
// cp.async.bulk.tensor has [map, {coordinates}] for its side in global memory, and no size.
void decode_bulk_copy(FunctionDecoder& decoder, Opcode& opcode, bool reduces) {
  const bool is_tensor = opcode.take("tensor");
  Copy copy{.details = {.form = CopyDetails::Form::Bulk,
                        .has_mbarrier = required(opcode.take_one_of(
                                            {"bulk_group", "mbarrier::complete_tx::bytes"})) == 1,
                        .is_multicast = opcode.take("multicast::cluster")}};
  copy.to = pieces_in(take_bulk_space(opcode));
  copy.from = pieces_in(take_bulk_space(opcode));
  copy.from.skips_cache = true;
  const std::size_t count =
      (is_tensor ? 2 : 3) + copy.details.has_mbarrier + copy.details.is_multicast;
  auto operand = decoder.operands(count, count + (opcode.take("L2::cache_hint") ? 1 : 0)).begin();

  if (is_tensor) decode_tensor_operands(decoder, opcode, copy);
  copy.sources[CopyDetails::kTo] = decoder.whole_address(*operand++);
  copy.sources[CopyDetails::kFrom] = decoder.whole_address(*operand++);
  if (!is_tensor) copy.sources[CopyDetails::kSize] = decoder.read(*operand++, Type::U32);
  if (copy.details.has_mbarrier)
    copy.sources[CopyDetails::kMbarrier] = mbarrier_at(decoder, *operand++, Space::Shared);
  if (copy.details.is_multicast)
    copy.sources[CopyDetails::kBlocks] = decoder.read(*operand, Type::B16);
  decoder.builder().executable().reaches_other_blocks |= copy.details.is_multicast;

  // A tensor's reduction has no type until it runs, since that is in the map.
  if (reduces && is_tensor) {
    required(opcode.take_one_of({"add", "min", "max", "inc", "dec", "and", "or", "xor"}));
    copy.write = Action::Atomic;
    copy.to.synchronises = true;
  } else if (reduces) {
    reduce_by(opcode, copy);
  }
  emit_copy(decoder, copy);
}

void decode_mbarrier_arrival(FunctionDecoder& decoder, Opcode& opcode, MbarrierMode mode,
                             Space space) {
  opcode.take("noComplete");
  const bool expects = opcode.take("expect_tx");
  const std::vector<ptx::Operand>& operands = decoder.operands(expects ? 3 : 2, 3);
  const Register address = mbarrier_at(decoder, operands[1], space);
  const Register one = decoder.builder().constant(1, false);
  const Register value = operands.size() == 3 ? decoder.read(operands[2], Type::U32) : one;
  if (expects) emit_mbarrier(decoder, MbarrierMode::ExpectBytes, {}, address, value, false);
  emit_mbarrier(decoder, mode, {decoder.write(operands[0], Type::B64)}, address,
                expects ? one : value);
}

}  // namespace

// commit_group      wait_group pending      wait_all
void emit_group_action(FunctionDecoder& decoder, Opcode& opcode, Queue queue) {
  const int form = required(opcode.take_one_of({"commit_group", "wait_group", "wait_all"}));
  if (form != 1)
    decoder.emit({.action = Action::CommitGroup, .counted = form == 0, .queue = queue});
  if (form == 0) return;
  const std::uint64_t pending = form == 1 ? literal_in(decoder.operands(1, 1)[0]) : 0;
  decoder.emit({.action = Action::AwaitGroups,
                .target = static_cast<std::uint32_t>(pending),
                .queue = queue});
}

void decode_copy(FunctionDecoder& decoder, Opcode& opcode) {
  const bool reduces = opcode.take("reduce");
  if (!opcode.take("async")) throw CannotDecode();
  const bool is_bulk = opcode.take("bulk");
  if (opcode.take("prefetch")) {
    opcode = Opcode(opcode.name());
  } else if (Opcode(opcode).take_one_of({"commit_group", "wait_group", "wait_all"})) {
    opcode.take("read");
    emit_group_action(decoder, opcode, is_bulk ? Queue::BulkCopies : Queue::Copies);
  } else if (is_bulk) {
    decode_bulk_copy(decoder, opcode, reduces);
  } else if (opcode.take("mbarrier")) {
    decode_arrival_after_copies(decoder, opcode);
  } else {
    decode_thread_copy(decoder, opcode);
  }
}

// st.async [to], values, [mbarrier]
void decode_remote_write(FunctionDecoder& decoder, Opcode& opcode) {
  take_order_and_scope(opcode);
  if (!opcode.take("mbarrier::complete_tx::bytes")) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(3, 3);
  const std::vector<ptx::Operand> values = flatten(operands[1]);
  opcode.take_one_of({"v2", "v4"});
  const Type type = required(Opcode(opcode).take_type());
  const int bytes = static_cast<int>(values.size()) * size_of(type);
  if (size_of(type) < 4 || (bytes != 4 && bytes != 8 && bytes != kPieceBytes)) throw CannotDecode();

  const Space space = take_space(opcode);
  Copy copy{.details = {.form = CopyDetails::Form::Values, .has_mbarrier = true},
            .to = pieces_in(Space::Shared, bytes)};
  opcode.name() == "red" ? reduce_by(opcode, copy) : static_cast<void>(opcode.take_type());
  copy.sources[CopyDetails::kTo] = decoder.whole_address(operands[0]);
  copy.sources[CopyDetails::kMbarrier] = mbarrier_at(decoder, operands[2], space);
  for (const ptx::Operand& value : values) copy.sources.push_back(decoder.read(value, type));
  emit_copy(decoder, copy);
}

void decode_mbarrier(FunctionDecoder& decoder, Opcode& opcode) {
  take_order_and_scope(opcode);
  opcode.take("b64");
  const Space space = take_space(opcode);
  if (const auto arrival = opcode.take_value<MbarrierMode>(
          {{"arrive", MbarrierMode::Arrive}, {"arrive_drop", MbarrierMode::ArriveAndDrop}})) {
    return decode_mbarrier_arrival(decoder, opcode, *arrival, space);
  }
  if (opcode.take("pending_count")) {
    const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
    return decoder.emit_compute("cvt.u32.u64", decoder.write(operands[0], Type::U32),
                                {decoder.read(operands[1], Type::B64)});
  }
  if (opcode.take_one_of({"test_wait", "try_wait"})) {
    const bool by_parity = opcode.take("parity");
    const std::vector<ptx::Operand>& operands = decoder.operands(3, 4);
    const Register address = mbarrier_at(decoder, operands[1], space);
    const Register phase = decoder.read(operands[2], by_parity ? Type::U32 : Type::B64);
    return emit_mbarrier(decoder, by_parity ? MbarrierMode::TestParity : MbarrierMode::TestToken,
                         {decoder.write(operands[0], Type::Pred)}, address, phase);
  }
  const MbarrierMode mode =
      required(opcode.take_value<MbarrierMode>({{"init", MbarrierMode::Init},
                                                {"inval", MbarrierMode::Invalidate},
                                                {"expect_tx", MbarrierMode::ExpectBytes},
                                                {"complete_tx", MbarrierMode::CompleteBytes}}));
  const std::vector<ptx::Operand>& operands = decoder.operands(1, 2);
  const Register address = mbarrier_at(decoder, operands[0], space, mode == MbarrierMode::Init);
  emit_mbarrier(decoder, mode, {}, address,
                operands.size() == 2 ? decoder.read(operands[1], Type::U32) : Register{});
}

}  // namespace warplab::sim
