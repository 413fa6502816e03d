// Whether a program looks at what a call returns. This is read from its machine code, so it does
// not depend on how the source is spelt: macros, line breaks and wrappers all give the same answer.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace warplab::sim::runtime {

enum class ResultUse {
  Used,
  Dropped,
  Returned,  // it is left for the function's own caller
  Unknown,
};

// Gives objdump's listing of some instructions, from an address on. It may be empty.
using Disassembler = std::function<std::string(std::uint64_t)>;

// Follows every path from a call's return address, until the register that holds the result is read
// or overwritten. It knows x86-64 and AArch64.
ResultUse result_use_at(std::uint64_t return_address, const Disassembler& disassemble);

}  // namespace warplab::sim::runtime
