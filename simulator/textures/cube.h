// The faces of a cube map, in the order +x, -x, +y, -y, +z, -z.
#pragma once

#include <array>

namespace warplab::sim {

constexpr int kCubeFaces = 6;

// `across` and `down` run from -1 to 1.
struct FacePoint {
  int face = 0;
  float across = 0, down = 0;
};

// Where a direction from the cube's centre meets it.
FacePoint face_point(const std::array<float, 3>& direction);

struct FaceTexel {
  int face = 0, x = 0, y = 0;
};

// The texel of the next face that stands for one just past an edge. A face is `size` texels wide.
FaceTexel across_edge(FaceTexel texel, int size);

}  // namespace warplab::sim
