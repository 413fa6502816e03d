// Formats text as a kernel's printf does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace warplab::sim {

class PrintArguments {
 public:
  virtual ~PrintArguments() = default;

  // Arguments are packed in order, each aligned to its size of 4 or 8 bytes.
  virtual std::uint64_t next(int bytes) = 0;
  virtual std::string string_at(std::uint64_t address) = 0;
};

// A conversion that printf does not know is copied as it stands.
std::string format_device_text(std::string_view format, PrintArguments& arguments);

}  // namespace warplab::sim
