// What every handler promises, whatever it computes.
#include <doctest/doctest.h>

#include <random>
#include <span>
#include <sstream>
#include <string>

#include "simulator/ops/tests/evaluate.h"

namespace warplab::sim::test {
namespace {

struct Form {
  std::string spelling;
  Operation operation;
};

// Each stem with every type, pair of types and operand count that is supported.
std::vector<Form> every_form() {
  std::istringstream stems(
      "add add.sat add.cc addc.cc sub sub.rm.ftz subc mul mul.lo mul.hi mul.wide mad.lo mad.hi "
      "mad.wide madc.hi.cc mul24.hi mad24.hi.sat sad div rem abs neg min max dp4a dp2a.hi and or "
      "xor not cnot lop3 lop3.or shl shr shf.l.clamp shf.r.wrap popc clz bfind fns brev bfe bfi "
      "prmt prmt.b4e bmsk.clamp szext.wrap set.lt setp.ge setp.ne.xor selp slct testp.normal "
      "copysign mov fma.rn fma.rz.sat div.rp div.approx div.full rcp.rn rcp.approx.ftz sqrt.rn "
      "rsqrt.approx sin.approx lg2.approx ex2.approx tanh.approx cvt cvt.sat cvt.rn cvt.rm.ftz "
      "cvt.rzi cvt.rni cvt.pack.sat.s32 vsub.s32.sat vshl.s32.clamp vshr.u32.clamp.add vmad.s32 "
      "vavrg4.s32 vset2.lt fma.rn.relu min.NaN max.xorsign.abs min.relu cvt.rz.relu.satfinite "
      "cvt.rna.tf32 cvt.rn.satfinite.e4m3x2 cvt.rn.e5m2x2");
  const std::string types[] = {"",     ".pred", ".b16",  ".b32",    ".b64",  ".s8",    ".u16",
                               ".s16", ".u32",  ".s32",  ".u64",    ".s64",  ".f16x2", ".f16",
                               ".f32", ".f64",  ".bf16", ".bf16x2", ".s16x2"};
  const OperandCounts shapes[] = {{1, 1}, {1, 2}, {1, 3}, {1, 4}, {2, 1}, {2, 2}, {2, 5}, {4, 1}};
  std::vector<Form> forms;
  for (std::string stem; stems >> stem;) {
    const std::size_t before = forms.size();
    for (const std::string& first : std::span(types).subspan(1)) {
      for (const std::string& second : types) {
        const std::string spelling = std::string(stem).append(first).append(second);
        const Opcode opcode(spelling);
        for (const OperandCounts counts : shapes) {
          if (auto found = find_operation(opcode, counts)) forms.push_back({spelling, *found});
        }
      }
    }
    CHECK_MESSAGE(forms.size() > before, stem);
  }
  return forms;
}

// Half of the values are those that overflow, divide by zero or are not numbers.
void fill_sources(Registers& registers, const Operation& operation, std::mt19937_64& random) {
  const Words awkward = {
      0, s64(-1), 32, 64, 0x8000, 0x80000000, 0x8000000000000000, 0x7ff000007f800000};
  for (int source = 0; source < std::ssize(operation.sources); ++source) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      registers.set_source(source, lane,
                           random() % 2 == 0 ? random() : awkward[random() % awkward.size()]);
    }
  }
}

Words all_results(const Registers& registers, const Operation& operation) {
  Words words;
  for (int index = 0; index < std::ssize(operation.results); ++index) {
    for (int lane = 0; lane < kWarpSize; ++lane) words.push_back(registers.result(index, lane));
  }
  return words;
}

TEST_CASE("handlers take any values, spare inactive lanes, and may write over a source") {
  std::mt19937_64 random(1);
  for (const Form& form : every_form()) {
    CAPTURE(form.spelling);
    const Operation& operation = form.operation;
    Registers registers(operation);
    fill_sources(registers, operation, random);
    registers.run(kAllLanes);
    const Words full = all_results(registers, operation);

    const auto active = static_cast<LaneMask>(random());
    registers.fill_results(0x5a);
    Words expected = all_results(registers, operation);
    for (std::size_t i = 0; i < full.size(); ++i) {
      if (has_lane(active, i % kWarpSize)) expected[i] = full[i];
    }
    registers.run(active);
    CHECK(all_results(registers, operation) == expected);

    registers.operands.results[0] = const_cast<void*>(registers.operands.sources[0]);
    registers.run(kAllLanes);
    CHECK(all_results(registers, operation) == full);
  }
}

TEST_CASE("what is not understood is refused") {
  const std::pair<const char*, int> refused[] = {{"frobnicate.b32", 1},
                                                 {"add", 2},
                                                 {"add.s32", 3},
                                                 {"add.rn.s32", 2},
                                                 {"add.sat.f64", 2},
                                                 {"add.sat.bf16", 2},
                                                 {"mul.s32", 2},
                                                 {"div.f32", 2},
                                                 {"min.NaN.f64", 2},
                                                 {"cvt.s32.f32", 1},
                                                 {"fma.rn.relu.f32", 3},
                                                 {"cvt.rn.e4m3x2.f32", 2},
                                                 {"vadd.u32.u32.u32.sat", 2},
                                                 {"vadd.s32.s32.s32.min", 3}};
  for (const auto& form : refused) {
    CHECK_MESSAGE(!find_operation(Opcode(form.first), {1, form.second}), std::string(form.first));
  }
  Opcode atomic("atom.inc.f32");
  CHECK(!find_atomic(atomic, true));
}

TEST_CASE("operations describe themselves to the checkers and counters") {
  const auto found = [](std::string_view spelling, int sources) {
    return find_operation(Opcode(spelling), {1, sources}).value_or(Operation{});
  };
  CHECK(found("fma.rn.f16x2", 3).flops == 4);
  CHECK(found("mad.lo.s32", 3).flops == 0);
  CHECK(found("selp.f32", 3).flow == Flow::Moves);
  CHECK(found("selp.f32", 3).data_sources == 2);
  CHECK(found("xor.b32", 2).flow == Flow::Bitwise);
  CHECK(found("cvt.sat.u8.u32", 1).flow == Flow::Computes);
  CHECK(found("mad.wide.u16", 3).sources == std::vector{Type::U16, Type::U16, Type::U32});
}

}  // namespace
}  // namespace warplab::sim::test
