// A cluster's barrier, and addresses in its other blocks.

#include "simulator/decode/function_decoder.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {

// barrier.cluster.arrive      barrier.cluster.wait
void decode_cluster_barrier(FunctionDecoder& decoder, Opcode& opcode) {
  const bool waits = required(opcode.take_one_of({"arrive", "wait"})) == 1;
  opcode.take_one_of({"release", "acquire", "relaxed"});
  opcode.take("aligned");
  decoder.builder().executable().has_phases = true;
  decoder.emit({.action = waits ? Action::ClusterWait : Action::ClusterArrive});
}

// mapa result, address, rank
void decode_block_mapping(FunctionDecoder& decoder, Opcode& opcode) {
  take_space(opcode);
  const Type type = required(opcode.take_type());
  const bool wide = size_of(type) == 8;
  const std::vector<ptx::Operand>& operands = decoder.operands(3, 3);
  KernelBuilder& builder = decoder.builder();
  builder.executable().reaches_other_blocks = true;

  const auto number = [&](std::uint32_t value) { return builder.constant(value, false); };
  const Register rank = decoder.read(operands[2], Type::U32);
  const Register own = decoder.special(Special::RankInCluster, "%cluster_ctarank", false);
  const Register fitting =
      decoder.computed("min.u32", {rank, number((kRankField >> kRankShift) - 1)});
  const Register remote =
      decoder.computed("mad.lo.u32", {fitting, number(1 << kRankShift), number(1 << kRankShift)});
  Register field = decoder.computed(
      "selp.u32", {number(0), remote, decoder.computed("setp.eq.u32", {rank, own})});
  if (wide) field = decoder.computed("cvt.u64.u32", {field});
  const Register local = decoder.computed(
      wide ? "and.b64" : "and.b32",
      {decoder.read(operands[1], type), builder.constant(~Address{kRankField}, wide)});
  decoder.emit_compute(wide ? "or.b64" : "or.b32", decoder.write(operands[0], type),
                       {local, field});
}

// getctarank result, address
void decode_block_rank(FunctionDecoder& decoder, Opcode& opcode) {
  take_space(opcode);
  opcode.take_type();
  const std::vector<ptx::Operand>& operands = decoder.operands(2, 2);
  const auto number = [&](std::uint32_t value) { return decoder.builder().constant(value, false); };
  const Register field =
      decoder.computed("bfe.u32", {decoder.read(operands[1], Type::U32), number(kRankShift),
                                   number(std::popcount(kRankField))});
  decoder.emit_compute("selp.u32", decoder.write(operands[0], Type::U32),
                       {decoder.special(Special::RankInCluster, "%cluster_ctarank", false),
                        decoder.computed("sub.u32", {field, number(1)}),
                        decoder.computed("setp.eq.u32", {field, number(0)})});
}

}  // namespace warplab::sim
