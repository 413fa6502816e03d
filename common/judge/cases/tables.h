// Keeps the values of a first case that fails, for a person to check.
#pragma once

#include <functional>
#include <string>

#include "common/judge/cases/buffer.h"

namespace warplab::judge {

// These add tables to the running case. In any other kind of case they do nothing.
void tabulate_inputs();
void tabulate_output(const Buffer& buffer, const std::function<bool(const Element&)>& is_wrong,
                     const std::function<std::string(const Element&)>& describe_right);

}  // namespace warplab::judge
