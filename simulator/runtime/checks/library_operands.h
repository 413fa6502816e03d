// The checks on the arrays that a library is given. They are those of a kernel's accesses.
#pragma once

#include "simulator/runtime/protocol/library.h"
#include "simulator/runtime/state/region.h"

namespace warplab::sim::runtime::checks {

// One matrix, which lies wholly inside its array.
struct PlacedOperand {
  const protocol::Operand* operand = nullptr;
  Allocation* array = nullptr;
  std::uint64_t offset = 0;

  // Visits each offset and length of neighbouring elements, from the lowest up.
  void for_each_run(const std::function<void(std::uint64_t, std::uint64_t)>& visit) const;
};

// Reports an operand that is not all in one live array, and then returns nothing.
std::optional<PlacedOperand> place_operand(State& state, std::string_view function,
                                           const protocol::Operand& operand, Address address,
                                           bool writes);
void check_operand_written(State& state, std::string_view function, const PlacedOperand& placed,
                           bool is_scaled_by_beta);

// For a buffer that MPI reads or writes. False if the copy cannot be made.
bool check_device_buffer(State& state, std::string_view function, Region& buffer, bool writes);

}  // namespace warplab::sim::runtime::checks
