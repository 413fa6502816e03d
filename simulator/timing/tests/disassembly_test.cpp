#include "simulator/timing/code/disassembly.h"

#include <doctest/doctest.h>

namespace warplab::sim::timing {
namespace {

const std::vector<std::string> kListings{R"(
.text.sum:
.L_x_0:
  //## File ".nv_debug_ptx_txt", line 20
  /*0000*/      LDG.E.128 R4, desc[UR8][R2.64] ;  /* 0x0000000802047981 */
                                                  /* 0x000ea2000c1e1d00 */
  //## File ".nv_debug_ptx_txt", line 21
  /*0010*/      FFMA R0, R4.reuse, R5, R6 ;       /* 0x0000000504007223 */
                                                  /* 0x004fc80000000006 */
  /*0020*/      FFMA R1, R4, R7, R7 ;             /* 0x0000000704017223 */
                                                  /* 0x000fe20000000007 */
  /*0030*/  @P0 BRA `(.L_x_0) ;                   /* 0xffffffc000000947 */
                                                  /* 0x000fea000383ffff */
//--------------------- .text.other
.text.other:
  /*0000*/      EXIT ;                            /* 0x000000000000794d */
                                                  /* 0x000fea0003800000 */
)"};

std::vector<MachineInstruction> instructions_of(std::string_view symbol) {
  Executable executable;
  for (const int line : {20, 21}) executable.code.emplace_back().ptx_line = line;
  return read_machine_code(kListings, symbol, executable).value_or(MachineCode{}).instructions;
}

TEST_CASE("a listing gives each kernel its own instructions") {
  CHECK(instructions_of("sum").size() == 4);
  CHECK(instructions_of("other").size() == 1);
  CHECK(instructions_of("su").empty());
}

TEST_CASE("an instruction waits on the scoreboard of the load that it uses") {
  const std::vector<MachineInstruction> code = instructions_of("sum");
  CHECK(code.at(0).bytes == 16);
  CHECK(code.at(0).result_scoreboard == 2);
  CHECK(code.at(1).waits == 1 << 2);
  CHECK(code.at(1).stall == 4);
  CHECK(code.at(2).waits == 0);
}

TEST_CASE("a register that is reused or repeated is not read again") {
  const std::vector<MachineInstruction> code = instructions_of("sum");
  CHECK(code.at(1).register_reads == std::array<std::uint8_t, 2>{2, 1});
  CHECK(code.at(2).register_reads == std::array<std::uint8_t, 2>{0, 1});
}

TEST_CASE("an instruction knows its PTX, and a branch its target") {
  const std::vector<MachineInstruction> code = instructions_of("sum");
  CHECK(code.at(2).origin == 1);
  CHECK(code.at(3).target == 0);
  CHECK(code.at(3).is_conditional);
}

}  // namespace
}  // namespace warplab::sim::timing
