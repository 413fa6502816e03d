// Instructions that several threads carry out together: barriers, shuffles, votes and the like.

#include "simulator/decode/function_decoder.h"

namespace warplab::sim {
namespace {

// Both results fit a 32-bit lane: a value, mask or predicate, then perhaps a predicate.
void emit_exchange(FunctionDecoder& decoder, ExchangeMode mode,
                   const std::vector<ptx::Operand>& outputs, const std::vector<Register>& sources) {
  if (outputs.size() > 2) throw CannotDecode();
  std::vector<Register> results;
  results.reserve(outputs.size());
  for (const ptx::Operand& output : outputs) {
    results.push_back(decoder.write(output, Type::B32));
  }
  Instruction instruction = make_instruction(Action::Exchange, results, sources);
  instruction.exchange = mode;
  decoder.emit(instruction);
}

ExchangeMode take_mode(Opcode& opcode,
                       std::initializer_list<std::pair<std::string_view, ExchangeMode>> modes) {
  if (const auto mode = opcode.take_value(modes)) return *mode;
  throw CannotDecode();
}

BarrierMode take_barrier_mode(Opcode& opcode) {
  if (opcode.take("sync")) return BarrierMode::Sync;
  if (opcode.take("arrive")) return BarrierMode::Arrive;
  if (!opcode.take("red") || !opcode.take_type()) throw CannotDecode();
  constexpr BarrierMode kReductions[] = {BarrierMode::Count, BarrierMode::All, BarrierMode::Any};
  return kReductions[required(opcode.take_one_of({"popc", "and", "or"}))];
}

}  // namespace

// bar.sync number, count?      bar.red result, number, count?, predicate
void decode_barrier(FunctionDecoder& decoder, Opcode& opcode) {
  if (opcode.take("cluster")) return decode_cluster_barrier(decoder, opcode);
  if (opcode.take("warp")) {
    opcode.take("sync");
    return emit_exchange(decoder, ExchangeMode::Sync, {},
                         {decoder.read(decoder.operands(1, 1)[0], Type::B32)});
  }
  opcode.take("cta");
  const bool aligned = opcode.take("aligned") || opcode.name() == "bar";
  const BarrierMode mode = take_barrier_mode(opcode);
  const bool reduces = mode != BarrierMode::Sync && mode != BarrierMode::Arrive;
  std::span<const ptx::Operand> operands =
      reduces ? decoder.operands(3, 4) : decoder.operands(1, 2);

  std::vector<Register> results;
  const Register zero = decoder.builder().constant(0, false);
  Register predicate = zero;
  if (reduces) {
    results.push_back(decoder.write(operands.front(), Type::B32));
    predicate = decoder.read(operands.back(), Type::Pred);
    operands = operands.subspan(1, operands.size() - 2);
  }
  const bool has_count = operands.size() == 2;
  Instruction instruction =
      make_instruction(Action::Barrier, results,
                       {decoder.read(operands[0], Type::U32),
                        has_count ? decoder.read(operands[1], Type::U32) : zero, predicate});
  instruction.barrier = mode;
  instruction.aligned = aligned && !has_count;
  decoder.emit(instruction);
}

// shfl.sync.mode.b32 result|in_range, value, lane, clamp, members
void decode_shuffle(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("sync") || !opcode.take("b32")) throw CannotDecode();
  const ExchangeMode mode = take_mode(opcode, {{"up", ExchangeMode::ShuffleUp},
                                               {"down", ExchangeMode::ShuffleDown},
                                               {"bfly", ExchangeMode::ShuffleButterfly},
                                               {"idx", ExchangeMode::ShuffleIndex}});
  const std::vector<ptx::Operand>& operands = decoder.operands(5, 5);
  emit_exchange(decoder, mode, flatten(operands[0]),
                {decoder.read(operands[4], Type::B32), decoder.read(operands[1], Type::B32),
                 decoder.read(operands[2], Type::B32), decoder.read(operands[3], Type::B32)});
}

// vote.sync.mode result, predicate, members
void decode_vote(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("sync") || !opcode.take_type()) throw CannotDecode();
  const ExchangeMode mode = take_mode(opcode, {{"all", ExchangeMode::VoteAll},
                                               {"any", ExchangeMode::VoteAny},
                                               {"uni", ExchangeMode::VoteUniform},
                                               {"ballot", ExchangeMode::Ballot}});
  const std::vector<ptx::Operand>& operands = decoder.operands(3, 3);
  emit_exchange(decoder, mode, {operands[0]},
                {decoder.read(operands[2], Type::B32), decoder.read(operands[1], Type::Pred)});
}

// match.mode.sync.type result|all_equal, value, members
void decode_match(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("sync")) throw CannotDecode();
  const ExchangeMode mode =
      take_mode(opcode, {{"any", ExchangeMode::MatchAny}, {"all", ExchangeMode::MatchAll}});
  const Type type = required(opcode.take_type());
  const std::vector<ptx::Operand>& operands = decoder.operands(3, 3);
  emit_exchange(decoder, mode, flatten(operands[0]),
                {decoder.read(operands[2], Type::B32), decoder.read(operands[1], type)});
}

// redux.sync.operation.type result, value, members
void decode_reduction(FunctionDecoder& decoder, Opcode& opcode) {
  if (!opcode.take("sync")) throw CannotDecode();
  const AtomicOperation combine = required(find_atomic(opcode, false));
  if (size_of(combine.type) != 4 || is_float(combine.type)) throw CannotDecode();
  const std::vector<ptx::Operand>& operands = decoder.operands(3, 3);
  const std::vector<Register> sources{decoder.read(operands[2], Type::B32),
                                      decoder.read(operands[1], combine.type)};
  Instruction instruction =
      make_instruction(Action::Exchange, {decoder.write(operands[0], Type::B32)}, sources);
  instruction.exchange = ExchangeMode::Reduce;
  instruction.combine = combine.apply;
  decoder.emit(instruction);
}

// elect.sync lane|is_elected, members
void decode_election(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take("sync");
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  emit_exchange(decoder, ExchangeMode::Elect, flatten(operands[0]),
                {decoder.read(operands[1], Type::B32), decoder.builder().constant(0, false)});
}

void emit_convergence(FunctionDecoder& decoder) {
  Instruction instruction =
      make_instruction(Action::Exchange, {}, {decoder.builder().constant(kAllLanes, false)});
  instruction.exchange = ExchangeMode::Converge;
  instruction.counted = false;
  decoder.emit(instruction);
}

void decode_active_mask(FunctionDecoder& decoder, Opcode& opcode) {
  opcode.take("b32");
  decoder.emit(make_instruction(Action::ActiveMask,
                                {decoder.write(decoder.operands(1, 1)[0], Type::B32)}, {}));
}

}  // namespace warplab::sim
