#include "simulator/matrix/fragment.h"

#include <algorithm>

namespace warplab::sim {

namespace {

// Goes along `lines_together` lines at a time, from one end to the other.
std::vector<Fragment::Tile> tiles_over(int lines, int length, int run, int lines_together) {
  std::vector<Fragment::Tile> tiles;
  for (int top = 0; top < lines; top += lines_together) {
    for (int place = 0; place < length; place += Fragment::kLanesOnALine * run) {
      for (int line = top; line < std::min(top + lines_together, lines);
           line += Fragment::kLinesInATile) {
        tiles.push_back({line, place});
      }
    }
  }
  return tiles;
}

void list_cells(Fragment& fragment) {
  const int in_register = fragment.elements_in_a_register();
  for (const Fragment::Tile& tile : fragment.tiles) {
    for (int first = 0; first < fragment.run; first += in_register) {
      for (int at = 0; at < kWarpSize * in_register; ++at) {
        const int lane = at / in_register;
        const int line = tile.line + lane / Fragment::kLanesOnALine;
        const int place =
            tile.place + lane % Fragment::kLanesOnALine * fragment.run + first + at % in_register;
        fragment.cells.push_back(fragment.lines_are_rows ? line * fragment.columns + place
                                                         : place * fragment.columns + line);
      }
    }
  }
}

}  // namespace

// The card computes a product of 8 x 32 as the transpose of one of 32 x 8.
Fragment fragment_of(MatrixRole role, Element element, Shape shape) {
  const bool is_transposed = shape.m == 8 && shape.n == 32;
  Fragment fragment{
      .element = element,
      .rows = role == MatrixRole::B ? shape.k : shape.m,
      .columns = role == MatrixRole::A ? shape.k : shape.n,
      .lines_are_rows = role == MatrixRole::A || (role == MatrixRole::Sum && !is_transposed)};
  fragment.run = role == MatrixRole::Sum ? 2 : fragment.elements_in_a_register();
  const int lines = fragment.lines_are_rows ? fragment.rows : fragment.columns;
  const int lines_together = role == MatrixRole::B && !is_transposed ? 8 : 16;
  fragment.tiles =
      tiles_over(lines, fragment.rows * fragment.columns / lines, fragment.run, lines_together);
  list_cells(fragment);
  return fragment;
}

}  // namespace warplab::sim
