// Values as a mismatch shows them.
#pragma once

#include <cstddef>
#include <sstream>
#include <string>
#include <type_traits>

namespace warplab::judge {

// The shortest text that tells the number from its neighbours.
std::string show_number(float value);
std::string show_number(double value);

std::string show_bytes(const void* start, std::size_t size);

// Give a struct an `operator<<` to see its members instead of its bytes.
template <class T>
std::string show(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return show_number(value);
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (requires(std::ostream & out) { out << value; }) {
    std::ostringstream out;
    out << value;
    return out.str();
  } else {
    return show_bytes(&value, sizeof value);
  }
}

}  // namespace warplab::judge
