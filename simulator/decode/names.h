// Turns mangled symbols back into the names in the source.
#pragma once

#include <string>

namespace warplab::sim {

// "void (anonymous namespace)::flip<32>(float*)" gives "flip<32>".
std::string function_name(const std::string& symbol);

// "float Tile<32>::at<int>(int) const" gives "at".
std::string bare_function_name(const std::string& symbol);

// "flip(float*)::tile" gives "tile".
std::string variable_name(const std::string& symbol);

}  // namespace warplab::sim
