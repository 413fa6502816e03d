#include "simulator/timing/code/opcodes.h"

#include <algorithm>
#include <cstdio>
#include <string>

namespace warplab::sim::timing {
namespace {

struct OpcodeGroup {
  Pipe pipe;
  Role role;
  std::string_view names;  // each between spaces
};

constexpr OpcodeGroup kOpcodeGroups[] = {
    {Pipe::Float, Role::Compute, " FFMA FADD FMUL HFMA2 HADD2 HMUL2 "},
    {Pipe::Multiply, Role::Compute, " IMAD IMUL IDP VIADD "},
    {Pipe::Double, Role::Compute, " DFMA DADD DMUL DSETP DMNMX "},
    {Pipe::Special, Role::Compute, " MUFU F2F F2I I2F I2I FRND POPC FLO BREV FCHK "},
    {Pipe::Uniform, Role::Compute, " VOTEU R2UR REDUX "},
    {Pipe::None, Role::Compute,
     " NOP BSSY ENDCOLLECTIVE YIELD DEPBAR BREAK BMOV ERRBAR CCTL NANOSLEEP WARPGROUP FENCE "},
    {Pipe::None, Role::ReadSpecial, " S2R S2UR "},
    {Pipe::Memory, Role::Load, " LDG LDS LDL LD LDSM TEX TLD TLD4 TXD SULD "},
    {Pipe::Memory, Role::Store, " STG STS STL ST STSM SUST "},
    {Pipe::Memory, Role::Copy, " LDGSTS UTMALDG UTMASTG UTMAREDG UBLKCP UBLKRED STAS REDAS "},
    {Pipe::Memory, Role::Meet, " SYNCS ARRIVES "},
    {Pipe::Tensor, Role::Compute, " HMMA IMMA DMMA BMMA QMMA "},
    {Pipe::None, Role::AsyncProduct, " HGMMA IGMMA QGMMA BGMMA "},
    {Pipe::None, Role::Commit, " LDGDEPBAR UTMACMDFLUSH "},
    {Pipe::Memory, Role::Atomic, " ATOM ATOMG ATOMS RED REDG "},
    {Pipe::Memory, Role::Shuffle, " SHFL MATCH "},
    {Pipe::Constant, Role::ConstantLoad, " LDC "},
    {Pipe::None, Role::Fence, " MEMBAR "},
    {Pipe::None, Role::Converge, " BSYNC WARPSYNC "},
    {Pipe::None, Role::Barrier, " BAR "},
    {Pipe::None, Role::Branch, " BRA JMP "},
    {Pipe::None, Role::IndexedBranch, " BRX BRXU JMX "},
    {Pipe::None, Role::Call, " CALL "},
    {Pipe::None, Role::Return, " RET "},
    {Pipe::None, Role::Exit, " EXIT "},
};

// "HMMA.16816.F32" has m, n and k run together, and "HGMMA.64x128x16.F32" has them apart.
void read_shape(std::string_view opcode, MachineInstruction& instruction) {
  const std::string shape(
      opcode.substr(std::min(opcode.find_first_of("0123456789"), opcode.size())));
  unsigned m = 0, n = 0, k = 0;
  if (std::sscanf(shape.c_str(), "%3ux%3ux%3u", &m, &n, &k) != 3) {
    std::sscanf(shape.c_str(), shape.starts_with("16") ? "%2u%1u%3u" : "%1u%1u%3u", &m, &n, &k);
  }
  instruction.multiplies = std::min(m, 16U) * n * k;
  const auto has = [&](std::string_view part) {
    return opcode.find(part) != std::string_view::npos;
  };
  if (has("TF32")) instruction.multiply_cost = 2;
  if (opcode[0] == 'I' || opcode[0] == 'Q' || has(".SP")) instruction.multiply_cost /= 2;
  if (opcode[0] == 'B') instruction.multiply_cost = 1.0F / 16;
  if (opcode[0] == 'D') instruction.multiply_cost = 16;
}

}  // namespace

MachineInstruction classify(std::string_view opcode) {
  const std::string name = ' ' + std::string(opcode.substr(0, opcode.find('.'))) + ' ';
  const auto has = [&](std::string_view modifier) {
    return opcode.find(modifier) != std::string_view::npos;
  };
  MachineInstruction instruction{.pipe = opcode.starts_with('U') ? Pipe::Uniform : Pipe::Integer};
  for (const OpcodeGroup& group : kOpcodeGroups) {
    if (group.names.find(name) != std::string_view::npos) instruction = {group.pipe, group.role};
  }
  // The scheduler needs the width of a conversion too, since those of doubles may be slower.
  instruction.bytes = has("64") ? 8 : 4;
  if (has(".128")) instruction.bytes = 16;
  if (name == " MUFU ") instruction.bytes = 4;
  if (instruction.role == Role::Barrier && has(".ARV")) instruction.role = Role::Compute;
  instruction.is_local = name == " LDL " || name == " STL ";
  instruction.is_shared = name == " LDS " || name == " STS " || name == " ATOMS " ||
                          name == " LDSM " || name == " STSM ";
  if (instruction.pipe == Pipe::Tensor || instruction.role == Role::AsyncProduct)
    read_shape(opcode, instruction);
  instruction.merges_lanes = has(".POPC.INC");
  instruction.retries = has(".CAST");
  return instruction;
}

}  // namespace warplab::sim::timing
