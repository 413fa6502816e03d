// What the tensor instructions need beyond their registers.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/matrix/arithmetic.h"

namespace warplab::sim {

// Moves bytes between the lanes and registers of a warp. Picture the registers end to end, each
// with its 32 lanes: the results' unit n is the sources' unit `units[n]`.
struct Rearrangement {
  int unit_bytes = 4;
  std::vector<std::uint16_t> units;
};

// The sources of an mma are the registers of A, B and C, and then any metadata. In a wgmma, a
// descriptor stands for B and perhaps for A, and a predicate follows that says whether to add C.
struct Product {
  Arithmetic arithmetic;
  Fragment a, b, c, d;
  int a_registers = 0, b_registers = 0;  // as sources; wmma repeats those of halves

  bool is_sparse = false;
  int selector = 0;  // of the lanes whose metadata counts

  bool is_warpgroup = false;
  bool a_is_in_memory = false;
  bool a_is_transposed = false, b_is_transposed = false;
};

}  // namespace warplab::sim
