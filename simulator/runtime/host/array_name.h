// Reads an array's name from the line that allocates it, for use in messages.
#pragma once

#include <string>
#include <string_view>

namespace warplab::sim::runtime {

// "d_in" for `cudaMalloc((void**)&d_in, bytes);`. Empty unless the line names exactly one array.
std::string allocated_name(std::string_view line);

}  // namespace warplab::sim::runtime
