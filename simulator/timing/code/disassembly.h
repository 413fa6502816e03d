// Reads machine code from what `nvdisasm --print-code --print-line-info-ptx -hex` prints.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/timing/code/machine_code.h"

namespace warplab::sim::timing {

// There is a listing for each source file. Nothing if none has the kernel.
std::optional<MachineCode> read_machine_code(const std::vector<std::string>& listings,
                                             std::string_view symbol, const Executable& executable);

}  // namespace warplab::sim::timing
