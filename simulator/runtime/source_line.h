// What the text of a host line says that its machine code does not.
#pragma once

#include <string>
#include <string_view>

namespace warplab::sim::runtime {

// "d_in" for `cudaMalloc((void**)&d_in, bytes);`. Empty unless the line names exactly one array.
std::string allocated_name(std::string_view line);

// Whether each call of `function` on the line, of which there is one at least, is part of a larger
// expression, so that the program looks at its result.
bool uses_result(std::string_view line, std::string_view function);

// Whether the line is that call and nothing else.
bool ignores_result(std::string_view line, std::string_view function);

}  // namespace warplab::sim::runtime
