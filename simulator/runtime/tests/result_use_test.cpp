#include "simulator/runtime/host/result_use.h"

#include <doctest/doctest.h>

#include <initializer_list>

#include "simulator/report/text.h"

namespace warplab::sim::runtime {
namespace {

// The instructions stand at 0x10, 0x20 and so on.
ResultUse use_after(std::initializer_list<const char*> instructions) {
  std::string listing = "Disassembly of section .text:\n\n0000000000000010 <main+0x10>:\n";
  int row = 0;
  for (const char* instruction : instructions)
    listing += text("  ", ++row, "0:\t", instruction, '\n');
  return result_use_at(0x10, [&](std::uint64_t) { return listing; });
}

TEST_CASE("a result that is tested, kept or passed on is used") {
  CHECK(use_after({"test   %eax,%eax", "ret"}) == ResultUse::Used);
  CHECK(use_after({"mov    %eax,-0x4(%rbp)", "ret"}) == ResultUse::Used);
  CHECK(use_after({"mov    $0x2a,%edx", "mov    %eax,%edi", "ret"}) == ResultUse::Used);
  CHECK(use_after({"cmp    $0x258,%eax", "ret"}) == ResultUse::Used);
  CHECK(use_after({"cbnz\tw0, 20 <main+0x20>", "ret"}) == ResultUse::Used);
  CHECK(use_after({"str\tw0, [sp, #28]", "ret"}) == ResultUse::Used);
  CHECK(use_after({"mov\tw1, w0", "ret"}) == ResultUse::Used);
}

TEST_CASE("a result that is overwritten on every path is dropped") {
  CHECK(use_after({"mov    -0x8(%rbp),%rax", "ret"}) == ResultUse::Dropped);
  CHECK(use_after({"xor    %eax,%eax", "ret"}) == ResultUse::Dropped);
  CHECK(use_after({"nopl   0x0(%rax)", "call   90 <cudaFree>", "ret"}) == ResultUse::Dropped);
  CHECK(use_after({"ldr\tx0, [sp, #16]", "ret"}) == ResultUse::Dropped);
  CHECK(use_after({"jle    30 <main+0x30>", "mov    $0x0,%eax", "call   90 <f>", "ret"}) ==
        ResultUse::Dropped);
}

TEST_CASE("jumps are followed") {
  CHECK(use_after({"jmp    30 <main+0x30>", "xor    %eax,%eax", "test   %eax,%eax", "ret"}) ==
        ResultUse::Used);
  CHECK(use_after({"jne    10 <main+0x10>", "leave", "ret"}) == ResultUse::Returned);
  CHECK(use_after({"jmp    *%rdx", "ret"}) == ResultUse::Unknown);
  CHECK(use_after({}) == ResultUse::Unknown);
}

}  // namespace
}  // namespace warplab::sim::runtime
