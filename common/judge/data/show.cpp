#include "common/judge/data/show.h"

#include <array>
#include <charconv>
#include <iomanip>
#include <span>

namespace warplab::judge {
namespace {

template <class T>
std::string shortest(T value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

}  // namespace

std::string show_number(float value) { return shortest(value); }
std::string show_number(double value) { return shortest(value); }

std::string show_bytes(const void* start, std::size_t size) {
  std::ostringstream out;
  out << "bytes" << std::hex << std::setfill('0');
  for (const int byte : std::span(static_cast<const unsigned char*>(start), size)) {
    out << ' ' << std::setw(2) << byte;
  }
  return out.str();
}

}  // namespace warplab::judge
