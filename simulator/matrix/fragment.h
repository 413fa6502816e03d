// How a warp holds a matrix in its registers.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/device/lanes.h"

namespace warplab::sim {

enum class Element : std::uint8_t {
  F16,
  BF16,
  TF32,
  F32,
  F64,
  E4M3,
  E5M2,
  S32,
  S8,
  U8,
  S4,
  U4,
  B1
};

constexpr int bits_of(Element element) {
  constexpr std::array<int, 13> kBits{16, 16, 32, 32, 64, 8, 8, 32, 8, 8, 4, 4, 1};
  return kBits[static_cast<int>(element)];
}

constexpr bool is_integer(Element element) { return element >= Element::S32; }

struct Shape {
  int m = 0, n = 0, k = 0;
};

// Which matrix of D = A B + C. C and D are held alike.
enum class MatrixRole : std::uint8_t { A, B, Sum };

// A fragment is a list of tiles. A tile has eight lines, and four lanes share each line: lane 0 has
// the first `run` elements of line 0, lane 1 the next, and lane 4 starts line 1.
struct Fragment {
  struct Tile {
    int line = 0;
    int place = 0;  // along the line
  };
  static constexpr int kLinesInATile = 8, kLanesOnALine = 4;

  Element element = Element::F16;
  int rows = 0, columns = 0;
  int run = 0;
  bool lines_are_rows = true;
  std::vector<Tile> tiles;

  // For each register, each lane and each element in it: row * columns + column.
  std::vector<std::uint16_t> cells;

  bool is_wide() const { return element == Element::F64; }
  int register_bytes() const { return is_wide() ? 8 : 4; }
  int elements_in_a_register() const { return 8 * register_bytes() / bits_of(element); }
  int registers() const {
    return static_cast<int>(cells.size()) / kWarpSize / elements_in_a_register();
  }
};

// As mma and wmma hold it. A warp's share of a wgmma is 16 rows.
Fragment fragment_of(MatrixRole role, Element element, Shape shape);

}  // namespace warplab::sim
