// One thread's call of a built-in function: its arguments, its result, and the memory that it uses.
#pragma once

#include <string>

#include "simulator/exec/state/step.h"

namespace warplab::sim {

class BuiltinCall {
 public:
  BuiltinCall(const Step& whole, int lane);

  // Up to 8 bytes of it, from `offset` on.
  std::uint64_t argument(std::size_t number, std::uint32_t offset = 0);
  void give(std::uint64_t value);

  std::uint64_t read(Address address, int size, ValueUse use);
  void write(Address address, int size, std::uint64_t value);

  // As malloc and free.
  Address allocate(std::uint64_t size);
  void release(Address address);

  const Step step;
  const int lane;

 private:
  struct Bytes {
    std::span<std::byte> values;
    std::span<ByteState> states;
    std::uint64_t offset = 0;

    bool has(int size) const { return offset <= values.size() && offset + size <= values.size(); }
  };

  Address local_address(const Extent& variable) const;
  Bytes locate(Address address) const;

  const CallSite& site_;
};

}  // namespace warplab::sim
